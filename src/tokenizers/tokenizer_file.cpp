// Hugging Face's tokenizer.json, of byte pairs. Each setting that changes the tokens is applied, or refused by name.
//
// What the format has no field for is kept in `model.everygrad`, where Hugging Face's reader passes over it. The first
// release wrote no such field. It ignored several settings, and the models that it saved were trained that way.
#include <algorithm>
#include <memory>

#include "io/json_fields.h"
#include "io/text/unicode.h"
#include "tokenizers/tokenizer.h"
#include "tokenizers/vocabulary.h"

namespace everygrad::io {
namespace {

using Vocabulary = Tokenizer::Vocabulary;

constexpr const char *kEndOfText = "<|endoftext|>", *kOwnField = "everygrad";
constexpr int64_t kMostTokens = int64_t{1} << 24;
constexpr size_t kMostAddedTokens = 4096;

/// The visible character that stands for each byte in a vocabulary's file.
std::u32string byte_alphabet() {
  std::u32string alphabet;
  for (char32_t byte = 0, spare = 256; byte < 256; ++byte) {
    alphabet += byte <= ' ' || (byte >= 0x7f && byte <= 0xa0) || byte == 0xad ? spare++ : byte;
  }
  return alphabet;
}

/// Throws unless `is_supported`.
template <class... Setting>
void check_setting(bool is_supported, const Setting&... setting) {
  check_format(is_supported, "the tokenizer has ", setting..., ", and only byte pairs as GPT-2's are can be read");
}

std::string type_of(const Json& component) { return component.at("type").get<std::string>(); }

class Reader {
 public:
  /// With `is_of_first_release`, it ignores the settings that that release ignored.
  Reader(const Json& file, size_t file_size, bool is_of_first_release)
      : model_(file.at("model")),
        most_tokens_(std::min(kMostTokens, 100 * static_cast<int64_t>(file_size))),
        is_of_first_release_(is_of_first_release) {
    read_pre_tokenizer(file);
    read_tokens();
    read_added_tokens(field_of(file, "added_tokens"));
    read_merges();
    if (is_of_first_release) return;
    read_model_options();
    read_post_processor(field_of(file, "post_processor"));
    check_decoder(field_of(file, "decoder"));
    result.end_tokens = value_or(field_of(model_, kOwnField), "eos_token_id", result.end_tokens);
    for (const int64_t token : result.end_tokens) existing(token);
  }

  Vocabulary result;

 private:
  void read_pre_tokenizer(const Json& file) {
    const std::string type = model_.value("type", "BPE");
    check_setting(type == "BPE", "a model of the type ", type);
    check_setting(model_.contains("merges"), "no merges");
    check_setting(field_of(file, "normalizer").is_null(), "a normalizer");
    const Json& splitter = field_of(file, "pre_tokenizer");
    if (splitter.is_null()) return;
    check_setting(type_of(splitter) == "ByteLevel", "the pre_tokenizer ", type_of(splitter));
    check_setting(!splitter.value("add_prefix_space", false), "add_prefix_space");
    result.is_of_bytes = true;
    result.splits_words = is_of_first_release_ || value_or(splitter, "use_regex", true);
  }

  /// The bytes that a spelling in the file stands for; or none, if no text can be spelt so.
  std::optional<std::string> bytes_spelt_by(const std::string& spelling) const {
    if (!result.is_of_bytes) return spelling;
    std::string bytes;
    for (const char32_t letter : decode_utf8(spelling)) {
      const size_t byte = alphabet_.find(letter);
      if (byte == std::u32string::npos) return std::nullopt;
      bytes += static_cast<char>(byte);
    }
    return bytes;
  }

  int32_t define(int64_t token, const std::string& text) {
    check_format(token >= 0 && token < most_tokens_, "the tokenizer has the impossible token ", token);
    result.texts.resize(std::max<size_t>(result.texts.size(), token + 1));
    result.texts[token] = text;
    return static_cast<int32_t>(token);
  }

  int32_t existing(int64_t token) const {
    check_format(token >= 0 && token < std::ssize(result.texts), "the tokenizer uses the token ", token, " of ",
                 result.texts.size());
    return static_cast<int32_t>(token);
  }

  int32_t token_of(const std::string& spelling) const {
    const auto found = tokens_.find(spelling);
    check_format(found != tokens_.end(), "the tokenizer has no token for \"", spelling, "\"");
    return found->second;
  }

  void read_tokens() {
    const bool ignores_merges = !is_of_first_release_ && value_or(model_, "ignore_merges", false);
    for (const auto& [spelling, number] : model_.at("vocab").get_ref<const Json::object_t&>()) {
      const std::optional<std::string> bytes = bytes_spelt_by(spelling);
      const int32_t token = define(number.get<int64_t>(), bytes.value_or(spelling));
      tokens_[spelling] = token;
      if (!bytes) continue;
      if (ignores_merges) result.whole_words[*bytes] = token;
      const std::u32string letters = decode_utf8(spelling);
      if (letters.size() != 1) continue;
      result.symbols[result.is_of_bytes ? static_cast<uint8_t>(bytes->front()) : letters[0]] = token;
    }
  }

  void read_added_tokens(const Json& list) {
    check_format(list.size() <= kMostAddedTokens, "the tokenizer has more than ", kMostAddedTokens, " added tokens");
    // Those that are not `normalized` are cut out first.
    if (!is_of_first_release_) result.added.resize(2);
    for (const Json& entry : list) {
      const auto content = entry.at("content").get<std::string>();
      if (content.empty()) continue;
      const int32_t token = define(entry.at("id").get<int64_t>(), content);
      if (content == kEndOfText && result.end_tokens.empty()) result.end_tokens = {token};
      if (is_of_first_release_) {
        // It cut the text at one token after another, in the file's order.
        result.added.emplace_back().add({content, token});
        continue;
      }
      check_format(!tokens_.contains(content) || token_of(content) == token, "the tokenizer gives \"", content,
                   "\" two tokens: one in vocab, and another in added_tokens");
      const bool is_normalized = value_or(entry, "normalized", !value_or(entry, "special", false));
      result.added[is_normalized ? 1 : 0].add({content, token, value_or(entry, "single_word", false),
                                               value_or(entry, "lstrip", false), value_or(entry, "rstrip", false)});
    }
  }

  void read_merges() {
    // These change how the merges are spelt.
    for (const char* affix : {"continuing_subword_prefix", "end_of_word_suffix"}) {
      check_setting(is_of_first_release_ || value_or<std::string>(model_, affix, "").empty(), affix);
    }
    int32_t rank = 0;
    for (const Json& merge : model_.at("merges")) {
      const std::string joined = merge.is_string() ? merge.get<std::string>() : "";
      const size_t space = joined.find(' ');
      const std::string left = merge.is_string() ? joined.substr(0, space) : merge.at(0).get<std::string>();
      const std::string right = merge.is_string() ? joined.substr(space + 1) : merge.at(1).get<std::string>();
      const uint64_t key = Vocabulary::pair_key(token_of(left), token_of(right));
      // A merge that is listed twice has its later rank.
      if (is_of_first_release_ && result.merges.contains(key)) continue;
      result.merges[key] = {rank++, token_of(left + right)};
    }
  }

  void read_model_options() {
    check_setting(value_or(model_, "dropout", 0.0) == 0, "dropout");
    check_setting(!value_or(model_, "byte_fallback", false), "byte_fallback");
    const Json& unknown = field_of(model_, "unk_token");
    if (!unknown.is_null() && tokens_.contains(unknown.get<std::string>())) {
      result.unknown = token_of(unknown.get<std::string>());
    }
    result.fuses_unknown = value_or(model_, "fuse_unk", false);
  }

  void read_post_processor(const Json& processor) {
    // ByteLevel changes only the tokens' offsets.
    if (processor.is_null() || type_of(processor) == "ByteLevel") return;
    const std::string type = type_of(processor);
    if (type == "Sequence") {
      for (const Json& step : processor.at("processors")) read_post_processor(step);
      return;
    }
    check_setting(result.prefix.empty() && result.suffix.empty(), "more than one post_processor that adds tokens");
    if (type == "TemplateProcessing") return read_template(processor);
    check_setting(type == "RobertaProcessing" || type == "BertProcessing", "the post_processor ", type);
    result.prefix = {existing(processor.at("cls").at(1).get<int64_t>())};
    result.suffix = {existing(processor.at("sep").at(1).get<int64_t>())};
  }

  void read_template(const Json& processor) {
    int texts = 0;
    for (const Json& piece : processor.at("single")) {
      if (piece.contains("Sequence")) {
        ++texts;
        continue;
      }
      const auto name = piece.at("SpecialToken").at("id").get<std::string>();
      for (const Json& token : processor.at("special_tokens").at(name).at("ids")) {
        (texts == 0 ? result.prefix : result.suffix).push_back(existing(token.get<int64_t>()));
      }
    }
    check_setting(texts == 1, "a post_processor whose template holds the text ", texts, " times");
  }

  void check_decoder(const Json& decoder) const {
    if (decoder.is_null()) return;
    check_setting(type_of(decoder) == (result.is_of_bytes ? "ByteLevel" : "Fuse"), "the decoder ", type_of(decoder));
  }

  const Json& model_;
  int64_t most_tokens_;
  bool is_of_first_release_;
  std::u32string alphabet_ = byte_alphabet();
  /// By their spelling in the file.
  std::unordered_map<std::string, int32_t> tokens_;
};

/// An entry of added_tokens, with every field that Hugging Face's reader requires.
Json completed(Json entry) {
  entry.emplace("special", entry.at("content") == kEndOfText);
  entry.emplace("normalized", entry.at("special") == false);
  for (const char* flag : {"single_word", "lstrip", "rstrip"}) entry.emplace(flag, false);
  return entry;
}

}  // namespace

Tokenizer read_tokenizer(std::string_view file, const std::optional<std::vector<int64_t>>& end_tokens) {
  return read_json("the tokenizer", file, [&](Json json) {
    const auto vocabulary = std::make_shared<Vocabulary>(Reader(json, file.size(), false).result);
    if (end_tokens) {
      // A small model often keeps GPT-2's default of 50256, which it can never write.
      vocabulary->end_tokens = *end_tokens;
      std::erase_if(vocabulary->end_tokens,
                    [&](int64_t token) { return token < 0 || token >= std::ssize(vocabulary->texts); });
    }
    json["model"][kOwnField] = {{"eos_token_id", vocabulary->end_tokens}};
    vocabulary->source = dump(json);
    return Tokenizer(vocabulary);
  });
}

Tokenizer load_tokenizer(std::span<const std::byte> bytes) { return read_tokenizer(as_text(bytes), std::nullopt); }

Tokenizer load_saved_tokenizer(std::string_view file) {
  return read_json("the tokenizer", file, [&](const Json& json) {
    const bool is_of_first_release = !json.at("model").contains(kOwnField);
    const auto vocabulary = std::make_shared<Vocabulary>(Reader(json, file.size(), is_of_first_release).result);
    vocabulary->source = file;
    return Tokenizer(vocabulary);
  });
}

Tokenizer character_tokenizer(std::string_view text) {
  std::vector<bool> occurs(kInvalid + 1);
  for (std::string_view rest = text; !rest.empty();) occurs[take_character(rest)] = true;
  check(!text.empty() && !occurs[kInvalid], "character_tokenizer: the text is empty, or is not UTF-8");
  Json file{
      {"version", "1.0"}, {"decoder", {{"type", "Fuse"}}}, {"model", {{"type", "BPE"}, {"merges", Json::array()}}}};
  int32_t token = 0;
  for (char32_t character = 0; character < kInvalid; ++character) {
    if (occurs[character]) file["model"]["vocab"][to_utf8({&character, 1})] = token++;
  }
  // Every release reads this file alike, so it needs no field of our own.
  return load_saved_tokenizer(dump(file));
}

std::string tokenizer_file_from_parts(std::string_view vocabulary, std::string_view merges,
                                      std::string_view added_tokens) {
  const Json bytes{{"type", "ByteLevel"}, {"add_prefix_space", false}, {"trim_offsets", true}};
  Json file{{"version", "1.0"}, {"pre_tokenizer", bytes}, {"decoder", bytes}, {"added_tokens", Json::array()}};
  Json& model = file["model"] = {{"type", "BPE"}, {"merges", Json::array()}};
  Json& added = file["added_tokens"];
  read_json("the list of added tokens", added_tokens, [&](const Json& entries) {
    for (const Json& entry : entries) added.push_back(completed(entry));
  });
  const bool lists_end =
      std::any_of(added.begin(), added.end(), [](const Json& entry) { return entry.at("content") == kEndOfText; });
  read_json("vocab.json", vocabulary, [&](const Json& tokens) {
    for (const auto& [spelling, token] : tokens.get_ref<const Json::object_t&>()) {
      model["vocab"][spelling] = token.get<int64_t>();
      if (spelling == kEndOfText && !lists_end) added.push_back(completed({{"id", token}, {"content", spelling}}));
    }
  });
  for (size_t end = 0; !merges.empty(); merges.remove_prefix(std::min(end + 1, merges.size()))) {
    end = std::min(merges.find_first_of("\r\n"), merges.size());
    if (end > 0 && !merges.starts_with("#version")) model["merges"].push_back(merges.substr(0, end));
  }
  return dump(file);
}

}  // namespace everygrad::io
