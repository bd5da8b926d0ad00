// A Spec as the metadata of a model file. docs/formats.md describes it.
#include "io/image/images.h"
#include "io/json.h"
#include "tasks/parts.h"
#include "tokenizers/tokenizer.h"

namespace everygrad::tasks {
namespace {

using io::check_format;
using io::Json;

constexpr const char* kFormat = "everygrad-model";
constexpr int kNewestVersion = 2;
/// In the order of Architecture's alternatives.
constexpr std::string_view kArchitectures[] = {"mlp", "cnn", "resnet18", "gpt"};

/// Writes each field that it is shown.
struct Out {
  Json& json;

  template <class T>
  void operator()(const char* name, const T& value) const {
    json[name] = value;
  }
  void operator()(const char* name, const IntList& list) const {
    json[name] = std::vector<int64_t>(list.begin(), list.end());
  }
  template <class T>
  void operator()(const char* name, const std::optional<T>& value) const {
    if (value) json[name] = *value;
  }
};

/// Reads each field that it is shown.
struct In {
  const Json& json;

  template <class T>
  void operator()(const char* name, T& value) const {
    value = json.at(name).get<T>();
  }
  void operator()(const char* name, IntList& list) const { list = json.at(name).get<std::vector<int64_t>>(); }
  template <class T>
  void operator()(const char* name, std::optional<T>& value) const {
    if (json.contains(name)) value = json.at(name).get<T>();
  }
};

void fields(const auto& field, models::MLPOptions& options) {
  field("in_features", options.in_features);
  field("hidden_features", options.hidden_features);
  field("num_classes", options.num_classes);
}

void fields(const auto& field, models::CNNOptions& options) {
  field("in_channels", options.in_channels);
  field("image_size", options.image_size);
  field("num_classes", options.num_classes);
}

void fields(const auto& field, models::ResNet18Options& options) {
  field("num_classes", options.num_classes);
  field("in_channels", options.in_channels);
  field("small_images", options.small_images);
  field("width", options.width);
}

void fields(const auto& field, models::GPTOptions& options) {
  field("block_size", options.block_size);
  field("vocab_size", options.vocab_size);
  field("n_layer", options.n_layer);
  field("n_head", options.n_head);
  field("n_embd", options.n_embd);
  field("dropout", options.dropout);
  field("bias", options.bias);
  field("tie_weights", options.tie_weights);
  field("lm_head_bias", options.lm_head_bias);
  field("approximate", options.approximate);
  // A rate that only repeats `dropout` is left out.
  for (std::optional<double>* rate : {&options.attn_pdrop, &options.embd_pdrop}) {
    if (*rate == options.dropout) rate->reset();
  }
  field("attn_pdrop", options.attn_pdrop);
  field("embd_pdrop", options.embd_pdrop);
}

void fields(const auto& field, Column& column, int version) {
  field("name", column.name);
  field("categories", column.categories);
  field(version == 1 ? "mean" : "centre", column.centre);
  field(version == 1 ? "std" : "scale", column.scale);
  field("has_gaps", column.has_gaps);
  if (version == 1) return;
  field("low", column.low);
  field("high", column.high);
  field("words", column.words);
  field("decimal", column.decimal);
  field("is_boolean", column.is_boolean);
}

/// Those that are not objects of their own.
void fields(const auto& field, Spec& spec, int version) {
  field("classes", spec.classes);
  field("base_model", spec.base_model);
  if (spec.input() == "table" && version > 1) field("delimiter", spec.table.delimiter);
  field("normalization", spec.normalization);
  if (spec.input() != "images") return;
  field("image_size", spec.image.size);
  field("channels", spec.image.channels);
  field("crop_fraction", spec.image.crop_fraction);
  field("mean", spec.mean);
  field("std", spec.std);
  if (version == 1) return;
  field("fit", spec.image.fit);
  field("interpolation", spec.image.interpolation);
  field("background", spec.image.background);
  field("levels", spec.image.levels);
}

/// The earliest version that can describe a Spec, so that as many readers as can be will take it.
int version_for(const Spec& spec) {
  if (spec.input() == "table") return spec.table.is_version_1 ? 1 : 2;
  return spec.input() == "text" || io::are_version_1(spec.image) ? 1 : 2;
}

Spec to_spec(const Json& json, int version) {
  const Architecture blanks[] = {models::MLPOptions(), models::CNNOptions(), models::ResNet18Options(),
                                 models::GPTOptions()};
  const auto name = json.at("architecture").get<std::string>();
  const auto* known = std::ranges::find(kArchitectures, name);
  check_format(known != std::end(kArchitectures), "it is of the unknown architecture \"", name, "\"");
  Spec spec{blanks[known - kArchitectures]};
  std::visit([&](auto& options) { fields(In{json.at("options")}, options); }, spec.architecture);
  fields(In{json}, spec, version);
  if (spec.input() == "images" && version == 1) spec.image = io::as_version_1(spec.image);
  if (spec.input() != "table") return spec;
  spec.table.is_version_1 = version == 1;
  for (const Json& column : json.at("columns")) fields(In{column}, spec.table.columns.emplace_back(), version);
  fields(In{json.at("target")}, spec.table.target, version);
  return spec;
}

/// The weights will show whether the sizes are right. These are what they cannot show, or not soon enough.
void check_spec(const Spec& spec, int64_t tensors) {
  std::visit(
      [&]<class Options>(const Options& options) {
        if constexpr (std::same_as<Options, models::GPTOptions>) {
          check_format(options.n_layer <= tensors, "it has too few tensors for ", options.n_layer, " layers");
          check_format(spec.tokenizer->vocab_size() <= options.vocab_size, "its tokenizer does not fit its model");
        } else {
          const int64_t outputs = std::max<int64_t>(std::ssize(spec.classes), spec.input() == "table" ? 1 : 0);
          check_format(outputs > 0 && options.num_classes == outputs, "it names ", spec.classes.size(), " classes for ",
                       options.num_classes, " outputs");
        }
      },
      spec.architecture);
  io::check_image_options(spec.image);
  check_format(spec.input() != "images" || (!spec.image.size.empty() && spec.image.channels),
               "it has no image_size, or no channels");
  for (const Column& column : spec.table.columns)
    check_format(column.scale > 0 && column.low <= column.high, "a column has an impossible scale");
}

}  // namespace

io::Metadata describe(const Spec& spec) {
  Spec shown = spec;
  const int version = version_for(spec);
  Json json{{"architecture", kArchitectures[spec.architecture.index()]}};
  std::visit([&](auto& options) { fields(Out{json["options"]}, options); }, shown.architecture);
  fields(Out{json}, shown, version);
  for (Column& column : shown.table.columns) fields(Out{json["columns"].emplace_back()}, column, version);
  if (spec.input() == "table") fields(Out{json["target"]}, shown.table.target, version);
  io::Metadata metadata{{"format", kFormat}, {"version", concat(version)}, {"model", io::dump(json)}};
  if (spec.tokenizer) metadata["tokenizer"] = spec.tokenizer->to_json();
  return metadata;
}

std::string describe_for_resuming(Spec spec) {
  spec.tokenizer.reset();
  spec.table.delimiter = spec.table.target.decimal = "";
  for (Column& column : spec.table.columns) column.decimal = "";
  return describe(spec)["model"];
}

Spec read_spec(io::Metadata metadata, int64_t most_layers) {
  io::check_version(metadata, kFormat, "a model file", kNewestVersion);
  const int version = std::stoi(metadata["version"]);
  Spec spec =
      io::read_json("its description", metadata["model"], [&](const Json& json) { return to_spec(json, version); });
  if (spec.input() == "text") spec.tokenizer = io::load_saved_tokenizer(metadata["tokenizer"]);
  check_spec(spec, most_layers);
  return spec;
}

}  // namespace everygrad::tasks
