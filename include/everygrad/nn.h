// PyTorch's `torch.nn`, with the same initialisation and state-dict keys.
//
// The TypeScript classes are generated from these headers, so declare each class in this order: one constructor, then
// `forward`, then the public tensors. The constructor's options struct holds PyTorch's remaining arguments, in the same
// order. A class without a public constructor is treated as an abstract base class.
#pragma once

#include "everygrad/module.h"
#include "everygrad/nn/attention.h"
#include "everygrad/nn/init.h"
#include "everygrad/nn/layers.h"
#include "everygrad/nn/lora.h"
#include "everygrad/nn/losses.h"
#include "everygrad/nn/packed.h"
#include "everygrad/nn/quantize.h"
#include "everygrad/nn/recurrent.h"
#include "everygrad/nn/stateless.h"
#include "everygrad/nn/utils.h"
