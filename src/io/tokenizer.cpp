// Byte-pair encoding, as in GPT-2: a text is cut into words, each byte of a word is a token, and then the neighbours
// whose merge was learnt earliest are joined, again and again. A tokenizer of characters is the same with no merges.
#include <algorithm>
#include <queue>
#include <set>
#include <unordered_map>

#include "io/json.h"
#include "io/tokenizer.h"
#include "io/unicode.h"

namespace everygrad::io {
namespace {

constexpr std::string_view kEndOfText = "<|endoftext|>";
constexpr int64_t kMostTokens = int64_t{1} << 24;
/// Encoding looks through the text once for each.
constexpr size_t kMostAddedTokens = 4096;

/// The visible character that stands for each byte in a vocabulary's file.
std::u32string byte_alphabet() {
  std::u32string alphabet;
  for (char32_t byte = 0, spare = 256; byte < 256; ++byte) {
    alphabet += byte <= ' ' || (byte >= 0x7f && byte <= 0xa0) || byte == 0xad ? spare++ : byte;
  }
  return alphabet;
}

/// The length of the first word: an English ending, or one kind of character after at most one space, or spaces.
size_t word_length(std::u32string_view text) {
  for (const std::u32string_view ending : {U"'s", U"'t", U"'re", U"'ve", U"'m", U"'ll", U"'d"}) {
    if (text.starts_with(ending)) return ending.size();
  }
  size_t end = text[0] == U' ' && text.size() > 1 ? 1 : 0;
  const Category kind = category_of(text[end]);
  while (end < text.size() && category_of(text[end]) == kind) ++end;
  // The last of several spaces goes with what follows.
  return kind == Category::space && end < text.size() && end > 1 ? end - 1 : end;
}

uint64_t pair_key(int32_t left, int32_t right) {
  return static_cast<uint64_t>(left) << 32 | static_cast<uint32_t>(right);
}

}  // namespace

struct Tokenizer::Vocabulary {
  struct Merge {
    int32_t rank, token;
  };

  explicit Vocabulary(std::string_view json) : source(json) {
    read_json("the tokenizer", json, [this](const Json& file) { read(file); });
  }

  void read(const Json& file) {
    const Json &model = file.at("model"), none;
    const auto part = [&](const char* name) -> const Json& { return file.contains(name) ? file.at(name) : none; };
    const Json& splitter = part("pre_tokenizer");
    is_of_bytes = !splitter.is_null();
    check_format(
        model.value("type", "BPE") == "BPE" && model.contains("merges") && part("normalizer").is_null() &&
            (!is_of_bytes || (splitter.at("type") == "ByteLevel" && !splitter.value("add_prefix_space", false))),
        "the tokenizer is not of byte pairs as GPT-2's is");
    for (const auto& [spelling, token] : model.at("vocab").get_ref<const Json::object_t&>()) {
      tokens[spelling] = add(token, is_of_bytes ? bytes_spelt_by(spelling) : spelling);
    }
    check_format(part("added_tokens").size() <= kMostAddedTokens, "the tokenizer has more than ", kMostAddedTokens,
                 " added tokens");
    for (const Json& added : part("added_tokens")) {
      const auto content = added.at("content").get<std::string>();
      if (!content.empty()) specials.emplace_back(content, add(added.at("id"), content));
    }
    for (const Json& merge : model.at("merges")) {
      const std::string joined = merge.is_string() ? merge.get<std::string>() : "";
      const size_t space = joined.find(' ');
      const std::string left = merge.is_string() ? joined.substr(0, space) : merge.at(0).get<std::string>();
      const std::string right = merge.is_string() ? joined.substr(space + 1) : merge.at(1).get<std::string>();
      const auto known = [&](const std::string& spelling) { return token_of(spelling, ErrorKind::format); };
      merges.insert({pair_key(known(left), known(right)), {static_cast<int32_t>(merges.size()), known(left + right)}});
    }
  }

  int32_t add(int64_t token, const std::string& text) {
    check_format(token >= 0 && token < std::min<int64_t>(kMostTokens, 100 * std::ssize(source)),
                 "the tokenizer has the impossible token ", token);
    texts.resize(std::max<size_t>(texts.size(), token + 1));
    texts[token] = text;
    return static_cast<int32_t>(token);
  }

  std::string bytes_spelt_by(const std::string& spelling) const {
    std::string bytes;
    for (const char32_t letter : decode_utf8(spelling)) bytes += static_cast<char>(alphabet.find(letter));
    return bytes;
  }

  int32_t token_of(const std::string& spelling, ErrorKind otherwise = ErrorKind::invalid_argument) const {
    const auto found = tokens.find(spelling);
    if (found == tokens.end()) fail(otherwise, "the tokenizer has no token for \"", spelling, "\"");
    return found->second;
  }

  /// Joins the best pair first, and of equal ones the leftmost, in n log n steps.
  void merge(std::vector<int32_t>& word) const {
    constexpr int32_t kGone = -1;
    const auto size = std::ssize(word);
    std::vector<std::pair<int64_t, int64_t>> links(size);
    for (int64_t i = 0; i < size; ++i) links[i] = {i - 1, i + 1};
    const auto merge_at = [&](int64_t at) -> const Merge* {
      if (at < 0 || links[at].second == size) return nullptr;
      const auto found = merges.find(pair_key(word[at], word[links[at].second]));
      return found != merges.end() ? &found->second : nullptr;
    };
    std::priority_queue<std::pair<int32_t, int64_t>> candidates;
    const auto offer = [&](int64_t at) {
      if (const Merge* found = merge_at(at)) candidates.emplace(-found->rank, -at);
    };
    for (int64_t i = 0; i < size; ++i) offer(i);
    while (!candidates.empty()) {
      const int64_t rank = -candidates.top().first, at = -candidates.top().second;
      candidates.pop();
      const Merge* found = merge_at(at);
      if (found == nullptr || found->rank != rank) continue;
      const int64_t right = links[at].second, next = links[at].second = links[right].second;
      word[at] = found->token;
      word[right] = kGone;
      if (next < size) links[next].first = at;
      offer(links[at].first);
      offer(at);
    }
    std::erase(word, kGone);
  }

  void encode_plain(std::string_view text, std::vector<int64_t>& encoded) const {
    const std::u32string characters = decode_utf8(text);
    check(characters.find(kInvalid) == std::u32string::npos, "encode: the text is not UTF-8");
    std::vector<int32_t> word;
    for (std::u32string_view rest = characters; !rest.empty(); word.clear()) {
      const std::u32string_view letters = rest.substr(0, is_of_bytes ? word_length(rest) : rest.size());
      rest.remove_prefix(letters.size());
      std::u32string symbols(is_of_bytes ? U"" : letters);
      for (const uint8_t byte : is_of_bytes ? to_utf8(letters) : "") symbols += alphabet[byte];
      for (const char32_t& symbol : symbols) word.push_back(token_of(to_utf8({&symbol, 1})));
      if (!merges.empty()) merge(word);
      encoded.insert(encoded.end(), word.begin(), word.end());
    }
  }

  /// Cuts the text at each of the special tokens from the `first` on.
  void encode(std::string_view text, size_t first, std::vector<int64_t>& encoded) const {
    while (first < specials.size() && text.find(specials[first].first) == text.npos) ++first;
    if (first == specials.size()) return encode_plain(text, encoded);
    const auto& [content, token] = specials[first];
    for (size_t at = 0; (at = text.find(content)) != text.npos; text.remove_prefix(at + content.size())) {
      encode(text.substr(0, at), first + 1, encoded);
      encoded.push_back(token);
    }
    encode(text, first + 1, encoded);
  }

  std::string source;
  bool is_of_bytes = false;
  std::u32string alphabet = byte_alphabet();
  /// By their spelling in the file.
  std::unordered_map<std::string, int32_t> tokens;
  std::unordered_map<uint64_t, Merge> merges;
  std::vector<std::pair<std::string, int32_t>> specials;
  /// The bytes of each token.
  std::vector<std::string> texts;
};

std::vector<int64_t> Tokenizer::encode(std::string_view text) const {
  std::vector<int64_t> encoded;
  vocabulary_->encode(text, 0, encoded);
  return encoded;
}

std::string Tokenizer::decode(const std::vector<int64_t>& tokens) const {
  std::string bytes;
  for (const int64_t token : tokens) {
    if (token < 0 || token >= vocab_size()) {
      fail(ErrorKind::out_of_range, "decode: there is no token ", token, " among ", vocab_size());
    }
    bytes += vocabulary_->texts[token];
  }
  std::u32string text = decode_utf8(bytes);
  std::ranges::replace(text, kInvalid, U'\ufffd');
  return to_utf8(text);
}

int64_t Tokenizer::vocab_size() const { return std::ssize(vocabulary_->texts); }
std::string Tokenizer::to_json() const { return vocabulary_->source; }

std::optional<int64_t> Tokenizer::eos_token_id() const {
  for (const auto& [content, token] : vocabulary_->specials) {
    if (content == kEndOfText) return token;
  }
  return std::nullopt;
}

Tokenizer load_tokenizer(std::span<const std::byte> bytes) {
  return Tokenizer(std::make_shared<Tokenizer::Vocabulary>(as_text(bytes)));
}

Tokenizer character_tokenizer(std::string_view text) {
  const std::u32string characters = decode_utf8(text);
  const std::set<char32_t> distinct(characters.begin(), characters.end());
  check(!distinct.empty() && !distinct.contains(kInvalid), "character_tokenizer: the text is empty, or is not UTF-8");
  Json file{
      {"version", "1.0"}, {"decoder", {{"type", "Fuse"}}}, {"model", {{"type", "BPE"}, {"merges", Json::array()}}}};
  int32_t token = 0;
  for (const char32_t& character : distinct) file["model"]["vocab"][to_utf8({&character, 1})] = token++;
  return load_tokenizer(bytes_of(dump(file)));
}

Tokenizer tokenizer_from_parts(std::string_view vocabulary, std::string_view merges) {
  const Json bytes{{"type", "ByteLevel"}, {"add_prefix_space", false}, {"trim_offsets", true}};
  Json file{{"version", "1.0"}, {"pre_tokenizer", bytes}, {"decoder", bytes}};
  Json& model = file["model"] = {{"type", "BPE"}, {"merges", Json::array()}};
  read_json("vocab.json", vocabulary, [&](const Json& tokens) {
    for (const auto& [spelling, token] : tokens.get_ref<const Json::object_t&>()) {
      model["vocab"][spelling] = token.get<int64_t>();
      if (spelling == kEndOfText)
        file["added_tokens"].push_back({{"id", token}, {"content", spelling}, {"special", true}});
    }
  });
  for (size_t end = 0; !merges.empty(); merges.remove_prefix(std::min(end + 1, merges.size()))) {
    end = std::min(merges.find_first_of("\r\n"), merges.size());
    if (end > 0 && !merges.starts_with("#version")) model["merges"].push_back(merges.substr(0, end));
  }
  return load_tokenizer(bytes_of(dump(file)));
}

}  // namespace everygrad::io
