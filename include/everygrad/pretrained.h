// Loads pretrained models from the files that the Hugging Face hub keeps of them. A model is returned in evaluation
// mode, on the default device, and with weights of the given `dtype`. nn.h describes the form that declarations keep
// to.
#pragma once

#include "everygrad/io/files.h"
#include "everygrad/io/text.h"
#include "everygrad/models.h"

namespace everygrad::pretrained {

/// A ResNet-18 of timm, such as "timm/resnet18.a1_in1k". With `num_classes`, it gets a new last layer of that size.
Future<std::shared_ptr<models::ResNet18>> resnet18(const io::Folder& folder, std::optional<int64_t> num_classes = {},
                                                   DType dtype = DType::float32);
/// A GPT-2, such as "distilbert/distilgpt2". A `dropout` replaces all three rates that it was trained with.
Future<std::shared_ptr<models::GPT>> gpt2(const io::Folder& folder, std::optional<double> dropout = {},
                                          DType dtype = DType::float32);
/// A GPT-2's tokenizer, from tokenizer.json, or else from vocab.json and merges.txt. It has the model's `eos_token_id`.
Future<io::Tokenizer> tokenizer(const io::Folder& folder);

}  // namespace everygrad::pretrained
