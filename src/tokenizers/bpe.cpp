#include "tokenizers/bpe.h"

#include <algorithm>
#include <queue>
#include <span>
#include <unordered_map>

#include "io/text/unicode.h"

namespace everygrad::io::tokenizers {
namespace {

class Bpe final : public Model {
 public:
  Bpe(const Json& json, ReadContext& context)
      : ignores_merges_(value_or(json, "ignore_merges", false)),
        fuses_unknown_(value_or(json, "fuse_unk", false)),
        falls_back_to_bytes_(value_or(json, "byte_fallback", false)),
        is_byte_level_(context.is_byte_level) {
    check_supported(json.contains("merges"), "a model with no merges");
    context.check_settings(json, {"vocab", "merges", "ignore_merges", "unk_token", "fuse_unk", "dropout",
                                  "byte_fallback", "continuing_subword_prefix", "end_of_word_suffix", kOwnField});
    check_supported(value_or(json, "dropout", 0.0) == 0, "dropout");
    for (const char* affix : {"continuing_subword_prefix", "end_of_word_suffix"}) {
      check_supported(value_or<std::string>(json, affix, "").empty(), affix);
    }
    read_vocabulary(json.at("vocab"), context.vocabulary);
    read_merges(json.at("merges"));
    const Json& unknown = field_of(json, "unk_token");
    if (!unknown.is_null()) unknown_id_ = find(unknown.get<std::string>());
  }

  void encode(std::string_view word, std::vector<int32_t>& ids) const override {
    if (ignores_merges_) {
      if (const std::optional<int32_t> id = find(word)) return ids.push_back(*id);
    }
    if (merges_.empty()) reserve_characters(word, ids);
    const size_t start = ids.size();
    append_characters(word, ids);
    if (!merges_.empty()) ids.resize(start + apply_merges(std::span(ids).subspan(start)));
  }

 private:
  struct Merge {
    /// The position in the list of merges.
    int32_t rank;
    int32_t merged_id;
  };

  static uint64_t pair_key(int32_t left, int32_t right) {
    return static_cast<uint64_t>(left) << 32 | static_cast<uint32_t>(right);
  }

  void read_vocabulary(const Json& vocab, Vocabulary& vocabulary) {
    for (const auto& [text, number] : vocab.get_ref<const Json::object_t&>()) {
      const int32_t id = define(vocabulary, number.get<int64_t>(), text);
      const std::u32string characters = decode_utf8(text);
      if (characters.size() == 1) character_ids_[characters[0]] = id;
    }
  }

  void read_merges(const Json& merges) {
    const auto id_of = [&](const std::string& token) {
      const std::optional<int32_t> id = find(token);
      check_format(id.has_value(), "the tokenizer has no token for \"", token, "\"");
      return *id;
    };
    int32_t rank = 0;
    for (const Json& merge : merges) {
      const auto [left, right] = read_merge(merge);
      const uint64_t key = pair_key(id_of(left), id_of(right));
      // A merge that is listed twice gets its later rank.
      merges_[key] = {rank, id_of(left + right)};
      ++rank;
    }
  }

  /// Makes room for one id per character. A character tokenizer gets its whole text as one word, so this allocates the
  /// result once and at its exact size.
  static void reserve_characters(std::string_view word, std::vector<int32_t>& ids) {
    size_t needed = ids.size();
    for (; !word.empty(); ++needed) take_character(word);
    if (needed > ids.capacity()) ids.reserve(std::max(needed, 2 * ids.capacity()));
  }

  void append_characters(std::string_view word, std::vector<int32_t>& ids) const {
    bool follows_unknown = false;
    while (!word.empty()) {
      const char32_t character = take_character(word);
      const auto found = character_ids_.find(character);
      const bool is_known = found != character_ids_.end();
      if (is_known) ids.push_back(found->second);
      const bool is_unknown = !is_known && !(falls_back_to_bytes_ && append_bytes(to_utf8({&character, 1}), ids));
      if (is_unknown && !unknown_id_) {
        // Some byte-level vocabularies, such as SmolLM2's, lack rare bytes. Hugging Face's tokenizers leave those out.
        if (is_byte_level_ && character >= 0x80) continue;
        fail(ErrorKind::invalid_argument, "the tokenizer has no token for \"", to_utf8({&character, 1}), "\"");
      }
      if (is_unknown && (!follows_unknown || !fuses_unknown_)) ids.push_back(unknown_id_.value_or(0));
      follows_unknown = is_unknown;
    }
  }

  /// Merges the tokens of a word in place, in n log n steps, and returns how many remain. Among equal ranks the
  /// leftmost pair goes first.
  size_t apply_merges(std::span<int32_t> word) const {
    constexpr int32_t kRemoved = -1;
    check(word.size() < INT32_MAX, "encode: the text has a word of ", word.size(), " symbols");
    const auto size = static_cast<int32_t>(word.size());
    // The remaining tokens form a doubly linked list of positions.
    struct Link {
      int32_t previous, next;
    };
    std::vector<Link> links(size);
    for (int32_t i = 0; i < size; ++i) links[i] = {i - 1, i + 1};
    const auto merge_at = [&](int32_t at) -> const Merge* {
      if (at < 0 || links[at].next == size) return nullptr;
      const auto found = merges_.find(pair_key(word[at], word[links[at].next]));
      return found != merges_.end() ? &found->second : nullptr;
    };
    // Ranks and positions are negated, because the queue returns its largest entry first.
    std::priority_queue<std::pair<int32_t, int32_t>> candidates;
    const auto enqueue = [&](int32_t at) {
      if (const Merge* merge = merge_at(at)) candidates.emplace(-merge->rank, -at);
    };
    for (int32_t i = 0; i < size; ++i) enqueue(i);
    while (!candidates.empty()) {
      const int32_t rank = -candidates.top().first;
      const int32_t at = -candidates.top().second;
      candidates.pop();
      const Merge* merge = merge_at(at);
      if (merge == nullptr || merge->rank != rank) continue;  // An earlier merge has changed this pair.
      const int32_t right = links[at].next;
      const int32_t after = links[right].next;
      word[at] = merge->merged_id;
      word[right] = kRemoved;
      links[at].next = after;  // Unlink the merged token.
      if (after < size) links[after].previous = at;
      enqueue(links[at].previous);
      enqueue(at);
    }
    return std::remove(word.begin(), word.end(), kRemoved) - word.begin();
  }

  /// If set, a word that is in the vocabulary becomes that one token, whatever the merges would give.
  bool ignores_merges_;
  /// If set, consecutive unknown characters share one unknown token.
  bool fuses_unknown_;
  /// If set, a character that is not in the vocabulary becomes the tokens of its bytes.
  bool falls_back_to_bytes_;
  bool is_byte_level_;
  /// The token for any other such character. Without one, the character is an error.
  std::optional<int32_t> unknown_id_;
  std::unordered_map<char32_t, int32_t> character_ids_;
  /// Keyed by `pair_key`.
  std::unordered_map<uint64_t, Merge> merges_;
};

}  // namespace

std::unique_ptr<const Model> read_bpe(const Json& json, ReadContext& context) {
  return std::make_unique<Bpe>(json, context);
}

std::pair<std::string, std::string> read_merge(const Json& merge) {
  if (!merge.is_string()) return {merge.at(0).get<std::string>(), merge.at(1).get<std::string>()};
  const auto& both = merge.get_ref<const std::string&>();
  const size_t space = both.find(' ');
  return {both.substr(0, space), both.substr(space + 1)};
}

}  // namespace everygrad::io::tokenizers
