// Files of every kind. The formats work on bytes, so that a browser can use them; paths are a layer on top.
//
// A page downloads the code of `io`, `pretrained` and `tasks` when it first needs it, so in TypeScript every function
// of these namespaces is asynchronous. nn.h describes the form.
#pragma once

#include "everygrad/io/adapters.h"
#include "everygrad/io/files.h"
#include "everygrad/io/images.h"
#include "everygrad/io/onnx.h"
#include "everygrad/io/table.h"
#include "everygrad/io/tensors.h"
#include "everygrad/io/text.h"
