// Loading builds a model whose weights take no memory, matches them with the checkpoint's tensors, and only then reads
// those, one at a time.
#include "pretrained/load.h"

#include <algorithm>
#include <set>

#include "autograd/variable.h"
#include "everygrad/nn/quantize.h"
#include "graph/engine.h"
#include "graph/quantized.h"
#include "io/json_fields.h"
#include "pretrained/optional_files.h"
#include "pretrained/weight_files.h"
#include "pretrained/weights.h"

namespace everygrad::pretrained {
namespace {

using backend::Quantization;
using io::check_format;
using io::Json;

constexpr const char* kConfig = "config.json";
/// Older checkpoints hold these constants, and some hold a token that only pretraining uses.
constexpr std::string_view kUnusedEndings[] = {".position_ids", ".token_type_ids", ".inv_freq", ".mask_token"};

/// Returns a configuration as the model will save it: its text model alone, and not quantized.
Json own_config(Json config) {
  check_format(config.is_object(), "it is not a JSON object");
  const Json quantization = io::value_or(config, "quantization_config", Json::object());
  const bool is_nf4 =
      io::field_of(quantization, "bnb_4bit_quant_type") == "nf4" && io::field_of(quantization, "load_in_4bit") == true;
  check_format(
      quantization.empty() || is_nf4,
      "its quantization_config is not supported; of quantized checkpoints, only bitsandbytes' NF4 can be read");
  config.erase("quantization_config");
  if (io::field_of(config, "model_type") != "gemma3") return config;
  Json text = config.at("text_config");
  text.update({{"model_type", "gemma3_text"}, {"architectures", {"Gemma3ForCausalLM"}}});
  if (config.contains("eos_token_id")) text["eos_token_id"] = config.at("eos_token_id");
  return text;
}

std::shared_ptr<Architecture> build(Json config, io::Files files, const BuildOptions& options) {
  const std::shared_ptr<Architecture> model = build_architecture(HubConfig(config, options));
  if (model->has_new_head) {
    for (const char* field : {"id2label", "label2id", "num_labels", "problem_type", "label_names", "labels"})
      config.erase(field);
    if (config.contains("pretrained_cfg")) config["pretrained_cfg"].erase("label_names");
    if (!config.contains("model_type")) config["num_classes"] = model->num_labels;
    if (config.contains("model_type") && model->num_labels > 0) config["num_labels"] = model->num_labels;
  }
  if (config.contains("model_type")) config["architectures"] = {model->class_name};
  files[kConfig].clear();
  io::append(files[kConfig], io::bytes_of(io::dump(config, 2) + "\n"));
  model->files = std::move(files);
  return model;
}

std::string_view first_name(std::string_view key) { return key.substr(0, key.find('.')); }

/// Returns the checkpoint's key for each of the model's keys that it has. A tensor that the model lacks is an error,
/// unless it belongs to a head that the model leaves out.
std::map<std::string, std::string> match_keys(Architecture& model, const StoredWeights& stored) {
  const std::string& prefix = model.body_prefix;
  const auto in_body = [&](std::string_view key) { return key.substr(key.starts_with(prefix) ? prefix.size() : 0); };
  // The model's keys by what follows the prefix, which a checkpoint may have or lack.
  std::map<std::string, std::string, std::less<>> wanted;
  std::set<std::string, std::less<>> checked_modules;
  for (const Weight& weight : list_weights(model)) {
    if (model.has_new_head && weight.is_task_head()) continue;
    for (const std::string& key : weight.keys) {
      wanted.emplace(in_body(key), key);
      checked_modules.emplace(first_name(in_body(key)));
    }
  }
  std::map<std::string, std::string> matches;
  for (const auto& [stored_key, weight] : stored) {
    std::string key = model.rename(stored_key);
    if (key.ends_with("LayerNorm.gamma")) key.replace(key.rfind('.'), key.npos, ".weight");
    if (key.ends_with("LayerNorm.beta")) key.replace(key.rfind('.'), key.npos, ".bias");
    if (const auto found = wanted.find(in_body(key)); found != wanted.end()) {
      const auto [earlier, is_new] = matches.emplace(found->second, stored_key);
      check_format(is_new, weight.file->label, ": \"", stored_key, "\" and \"", earlier->second,
                   "\" are the same weight");
      continue;
    }
    const bool is_quantization_state = key.find(".weight.") != key.npos;
    const bool is_unused =
        std::ranges::any_of(kUnusedEndings, [&](std::string_view ending) { return key.ends_with(ending); });
    check_format(is_quantization_state || is_unused || !checked_modules.contains(first_name(in_body(key))),
                 weight.file->label, ": it has \"", stored_key,
                 "\", which the model that config.json describes does not");
  }
  return matches;
}

/// Initialises a new layer, as transformers does.
void set_fresh_values(const Weight& weight, DType dtype) {
  const Tensor& tensor = weight.parts[0];
  Tensor values = full(tensor.shape(), weight.keys[0].ends_with(".weight") ? 1 : 0,
                       {is_floating(tensor.dtype()) ? dtype : tensor.dtype()});
  if (tensor.dim() == 2) values = (randn(tensor.shape()) * 0.02).to(dtype);
  set_value(tensor, values);
}

/// Converts a whole tensor to the `quantization`, unless it has that already or none is asked for.
Tensor quantized(const Tensor& tensor, Quantization quantization, const std::string& label) {
  if (quantization == Quantization::none || nn::quantized_bits(tensor) == backend::code_bits(quantization))
    return tensor;
  return autograd::wrap(graph::quantize(autograd::value_of(tensor), quantization, label));
}

/// Reads a weight's tensors from the checkpoint's `key`.
Future<> load_weight(const Architecture& model, const Weight& weight, const StoredWeights& all, std::string key,
                     WeightFormat format) {
  const StoredWeight& stored = all.at(key);
  const io::StoredTensor& description = stored.entry.tensor;
  if (!weight.is_quantizable()) format.quantization = Quantization::none;
  const bool is_transposed = model.is_stored_transposed(weight.keys[0]);
  const auto check_shape = [&](const Shape& found, const Shape& needed) {
    check_format(found == needed, description.label, " has the shape ", found, ", and config.json implies ", needed);
  };

  if (const auto next = all.upper_bound(key); next != all.end() && next->first.starts_with(key + ".")) {
    const Tensor packed = co_await read_packed_weight(all, key, format);
    check_shape(packed.shape(), weight.parts[0].shape());
    set_value(weight.parts[0], quantized(packed, format.quantization, description.label));
    co_return;
  }
  const bool holds_floats =
      description.type.kind == io::StoredType::Kind::real || description.type.kind == io::StoredType::Kind::bfloat;
  check_format(holds_floats == is_floating(weight.parts[0].dtype()), description.label, " has the unexpected dtype ",
               description.type.name());
  const Shape shape = weight.shape();
  check_shape(description.shape, is_transposed ? Shape{shape[1], shape[0]} : shape);
  const bool is_convolution = dynamic_cast<const nn::Convolution*>(weight.module) != nullptr && shape.size() > 2;
  if (is_transposed || is_convolution) {
    const WeightFormat plain{format.dtype, Quantization::none, format.fingerprint};
    const Tensor whole = co_await read_weight(stored, 0, description.shape, plain);
    // Kernels read a convolution's weight with its channels last.
    const Tensor arranged = is_transposed ? whole.t().contiguous() : whole.movedim(1, -1).contiguous().movedim(-1, 1);
    set_value(weight.parts[0], quantized(arranged, format.quantization, description.label));
    autograd::value_of(arranged).engine().flush();
    co_return;
  }
  int64_t first = 0;
  for (const Tensor& part : weight.parts) {
    set_value(part, co_await read_weight(stored, first, part.shape(), format));
    first += part.numel();
  }
}

/// Whether the checkpoint has different tensors for two keys that the model ties.
Future<bool> has_untied_weights(Architecture& model, const StoredWeights& stored) {
  const std::map<std::string, std::string> matches = match_keys(model, stored);
  for (const Weight& weight : list_weights(model)) {
    if (weight.keys.size() < 2 || !matches.contains(weight.keys[0]) || !matches.contains(weight.keys[1])) continue;
    const bool are_same =
        co_await are_identical(stored.at(matches.at(weight.keys[0])), stored.at(matches.at(weight.keys[1])));
    if (!are_same) co_return true;
  }
  co_return false;
}

Future<> load_weights(Architecture& model, const StoredWeights& stored, WeightFormat format, std::string folder_name) {
  const std::map<std::string, std::string> matches = match_keys(model, stored);
  const std::vector<Weight> weights = list_weights(model);
  // Every key is looked up first, so that a missing one is reported at once.
  std::vector<std::string> sources;
  for (const Weight& weight : weights) {
    const auto key = std::ranges::find_if(weight.keys, [&](const std::string& own) { return matches.contains(own); });
    sources.push_back(key != weight.keys.end() ? matches.at(*key) : "");
    const std::string& name = weight.keys[0];
    const bool may_be_new = (model.has_new_head && weight.is_task_head()) || model.may_be_missing(name) ||
                            name.ends_with(".num_batches_tracked");
    const bool has_one_file = !stored.empty() && stored.begin()->second.file == stored.rbegin()->second.file;
    check_format(may_be_new || !sources.back().empty(), has_one_file ? stored.begin()->second.file->label : folder_name,
                 ": it lacks \"", name, "\", which the model that config.json describes needs");
  }
  for (size_t i = 0; i < weights.size(); ++i) {
    if (sources[i].empty()) {
      set_fresh_values(weights[i], format.dtype);
      // A new layer below the classifier must train and be saved with it, as a pooler that the checkpoint lacks.
      auto* layer = dynamic_cast<nn::Linear*>(weights[i].module);
      if (layer != nullptr && model.head != Head::none) layer->is_task_head = true;
      continue;
    }
    Future<> loading =
        io::named_later(stored.at(sources[i]).file->label, load_weight(model, weights[i], stored, sources[i], format));
    co_await loading;
    for (const Tensor& part : weights[i].parts) {
      if (nn::quantized_bits(part) != 0) part.requires_grad_(false);
    }
  }
}

/// The most elements of a token table that one buffer of the default device holds.
int64_t largest_table(const WeightFormat& format) {
  const backend::Traits& traits = default_device().engine().traits();
  const uint64_t blocks = traits.max_buffer_bytes / traits.bytes(format.dtype, 1024, format.quantization);
  return static_cast<int64_t>(std::min<uint64_t>(blocks, INT32_MAX / 1024) * 1024);
}

/// Reads config.json, and fetches the code that it needs. The folder must outlive the future.
Future<Json> read_config(const io::Folder& folder) {
  const std::string label = io::label_of(folder, kConfig);
  const io::Bytes text = co_await io::read_needed(folder, kConfig);
  Json config = io::named(label, [&] { return io::read_json("it", io::as_text(text), own_config); });
  Future<> loading_code = io::named(label, [&] { return load_architecture_code(HubConfig(config)); });
  co_await loading_code;
  co_return config;
}

Future<std::shared_ptr<Model>> load_model(io::Folder folder, LoadModelOptions options, bool splits_tables,
                                          Fingerprint* fingerprint) {
  check(is_floating(options.dtype), "load: dtype must be floating-point, not ", options.dtype);
  check(options.bits.value_or(8) == 8 || options.bits == 4, "load: bits must be 8 or 4, not ",
        options.bits.value_or(0));
  const WeightFormat format{options.dtype,
                            !options.bits       ? Quantization::none
                            : options.bits == 4 ? Quantization::nf4
                                                : Quantization::int8,
                            fingerprint};
  const std::string label = io::label_of(folder, kConfig);
  Json config = co_await read_config(folder);

  io::Files files;
  if (options.num_labels.value_or(0) == 0) files = co_await read_pooling_files(folder);
  // sentence-transformers leaves out any head that the checkpoint has.
  if (!files.empty()) options.num_labels = 0;
  for (const char* name : kSettingsFiles) {
    if (std::optional<io::Bytes> bytes = co_await read_if_present(folder, name)) files[name] = std::move(*bytes);
  }
  const BuildOptions build_options{options.num_labels, options.token_classification,
                                   splits_tables ? largest_table(format) : INT32_MAX};
  const auto make = [&] {
    std::shared_ptr<Architecture> made = io::named(label, [&] { return build(config, files, build_options); });
    made->pooling = io::named(folder.name, [&] { return SentencePooling(files, *made); });
    return made;
  };
  std::shared_ptr<Architecture> architecture = make();

  StoredWeights stored = co_await open_weights(folder);
  for (const std::string& subfolder : architecture->pooling.dense_folders)
    stored.merge(co_await open_weights(folder, subfolder));
  if (co_await has_untied_weights(*architecture, stored)) {
    config["tie_word_embeddings"] = false;
    architecture = make();
  }
  co_await load_weights(*architecture, stored, format, folder.name);
  const auto model = std::make_shared<Model>(architecture);
  model->eval();
  co_return model;
}

}  // namespace

Future<std::shared_ptr<Model>> load(const io::Folder& folder, const LoadModelOptions& options) {
  return load_model(folder, options, true, nullptr);
}

Future<std::shared_ptr<Model>> load_unsplit(io::Folder folder, LoadModelOptions options, Fingerprint& fingerprint) {
  return load_model(std::move(folder), options, false, &fingerprint);
}

std::shared_ptr<Model> build_unsplit(std::string_view config) {
  return std::make_shared<Model>(
      io::read_json("its configuration", config, [](const Json& json) { return build(json, {}, {}); }));
}

std::shared_ptr<Model> build_unsplit(const io::Files& files, bool is_headless) {
  const BuildOptions options{is_headless ? std::optional<int64_t>(0) : std::nullopt};
  const std::shared_ptr<Architecture> architecture =
      io::read_json("its configuration", io::as_text(files.at(kConfig)),
                    [&](const Json& json) { return build(json, files, options); });
  architecture->pooling = SentencePooling(files, *architecture);
  return std::make_shared<Model>(architecture);
}

Future<std::shared_ptr<Model>> build_unloaded(io::Folder folder) {
  const Json config = co_await read_config(folder);
  co_return std::make_shared<Model>(io::named(io::label_of(folder, kConfig), [&] { return build(config, {}, {}); }));
}

}  // namespace everygrad::pretrained
