// Loads a pretrained model's tokenizer from the files that transformers saves.
#include "tokenizers/tokenizer.h"

#include <algorithm>
#include <charconv>

#include "everygrad/pretrained.h"
#include "io/json_fields.h"
#include "io/named.h"
#include "pretrained/optional_files.h"
#include "tokenizers/settings.h"

namespace everygrad::pretrained {
namespace {

using io::check_format;
using io::Json;

constexpr const char *kTokenizer = "tokenizer.json", *kSettings = "tokenizer_config.json";

/// Returns a configuration's eos_token_id, which is a number or a list.
std::optional<std::vector<int64_t>> end_tokens_in(const Json& config) {
  if (!config.contains("eos_token_id")) return std::nullopt;
  const Json& tokens = config.at("eos_token_id");
  if (tokens.is_null()) return std::vector<int64_t>();
  return tokens.is_array() ? tokens.get<std::vector<int64_t>>() : std::vector<int64_t>{tokens.get<int64_t>()};
}

/// Takes eos_token_id from generation_config.json if that names a token, and otherwise from config.json.
Future<std::optional<std::vector<int64_t>>> read_end_tokens(const io::Folder& folder) {
  auto tokens = co_await read_optional(folder, "generation_config.json", end_tokens_in);
  if (!tokens || tokens->empty()) tokens = co_await read_optional(folder, "config.json", end_tokens_in);
  co_return tokens;
}

/// Converts added_tokens.json to the form of `added_tokens` in tokenizer.json.
Json listed_tokens(const Json& file) {
  Json added = Json::array();
  if (file.is_null()) return added;
  for (const auto& [content, token] : file.get_ref<const Json::object_t&>()) {
    added.push_back({{"id", token.get<int64_t>()}, {"content", content}});
  }
  return added;
}

/// Converts `added_tokens_decoder` of tokenizer_config.json to the same form. Refuses the settings that add special
/// tokens to every text.
Json described_tokens(const Json& settings) {
  for (const char* name : {"add_bos_token", "add_eos_token"}) {
    check_format(!io::value_or(settings, name, false), "it sets ", name, ", which can be read only from a ", kTokenizer,
                 "; save the tokenizer again with transformers");
  }
  Json added = Json::array();
  const Json described = io::value_or(settings, "added_tokens_decoder", Json::object());
  for (const auto& [number, description] : described.get_ref<const Json::object_t&>()) {
    int64_t token = -1;
    std::from_chars(number.data(), number.data() + number.size(), token);
    added.push_back(description);
    added.back()["id"] = token;
  }
  return added;
}

/// vocab.json and merges.txt are read as GPT-2 reads them. Other families add special tokens, or split a text
/// otherwise.
Future<> check_is_like_gpt2(const io::Folder& folder, std::string tokenizer_class) {
  constexpr std::string_view kOthers[] = {"roberta", "whisper", "qwen2", "qwen3", "modernbert"};
  const std::string model_type = co_await read_optional(
      folder, "config.json", [](const Json& config) { return io::value_or(config, "model_type", std::string()); });
  check_format(
      tokenizer_class.empty() ? std::ranges::count(kOthers, model_type) == 0 : tokenizer_class.starts_with("GPT2"),
      folder.name, " has no ", kTokenizer, ", which the tokenizer of ",
      tokenizer_class.empty() ? model_type : tokenizer_class, " needs; save it again with transformers");
}

/// Builds the text of a tokenizer.json from the older files: BERT's vocab.txt, or GPT-2's vocab.json and merges.txt.
Future<std::string> read_older_files(const io::Folder& folder, Json settings) {
  Json added = io::named(io::label_of(folder, kSettings),
                         [&] { return io::read_json("it", io::dump(settings), described_tokens); });
  if (added.empty()) added = co_await read_optional(folder, "added_tokens.json", listed_tokens);
  const std::optional<io::Bytes> vocabulary = co_await read_if_present(folder, "vocab.json");
  if (vocabulary) {
    const Json& named_class = io::field_of(settings, "tokenizer_class");
    const std::string class_name = named_class.is_string() ? named_class.get<std::string>() : "";
    co_await check_is_like_gpt2(folder, class_name);
    const io::Bytes merges = co_await io::read_needed(folder, "merges.txt");
    co_return io::named(folder.name, [&] {
      return io::tokenizer_file_from_parts(io::as_text(*vocabulary), io::as_text(merges), io::dump(added));
    });
  }
  const std::optional<io::Bytes> word_pieces = co_await read_if_present(folder, "vocab.txt");
  if (!word_pieces) fail(ErrorKind::io, folder.name, " has no file ", kTokenizer, ", and no vocab.json or vocab.txt");
  co_return io::named(folder.name, [&] {
    return io::read_json(kSettings, io::dump(settings), [&](const Json& config) {
      return io::tokenizer_file_from_word_pieces(io::as_text(*word_pieces), config, added);
    });
  });
}

/// Reads tokenizer_config.json, and adds the settings that other files hold.
Future<Json> read_settings(const io::Folder& folder) {
  Json settings = co_await read_optional(folder, kSettings, [](const Json& config) {
    io::tokenizers::read_settings(config);
    return config;
  });
  const std::optional<io::Bytes> chat_template = co_await read_if_present(folder, "chat_template.jinja");
  if (chat_template) {
    settings["chat_template"] =
        io::named(io::label_of(folder, "chat_template.jinja"), [&] { return io::read_text(*chat_template).text; });
  }
  // Older releases of transformers name the special tokens only here.
  if (!settings.contains("added_tokens_decoder")) {
    co_await read_optional(folder, "special_tokens_map.json", [&](const Json& tokens) {
      for (const auto& [name, token] : io::tokenizers::read_settings(tokens).special_tokens)
        settings.emplace(name, token);
      return true;
    });
  }
  // A sentence embedding model may have been trained on shorter texts than its transformer takes.
  if (!settings.contains("chat_template")) {
    co_await read_optional(folder, "sentence_bert_config.json", [&](const Json& config) {
      check_format(!io::value_or(config, "do_lower_case", false), "it sets do_lower_case, which is not supported");
      if (!io::field_of(config, "max_seq_length").is_null())
        settings["model_max_length"] = config.at("max_seq_length").get<int64_t>();
      return true;
    });
  }
  co_return settings;
}

}  // namespace

Future<io::Tokenizer> tokenizer(const io::Folder& folder) {
  // Copied, because the argument may be destroyed during the first co_await.
  const io::Folder source = folder;
  const std::optional<io::Bytes> whole = co_await source.read(kTokenizer);
  const Json settings = co_await read_settings(source);
  std::string file;
  if (whole) {
    file = io::as_text(*whole);
  } else {
    file = co_await read_older_files(source, settings);
  }
  const std::optional<std::vector<int64_t>> end_tokens = co_await read_end_tokens(source);
  co_return io::named(whole ? io::label_of(source, kTokenizer) : source.name,
                      [&] { return io::read_tokenizer(file, end_tokens, &settings); });
}

}  // namespace everygrad::pretrained
