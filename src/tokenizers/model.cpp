#include "tokenizers/model.h"

#include "tokenizers/bpe.h"
#include "tokenizers/stage_readers.h"
#include "tokenizers/unigram.h"
#include "tokenizers/word_piece.h"

namespace everygrad::io::tokenizers {
namespace {

constexpr StageType<Model> kModels[] = {
    {"BPE", read_bpe},
    {"Unigram", read_unigram},
    {"WordPiece", read_word_piece},
};

}  // namespace

std::optional<int32_t> Model::find(std::string_view token) const {
  const auto found = token_ids_.find(token);
  return found != token_ids_.end() ? std::optional(found->second) : std::nullopt;
}

int32_t Model::define(Vocabulary& vocabulary, int64_t id, const std::string& text) {
  return token_ids_[text] = vocabulary.define(id, {text});
}

bool Model::append_bytes(std::string_view text, std::vector<int32_t>& ids) const {
  constexpr const char* kDigits = "0123456789ABCDEF";
  const size_t start = ids.size();
  for (const char letter : text) {
    const auto byte = static_cast<uint8_t>(letter);
    const std::optional<int32_t> id = find(std::string{'<', '0', 'x', kDigits[byte >> 4], kDigits[byte & 15], '>'});
    if (!id) {
      ids.resize(start);
      return false;
    }
    ids.push_back(*id);
  }
  return true;
}

std::unique_ptr<const Model> read_model(const Json& json, ReadContext& context) {
  // Old files name no type.
  const char* implied = json.contains("max_input_chars_per_word") ? "WordPiece"
                        : json.contains("unk_id")                 ? "Unigram"
                                                                  : "BPE";
  return find_type<Model>(kModels, "model", value_or<std::string>(json, "type", implied)).read(json, context);
}

}  // namespace everygrad::io::tokenizers
