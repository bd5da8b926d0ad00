// Builds the stages of a tokenizer from their objects in tokenizer.json.
//
// Each stage's source file has a table from the object's `type` to a reader. To support a new type, write a class whose
// constructor takes `(const Json&, ReadContext&)` and calls `check_settings`, and add a row with `make_stage<Class>`.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "io/json_fields.h"
#include "tokenizers/decoder.h"
#include "tokenizers/model.h"
#include "tokenizers/normalizer.h"
#include "tokenizers/post_processor.h"
#include "tokenizers/pre_tokenizer.h"

namespace everygrad::io::tokenizers {

/// The state that the readers of one file share.
struct ReadContext {
  /// Throws a format Error that names any field of `stage` that is not `type` or one of `known`. A null field counts as
  /// absent.
  void check_settings(const Json& stage, std::initializer_list<std::string_view> known) const {
    if (is_from_model_file) return;
    for (const auto& [name, value] : stage.get_ref<const Json::object_t&>()) {
      const bool is_known = name == "type" || std::ranges::find(known, name) != known.end();
      check_format(is_known || value.is_null(), "the tokenizer has the unknown setting \"", name, "\"");
    }
  }

  /// Records that a stage may make a text up to `factor` times as long. Throws if the stages together could make a
  /// short text fill the memory.
  void allow_growth(size_t factor) {
    constexpr double kMaxGrowth = 1e5;
    growth *= static_cast<double>(std::max<size_t>(factor, 1));
    check_format(growth <= kMaxGrowth, "the tokenizer may make a text more than ", kMaxGrowth, " times as long");
  }

  /// The model's reader fills this.
  Vocabulary& vocabulary;
  /// A model file's tokenizer must open as it did in training, so its unknown settings are ignored.
  bool is_from_model_file = false;
  /// Set by the ByteLevel pre-tokenizer's reader. The decoder must match it.
  bool is_byte_level = false;
  double growth = 1;
  int stage_count = 0;
};

/// Throws a format Error that names the setting, unless `is_supported`.
template <class... Setting>
void check_supported(bool is_supported, const Setting&... setting) {
  check_format(is_supported, "the tokenizer has ", setting..., ", which is not supported");
}

/// One row of a stage's table.
template <class Stage>
struct StageType {
  const char* type;
  std::unique_ptr<const Stage> (*read)(const Json& json, ReadContext& context);
};

template <class Class, class Stage>
std::unique_ptr<const Stage> make_stage(const Json& json, ReadContext& context) {
  return std::make_unique<Class>(json, context);
}

inline std::string type_of(const Json& stage) { return stage.at("type").get<std::string>(); }

/// Returns the row for `type`. If there is none, the error names the type and the stage's `field` in tokenizer.json.
template <class Stage>
const StageType<Stage>& find_type(std::span<const StageType<Stage>> table, const char* field, const std::string& type) {
  const auto row = std::ranges::find_if(table, [&](const StageType<Stage>& own) { return type == own.type; });
  check_supported(row != table.end(), "the ", field, " ", type);
  return *row;
}

/// Reads a stage, or one step of a sequence, with the reader for its type.
template <class Stage>
std::unique_ptr<const Stage> read_stage(std::span<const StageType<Stage>> table, const char* field, const Json& json,
                                        ReadContext& context) {
  constexpr int kMaxStages = 64;
  check_supported(++context.stage_count <= kMaxStages, "more than ", kMaxStages, " stages");
  return find_type<Stage>(table, field, type_of(json)).read(json, context);
}

// Each of these but `read_model` accepts null, and then returns the stage's default.
std::unique_ptr<const Normalizer> read_normalizer(const Json& json, ReadContext& context);
std::unique_ptr<const PreTokenizer> read_pre_tokenizer(const Json& json, ReadContext& context);
std::unique_ptr<const Model> read_model(const Json& json, ReadContext& context);
std::unique_ptr<const PostProcessor> read_post_processor(const Json& json, ReadContext& context);
std::unique_ptr<const Decoder> read_decoder(const Json& json, ReadContext& context);

/// Everygrad's own field in the model's object, for what the format cannot express. Hugging Face's reader ignores it.
inline constexpr const char* kOwnField = "everygrad";

}  // namespace everygrad::io::tokenizers
