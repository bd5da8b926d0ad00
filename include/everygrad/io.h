// File formats. They read and write bytes, so that they work in a browser. Functions that take a path are built on top.
//
// A page downloads the code for `io`, `pretrained` and `tasks` on first use, so every function in these namespaces is
// asynchronous in TypeScript. Declarations follow the conventions in nn.h.
#pragma once

#include "everygrad/io/adapters.h"
#include "everygrad/io/audio.h"
#include "everygrad/io/chats.h"
#include "everygrad/io/files.h"
#include "everygrad/io/images.h"
#include "everygrad/io/onnx.h"
#include "everygrad/io/table.h"
#include "everygrad/io/tensors.h"
#include "everygrad/io/text.h"
