// PyTorch's `torch.nn`, with its initialisation and state-dict keys.
//
// The TypeScript classes are generated from these headers, so keep to their form: one constructor, whose options
// struct stands for PyTorch's remaining arguments in their order, then `forward`, then the public tensors. A class with
// no public constructor is only a base.
#pragma once

#include "everygrad/module.h"
#include "everygrad/nn/attention.h"
#include "everygrad/nn/init.h"
#include "everygrad/nn/layers.h"
#include "everygrad/nn/lora.h"
#include "everygrad/nn/losses.h"
#include "everygrad/nn/recurrent.h"
#include "everygrad/nn/stateless.h"
#include "everygrad/nn/utils.h"
