// Saves a model as the folder that transformers reads.
#include <algorithm>

#include "autograd/state.h"
#include "io/json.h"
#include "io/tensors/safetensors.h"
#include "pretrained/weights.h"
#include "tokenizers/tokenizer.h"

namespace everygrad::pretrained {
namespace {

DType saved_dtype(const Weight& weight, DType floats) {
  return is_floating(weight.parts[0].dtype()) ? floats : weight.parts[0].dtype();
}

/// Writes `weights` as one safetensors file. Each key loses its first `prefix_size` letters.
Future<> write_weights(const Architecture& model, std::vector<Weight> weights, DType floats, size_t prefix_size,
                       const io::FolderWriter& folder, std::string file) {
  // The widest dtypes come first, so that every tensor is aligned.
  std::ranges::stable_sort(weights, std::greater(),
                           [&](const Weight& weight) { return element_size(saved_dtype(weight, floats)); });
  std::vector<io::SafetensorsSlot> slots;
  for (const Weight& weight : weights) {
    const DType dtype = saved_dtype(weight, floats);
    Shape shape = weight.shape();
    if (model.is_stored_transposed(weight.keys[0])) std::swap(shape[0], shape[1]);
    slots.push_back({weight.keys[0].substr(prefix_size), dtype_info(dtype).safetensors, element_size(dtype), shape});
  }
  const io::Bytes header = io::write_safetensors_header(slots, {{"format", "pt"}});
  co_await folder.append(file, header);
  for (const Weight& weight : weights) {
    std::vector<Tensor> parts = weight.merged_parts();
    if (model.is_stored_transposed(weight.keys[0])) parts[0] = parts[0].t();
    for (const Tensor& piece : split_into_pieces(parts)) {
      Future<io::Bytes> reading =
          autograd::convert_weight(piece.clone(), saved_dtype(weight, floats), weight.keys[0]).read_bytes();
      const io::Bytes bytes = co_await reading;
      co_await folder.append(file, bytes);
    }
  }
}

io::Files small_files(const Architecture& model, DType dtype, const std::optional<io::Tokenizer>& tokenizer) {
  io::Files files = model.files;
  const auto set = [&](const char* name, const io::Json& json) {
    files[name].clear();
    io::append(files[name], io::bytes_of(io::dump(json, 2) + "\n"));
  };
  io::Json config = model.json("config.json");
  config.erase("torch_dtype");
  if (config.contains("model_type")) config["dtype"] = dtype_info(dtype).name;
  set("config.json", config);
  if (!tokenizer) return files;
  files.merge(io::tokenizer_files(*tokenizer));
  if (model.head == Head::language_model && !files.contains("generation_config.json") && tokenizer->eos_token_id()) {
    set("generation_config.json", {{"eos_token_id", tokenizer->eos_token_ids()}});
  }
  return files;
}

/// Has the writer delete those files of an earlier model that would change how this one is read.
void remove_earlier_files(const io::FolderWriter& folder, bool has_tokenizer) {
  if (!folder.remove) return;
  for (const char* name : {"model.safetensors.index.json", "modules.json"}) folder.remove(name);
  for (const char* name : kSettingsFiles) folder.remove(name);
  if (!has_tokenizer) return;
  for (const char* name : {"chat_template.jinja", "special_tokens_map.json", "added_tokens.json"}) folder.remove(name);
}

Future<> write_folder(Architecture& model, io::FolderWriter folder, SaveOptions options) {
  std::vector<Weight> weights = list_weights(model);
  const DType dtype = options.dtype.value_or(weights[0].parts[0].dtype());
  check(is_floating(dtype), "save: dtype must be floating-point, not ", dtype);
  remove_earlier_files(folder, options.tokenizer.has_value());
  for (const auto& [name, bytes] : small_files(model, dtype, options.tokenizer)) co_await folder.append(name, bytes);
  for (const std::string& subfolder : model.pooling.dense_folders) {
    const auto own = std::ranges::stable_partition(
        weights, [&](const Weight& weight) { return !weight.keys[0].starts_with(subfolder + "."); });
    co_await write_weights(model, std::vector(own.begin(), own.end()), dtype, subfolder.size() + 1, folder,
                           subfolder + "/model.safetensors");
    weights.erase(own.begin(), own.end());
  }
  co_await write_weights(model, std::move(weights), dtype, 0, folder, "model.safetensors");
}

}  // namespace

Future<> save(Model& model, const io::FolderWriter& folder, const SaveOptions& options) {
  return finish_or_discard(folder, write_folder(model.architecture(), folder, options));
}

}  // namespace everygrad::pretrained
