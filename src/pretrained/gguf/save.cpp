// Saves a decoder under llama.cpp's names, and in its layout.
#include <algorithm>

#include "base/check.h"
#include "base/integers.h"
#include "pretrained/decoder.h"
#include "pretrained/gguf/vocabulary.h"
#include "pretrained/weights.h"

namespace everygrad::pretrained {
namespace {

using gguf::Type;

/// The end of each module's path, and llama.cpp's name for it.
constexpr std::pair<std::string_view, std::string_view> kNames[] = {{".embed_tokens", "token_embd"},
                                                                    {".wte", "token_embd"},
                                                                    {".wpe", "position_embd"},
                                                                    {".norm", "output_norm"},
                                                                    {".ln_f", "output_norm"},
                                                                    {"lm_head", "output"},
                                                                    {".input_layernorm", "attn_norm"},
                                                                    {".ln_1", "attn_norm"},
                                                                    {".q_proj", "attn_q"},
                                                                    {".k_proj", "attn_k"},
                                                                    {".v_proj", "attn_v"},
                                                                    {".c_attn", "attn_qkv"},
                                                                    {".q_norm", "attn_q_norm"},
                                                                    {".k_norm", "attn_k_norm"},
                                                                    {".o_proj", "attn_output"},
                                                                    {".attn.c_proj", "attn_output"},
                                                                    {".post_attention_layernorm", "ffn_norm"},
                                                                    {".pre_feedforward_layernorm", "ffn_norm"},
                                                                    {".ln_2", "ffn_norm"},
                                                                    {".gate_proj", "ffn_gate"},
                                                                    {".up_proj", "ffn_up"},
                                                                    {".c_fc", "ffn_up"},
                                                                    {".down_proj", "ffn_down"},
                                                                    {".mlp.c_proj", "ffn_down"},
                                                                    {".post_feedforward_layernorm", "post_ffw_norm"}};

/// From "model.layers.3.mlp.up_proj.weight" to "blk.3.ffn_up.weight".
std::string gguf_name(std::string_view key, const GgufDetails& details) {
  const std::string_view path = key.substr(0, key.rfind('.'));
  const auto* entry = std::ranges::find_if(kNames, [&](const auto& own) { return path.ends_with(own.first); });
  check(entry != std::end(kNames), "save_gguf: llama.cpp has no place for \"", key, "\"");
  // Elsewhere, the norm after the attention is the one before the MLP.
  const bool is_extra_norm = details.has_norms_after_sublayers && entry->first == ".post_attention_layernorm";
  const std::string name = concat(is_extra_norm ? "post_attention_norm" : entry->second, key.substr(path.size()));
  const size_t layer = path.find_first_of("0123456789");
  return layer == path.npos ? name : concat("blk.", path.substr(layer, path.find('.', layer) - layer), ".", name);
}

/// Vectors keep every digit. The token tables keep at least 8 bits, since 4 would cost much accuracy for little room.
Type type_for(const std::string& name, const Shape& shape, Type asked) {
  if (shape.size() == 1 || name.starts_with("position_embd")) return Type::f32;
  if (shape.back() % gguf::kBlock != 0) return Type::f16;
  return asked == Type::q4_0 && !name.starts_with("blk.") ? Type::q8_0 : asked;
}

gguf::Metadata describe_model(const DecoderSizes& sizes, const GgufDetails& details, Type type) {
  gguf::Metadata metadata{{"general.architecture", details.name},
                          {"general.file_type", int64_t{type == Type::f16    ? 1
                                                        : type == Type::q8_0 ? 7
                                                                             : 2}},
                          {"general.quantization_version", int64_t{2}}};
  const auto add = [&](std::string_view key, gguf::Value value) {
    metadata.emplace_back(concat(details.name, ".", key), std::move(value));
  };
  add("context_length", std::min(sizes.context, details.max_context));
  add("embedding_length", sizes.width);
  add("block_count", sizes.layers);
  add("feed_forward_length", sizes.hidden);
  add("attention.head_count", sizes.heads);
  add("attention.head_count_kv", sizes.key_heads);
  add("attention.key_length", sizes.head_size);
  add("attention.value_length", sizes.head_size);
  add(details.name == "gpt2" ? "attention.layer_norm_epsilon" : "attention.layer_norm_rms_epsilon", sizes.norm_eps);
  for (const auto& [key, value] : details.settings) std::visit([&](const auto& own) { add(key, own); }, value);
  return metadata;
}

/// Returns a weight's rows as llama.cpp computes with them.
std::vector<Tensor> arranged(const Weight& weight, const std::string& name, const GgufDetails& details,
                             int64_t head_size) {
  std::vector<Tensor> parts = weight.merged_parts();
  if (name.ends_with("norm.weight")) parts[0] = parts[0].to(DType::float32) + details.norm_offset;
  if (details.interleaves_rotary_pairs && (name.find(".attn_q.") != name.npos || name.find(".attn_k.") != name.npos)) {
    parts[0] = parts[0].clone().unflatten(0, {-1, 2, head_size / 2}).transpose(1, 2).flatten(0, 2);
  }
  return parts;
}

Future<> write_file(Architecture& model, io::Tokenizer tokenizer, io::FolderWriter folder, GgufOptions options) {
  check(options.type == "F16" || options.type == "Q8_0" || options.type == "Q4_0",
        R"(save_gguf: type must be "F16", "Q8_0" or "Q4_0", not ")", options.type, "\"");
  const Type type = options.type == "F16" ? Type::f16 : options.type == "Q8_0" ? Type::q8_0 : Type::q4_0;
  const auto* decoder = dynamic_cast<const Decoder*>(&model);
  check(decoder != nullptr && model.head == Head::language_model, "save_gguf: a ", model.class_name,
        " is not a language model");
  const GgufDetails details = decoder->gguf_details();
  gguf::Metadata metadata = describe_model(decoder->sizes, details, type);
  std::ranges::move(gguf::describe_tokenizer(tokenizer, decoder->sizes.vocabulary), std::back_inserter(metadata));

  const std::vector<Weight> weights = list_weights(model);
  std::vector<gguf::TensorInfo> tensors;
  for (const Weight& weight : weights) {
    const std::string name = gguf_name(weight.keys[0], details);
    tensors.push_back({name, weight.shape(), type_for(name, weight.shape(), type)});
  }
  if (!details.rope_divisors.empty())
    tensors.push_back({"rope_freqs.weight", std::ssize(details.rope_divisors), Type::f32});
  const io::Bytes header = gguf::write_header(metadata, tensors);
  co_await folder.append(options.file_name, header);

  for (size_t i = 0; i < tensors.size(); ++i) {
    const gguf::TensorInfo& info = tensors[i];
    const std::vector<Tensor> parts = i < weights.size()
                                          ? arranged(weights[i], info.name, details, decoder->sizes.head_size)
                                          : std::vector{tensor(details.rope_divisors, info.shape)};
    for (const Tensor& piece : split_into_pieces(parts)) {
      Future<std::vector<float>> reading = piece.read<float>();
      const io::Bytes bytes = gguf::encode(co_await reading, info);
      co_await folder.append(options.file_name, bytes);
    }
    const io::Bytes padding(round_up(info.byte_size(), gguf::kAlignment) - info.byte_size());
    if (!padding.empty()) co_await folder.append(options.file_name, padding);
  }
}

}  // namespace

Future<> save_gguf(Model& model, const io::Tokenizer& tokenizer, const io::FolderWriter& folder,
                   const GgufOptions& options) {
  return finish_or_discard(folder, write_file(model.architecture(), tokenizer, folder, options));
}

}  // namespace everygrad::pretrained
