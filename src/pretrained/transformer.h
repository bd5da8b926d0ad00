// What the transformers in pretrained/architectures have in common.
#pragma once

#include <vector>

#include "everygrad/functional.h"
#include "everygrad/pretrained.h"
#include "pretrained/hub_config.h"

namespace everygrad::pretrained {

using Activation = Tensor (*)(const Tensor&);

/// Returns the function that has a name such as "gelu", or null.
Activation activation_named(std::string_view name);
/// Reads such a name.
Activation read_activation(const HubConfig& config, const char* field, std::string_view fallback);

/// Reads `layer_types`, and returns for each layer whether it sees only a window. Without that field, layer i does if
/// `has_window(i)`.
std::vector<bool> read_windowed_layers(const HubConfig& config, int64_t layers,
                                       const std::function<bool(int64_t)>& has_window);

/// From [N, T, heads * size] to [N, heads, T, size].
Tensor split_heads(const Tensor& input, int64_t heads);
/// From [N, heads, T, size] to [N, T, heads * size].
Tensor merge_heads(const Tensor& input);
/// Multi-head attention, over tensors [N, T, width].
Tensor attend(const Tensor& query, const Tensor& key, const Tensor& value, int64_t heads,
              const AttentionOptions& options);

/// Checks a model's tokens [N, T] and their mask. T may be at most `max_length`. Returns a bool [N, 1, 1, T] that is
/// true for each real token, or nothing if there is no mask.
Tensor check_text(const std::string& model, const Tensor& tokens, const ModelInputs& inputs,
                  int64_t max_length = INT32_MAX);
/// Returns the position of each of the tokens [N, T], as int32 [1, T].
Tensor positions_of(const Tensor& tokens);
/// The same for RoBERTa and its kin, as [N, T]. They count the real tokens from `padding` + 1.
Tensor positions_after_padding(const Tensor& tokens, int64_t padding);
/// Checks that `images` is [N, channels, H, W], and converts it to the dtype of `weight`.
Tensor check_images(const std::string& model, const Tensor& images, const Tensor& weight);

}  // namespace everygrad::pretrained
