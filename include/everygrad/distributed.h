// Training on many devices. The coordinator and the worker do no I/O; distributed/network.h gives them sockets.
#pragma once

#include "everygrad/distributed/coordinator.h"
#include "everygrad/distributed/events.h"
#include "everygrad/distributed/worker.h"
