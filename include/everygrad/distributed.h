// Distributed training. The coordinator and the worker do no I/O. distributed/network.h connects them to sockets.
#pragma once

#include "everygrad/distributed/coordinator.h"
#include "everygrad/distributed/events.h"
#include "everygrad/distributed/worker.h"
