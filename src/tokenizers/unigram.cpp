#include "tokenizers/unigram.h"

#include <algorithm>

#include "io/text/unicode.h"

namespace everygrad::io::tokenizers {
namespace {

class Unigram final : public Model {
 public:
  Unigram(const Json& json, ReadContext& context) : falls_back_to_bytes_(value_or(json, "byte_fallback", false)) {
    // The time for each character grows with the square of the longest token's length.
    constexpr size_t kMaxTokenBytes = 256;
    context.check_settings(json, {"vocab", "unk_id", "byte_fallback", kOwnField});
    for (const Json& entry : json.at("vocab")) {
      const auto text = entry.at(0).get<std::string>();
      check_supported(text.size() <= kMaxTokenBytes, "a token of more than ", kMaxTokenBytes, " bytes");
      define(context.vocabulary, std::ssize(scores_), text);
      scores_.push_back(entry.at(1).get<double>());
      longest_token_ = std::max(longest_token_, text.size());
    }
    check_supported(!scores_.empty(), "an empty vocabulary");
    constexpr double kUnknownPenalty = 10;
    unknown_score_ = std::ranges::min(scores_) - kUnknownPenalty;
    if (!field_of(json, "unk_id").is_null()) unknown_id_ = context.vocabulary.checked(json.at("unk_id").get<int64_t>());
  }

  void encode(std::string_view word, std::vector<int32_t>& ids) const override {
    const std::vector<Path> best = likeliest_paths(word);
    const size_t first = ids.size();
    // The path is followed from its end, so the ids are appended in reverse.
    for (size_t end = word.size(); end > 0;) {
      size_t start = best[end].start;
      const int32_t id = best[end].id;
      // Adjacent unknown characters share one token.
      while (id == unknown_id_ && start > 0 && best[start].id == id) start = best[start].start;
      const std::string_view piece = word.substr(start, end - start);
      if (id != unknown_id_ || !falls_back_to_bytes_ || !append_bytes(std::string(piece.rbegin(), piece.rend()), ids)) {
        check(id != kNoToken, "the tokenizer has no token for \"", piece, "\"");
        ids.push_back(id);
      }
      end = start;
    }
    std::reverse(ids.begin() + static_cast<ptrdiff_t>(first), ids.end());
  }

 private:
  static constexpr int32_t kNoToken = -1;

  /// The likeliest way to split the text before some position, by its last token.
  struct Path {
    double score = 0;
    size_t start = SIZE_MAX;
    int32_t id = kNoToken;
  };

  /// The Viterbi algorithm. The result has an entry for each position in bytes.
  std::vector<Path> likeliest_paths(std::string_view word) const {
    std::vector<Path> best(word.size() + 1);
    for (std::string_view rest = word; !rest.empty(); take_character(rest)) {
      const size_t start = word.size() - rest.size();
      bool is_one_character = true;
      for (std::string_view after = rest; !after.empty(); is_one_character = false) {
        take_character(after);
        const std::string_view piece = rest.substr(0, rest.size() - after.size());
        if (piece.size() > longest_token_ && !is_one_character) break;
        const std::optional<int32_t> id = find(piece);
        if (!id && !is_one_character) continue;
        const double score = best[start].score + (id ? scores_[*id] : unknown_score_);
        Path& path = best[start + piece.size()];
        if (path.start == SIZE_MAX || score > path.score) path = {score, start, id.value_or(unknown_id_)};
      }
    }
    return best;
  }

  bool falls_back_to_bytes_;
  std::vector<double> scores_;
  size_t longest_token_ = 0;
  double unknown_score_ = 0;
  int32_t unknown_id_ = kNoToken;
};

}  // namespace

std::unique_ptr<const Model> read_unigram(const Json& json, ReadContext& context) {
  return std::make_unique<Unigram>(json, context);
}

}  // namespace everygrad::io::tokenizers
