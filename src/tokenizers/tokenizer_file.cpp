// Reads and writes Hugging Face's tokenizer.json. Every setting that changes the ids is applied, or refused by name.
//
// The first release ignored several settings, and the models that it saved were trained that way. Its files can be
// recognised because they lack the field `model.everygrad`, which later releases add.
#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "io/text/unicode.h"
#include "tokenizers/bpe.h"
#include "tokenizers/stage_readers.h"
#include "tokenizers/stages.h"
#include "tokenizers/tokenizer.h"

namespace everygrad::io {
namespace {

using tokenizers::kOwnField;

constexpr const char* kEndOfText = "<|endoftext|>";
constexpr size_t kMaxAddedTokens = 65536;
/// The first release's files take one pass over the text for each added token.
constexpr size_t kMaxFirstReleaseAddedTokens = 4096;

/// Where a tokenizer.json comes from.
enum class Origin : uint8_t { user, model_file, first_release_model_file };

/// Removes the settings that the first release ignored, so that the stages behave as they did in that release.
void drop_settings_ignored_by_first_release(Json& file) {
  file.erase("post_processor");
  file.erase("decoder");
  if (field_of(file, "pre_tokenizer").is_object()) file["pre_tokenizer"].erase("use_regex");
  Json& model = file.at("model");
  for (const char* setting : {"ignore_merges", "unk_token", "fuse_unk", "dropout", "byte_fallback",
                              "continuing_subword_prefix", "end_of_word_suffix"}) {
    model.erase(setting);
  }
  // It also ignored a merge that was listed a second time.
  std::set<std::pair<std::string, std::string>> seen;
  Json distinct = Json::array();
  for (Json& merge : model.at("merges")) {
    if (seen.insert(tokenizers::read_merge(merge)).second) distinct.push_back(std::move(merge));
  }
  model["merges"] = std::move(distinct);
}

/// Reads `added_tokens`. The normalizer and the model must have been read already.
void read_added_tokens(const Json& list, Origin origin, Tokenizer::Stages& stages) {
  const size_t limit = origin == Origin::first_release_model_file ? kMaxFirstReleaseAddedTokens : kMaxAddedTokens;
  check_format(list.size() <= limit, "the tokenizer has more than ", limit, " added tokens");
  stages.raw_added_tokens.resize(1);
  for (const Json& entry : list) {
    const auto content = entry.at("content").get<std::string>();
    if (content.empty()) continue;
    const int32_t id =
        stages.vocabulary.define(entry.at("id").get<int64_t>(), {content, true, value_or(entry, "special", false)});
    stages.added_token_ids[content] = id;
    if (content == kEndOfText && stages.eos_token_ids.empty()) stages.eos_token_ids = {id};
    if (origin == Origin::first_release_model_file) {
      // That release matched one token after another, literally and in the file's order.
      stages.raw_added_tokens.emplace_back().add({content, id});
      continue;
    }
    check_format(stages.model->find(content).value_or(id) == id, "the tokenizer gives \"", content,
                 "\" two tokens: one in vocab, and another in added_tokens");
    tokenizers::AddedToken token{.content = content,
                                 .id = id,
                                 .single_word = value_or(entry, "single_word", false),
                                 .lstrip = value_or(entry, "lstrip", false),
                                 .rstrip = value_or(entry, "rstrip", false)};
    const bool is_normalized = value_or(entry, "normalized", !value_or(entry, "special", false));
    if (is_normalized) {
      std::string buffer;
      token.content = stages.normalizer->normalize(content, buffer);
      stages.normalized_added_tokens.add(std::move(token));
    } else {
      stages.raw_added_tokens.front().add(std::move(token));
    }
  }
}

std::shared_ptr<Tokenizer::Stages> read_stages(const Json& file, size_t file_size, Origin origin) {
  auto stages = std::make_shared<Tokenizer::Stages>(file_size);
  tokenizers::ReadContext context{.vocabulary = stages->vocabulary, .is_from_model_file = origin != Origin::user};
  const Json& model = file.at("model");
  stages->normalizer = tokenizers::read_normalizer(field_of(file, "normalizer"), context);
  stages->pre_tokenizer = tokenizers::read_pre_tokenizer(field_of(file, "pre_tokenizer"), context);
  stages->model = tokenizers::read_model(model, context);
  // The post-processor may refer to added tokens.
  read_added_tokens(field_of(file, "added_tokens"), origin, *stages);
  stages->post_processor = tokenizers::read_post_processor(field_of(file, "post_processor"), context);
  stages->decoder = tokenizers::read_decoder(field_of(file, "decoder"), context);
  stages->eos_token_ids = value_or(field_of(model, kOwnField), "eos_token_id", stages->eos_token_ids);
  for (const int64_t id : stages->eos_token_ids) stages->vocabulary.checked(id);
  stages->settings = tokenizers::read_settings(field_of(field_of(model, kOwnField), "config"));
  return stages;
}

/// Returns an entry of `added_tokens` with defaults for the fields that Hugging Face's reader requires.
Json with_required_fields(Json entry) {
  entry.emplace("special", entry.at("content") == kEndOfText);
  entry.emplace("normalized", entry.at("special") == false);
  for (const char* flag : {"single_word", "lstrip", "rstrip"}) entry.emplace(flag, false);
  return entry;
}

/// Stores the content of tokenizer_config.json in a tokenizer.json, and applies what it changes there.
void apply_config(Json config, Json& file) {
  if (config.is_null()) return;
  const Json& pre_tokenizer = field_of(file, "pre_tokenizer");
  if (field_of(pre_tokenizer, "type") == "ByteLevel" && value_or(config, "add_prefix_space", false)) {
    file["pre_tokenizer"]["add_prefix_space"] = true;
  }
  check_format(!value_or(config, "split_special_tokens", false),
               "tokenizer_config.json sets split_special_tokens, which is not supported");
  // This mostly repeats `added_tokens`.
  std::set<std::string> listed;
  for (const Json& entry : field_of(file, "added_tokens")) listed.insert(entry.at("content").get<std::string>());
  const Json described = value_or(config, "added_tokens_decoder", Json::object());
  for (auto [number, entry] : described.get<Json::object_t>()) {
    entry["id"] = Json::parse(number);
    if (!listed.contains(entry.at("content").get<std::string>()))
      file["added_tokens"].push_back(with_required_fields(entry));
  }
  config.erase("added_tokens_decoder");
  file.at("model")[kOwnField]["config"] = std::move(config);
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  return lines;
}

}  // namespace

Tokenizer read_tokenizer(std::string_view file, const std::optional<std::vector<int64_t>>& end_tokens,
                         const Json* config) {
  return read_json("the tokenizer", file, [&](Json json) {
    if (config != nullptr) apply_config(*config, json);
    const auto stages = read_stages(json, file.size(), Origin::user);
    if (end_tokens) {
      // A small model's configuration often keeps GPT-2's default of 50256, which is outside its vocabulary.
      stages->eos_token_ids = *end_tokens;
      std::erase_if(stages->eos_token_ids, [&](int64_t id) { return !stages->vocabulary.contains(id); });
    }
    const Tokenizer tokenizer(stages);
    const std::optional<int64_t> named_end = special_token_id(tokenizer, "eos_token");
    if (!end_tokens && config != nullptr && named_end) stages->eos_token_ids = {*named_end};
    json["model"][kOwnField]["eos_token_id"] = stages->eos_token_ids;
    stages->source = dump(json);
    return tokenizer;
  });
}

Tokenizer load_tokenizer(std::span<const std::byte> bytes) { return read_tokenizer(as_text(bytes), std::nullopt); }

Tokenizer load_saved_tokenizer(std::string_view file) {
  return read_json("the tokenizer", file, [&](Json json) {
    const Origin origin = json.at("model").contains(kOwnField) ? Origin::model_file : Origin::first_release_model_file;
    if (origin == Origin::first_release_model_file) drop_settings_ignored_by_first_release(json);
    const auto stages = read_stages(json, file.size(), origin);
    stages->source = file;
    return Tokenizer(stages);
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
  // Every release reads this file the same way, so it does not need `model.everygrad`.
  return load_saved_tokenizer(dump(file));
}

std::string tokenizer_file_from_parts(std::string_view vocabulary, std::string_view merges,
                                      std::string_view added_tokens) {
  const Json bytes{{"type", "ByteLevel"}, {"add_prefix_space", false}, {"trim_offsets", true}};
  Json file{{"version", "1.0"}, {"pre_tokenizer", bytes}, {"decoder", bytes}, {"added_tokens", Json::array()}};
  Json& model = file["model"];
  model = {{"type", "BPE"}, {"merges", Json::array()}};
  Json& added = file["added_tokens"];
  read_json("the list of added tokens", added_tokens, [&](const Json& entries) {
    for (const Json& entry : entries) added.push_back(with_required_fields(entry));
  });
  const bool lists_end =
      std::any_of(added.begin(), added.end(), [](const Json& entry) { return entry.at("content") == kEndOfText; });
  read_json("vocab.json", vocabulary, [&](const Json& tokens) {
    for (const auto& [spelling, token] : tokens.get_ref<const Json::object_t&>()) {
      model["vocab"][spelling] = token.get<int64_t>();
      if (spelling == kEndOfText && !lists_end)
        added.push_back(with_required_fields({{"id", token}, {"content", spelling}}));
    }
  });
  for (const std::string_view line : lines_of(merges)) {
    if (!line.empty() && !line.starts_with("#version")) model["merges"].push_back(line);
  }
  return dump(file);
}

std::string tokenizer_file_from_word_pieces(std::string_view vocabulary, const Json& config, const Json& added_tokens) {
  check_format(value_or(config, "do_basic_tokenize", true), "it turns off do_basic_tokenize, which is not supported");
  Json file{{"version", "1.0"},
            {"normalizer",
             {{"type", "BertNormalizer"},
              {"clean_text", true},
              {"handle_chinese_chars", value_or(config, "tokenize_chinese_chars", true)},
              {"strip_accents", field_of(config, "strip_accents")},
              {"lowercase", value_or(config, "do_lower_case", true)}}},
            {"pre_tokenizer", {{"type", "BertPreTokenizer"}}},
            {"decoder", {{"type", "WordPiece"}, {"prefix", "##"}, {"cleanup", true}}},
            {"model",
             {{"type", "WordPiece"},
              {"unk_token", "[UNK]"},
              {"continuing_subword_prefix", "##"},
              {"max_input_chars_per_word", 100}}}};
  Json& ids = file["model"]["vocab"];
  int64_t id = 0;
  for (const std::string_view line : lines_of(vocabulary)) ids[std::string(line)] = id++;
  for (const char* token : {"[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"}) {
    check_format(ids.contains(token), "vocab.txt has no token ", token, "; save the tokenizer again with transformers");
    file["added_tokens"].push_back(with_required_fields({{"id", ids[token]}, {"content", token}, {"special", true}}));
  }
  for (const Json& entry : added_tokens) file["added_tokens"].push_back(with_required_fields(entry));
  file["post_processor"] = {{"type", "BertProcessing"},
                            {"cls", Json::array({"[CLS]", ids["[CLS]"]})},
                            {"sep", Json::array({"[SEP]", ids["[SEP]"]})}};
  return dump(file);
}

Files tokenizer_files(const Tokenizer& tokenizer) {
  return read_json("the tokenizer", tokenizer.to_json(), [&](Json file) {
    Json config = value_or(field_of(file.at("model"), kOwnField), "config", Json::object());
    file["model"].erase(kOwnField);
    // Any other class would build stages of its own, and not read them from the file.
    if (!config.contains("tokenizer_class")) config["tokenizer_class"] = "PreTrainedTokenizerFast";
    Files files;
    append(files["tokenizer.json"], bytes_of(dump(file)));
    append(files["tokenizer_config.json"], bytes_of(dump(config, 2)));
    return files;
  });
}

}  // namespace everygrad::io
