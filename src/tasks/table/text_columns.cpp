// docs/formats.md describes the terms and their hashes, on which saved models depend.
#include "tasks/table/text_columns.h"

#include <algorithm>
#include <cmath>

#include "io/text/spelling.h"
#include "io/text/unicode.h"

namespace everygrad::tasks {
namespace {

using Cells = io::Table::Cells;

constexpr uint32_t kHashes = 1 << 22;
/// The rest of a longer text is not read.
constexpr size_t kMostBytes = 20'000;

/// Scripts from here on, such as Chinese, have no spaces between words, so each character counts as one.
constexpr char32_t kFirstIdeograph = 0x2e80;

/// Adds the words of a text that has no spaces.
void add_words(std::string_view text, std::vector<std::u32string>& words) {
  bool is_in_word = false;
  for (const char32_t code : io::decode_utf8(io::caseless_key(text))) {
    const bool is_symbol = code >= 0x2000 && code < kFirstIdeograph;
    const bool is_letter = (code >= 'a' && code <= 'z') || (code >= '0' && code <= '9') || (code >= 0xc0 && !is_symbol);
    // Emoji, and a few marks, say something.
    const bool stands_alone = code >= kFirstIdeograph || (is_symbol && code >= 0x2100) || code == '!' || code == '?';
    if (stands_alone || (is_letter && !is_in_word)) words.emplace_back();
    if (stands_alone || is_letter) words.back() += code;
    is_in_word = is_letter && !stands_alone;
  }
}

std::vector<std::u32string> words_of(std::string_view text) {
  const std::string spaced = io::spacing_key(io::shortened(text, kMostBytes));
  std::vector<std::u32string> words;
  for (size_t start = 0, end = 0; start < spaced.size(); start = end + 1) {
    end = std::min(spaced.find(' ', start), spaced.size());
    add_words(std::string_view(spaced).substr(start, end - start), words);
  }
  return words;
}

/// FNV-1a over code points. The lowest bit says whether the term is one whole word.
uint32_t hash_of(std::u32string_view term, bool is_word) {
  uint32_t hash = 0x811c9dc5;
  for (const char32_t code : term) hash = (hash ^ code) * 0x01000193;
  return (hash ^ hash >> 16) % (kHashes / 2) * 2 + (is_word ? 1 : 0);
}

/// The hashes of a text's terms, each once.
std::vector<uint32_t> terms_of(std::string_view text) {
  const std::vector<std::u32string> words = words_of(text);
  std::vector<uint32_t> terms;
  for (size_t i = 0; i < words.size(); ++i) {
    terms.push_back(hash_of(words[i], true));
    if (i > 0) terms.push_back(hash_of(words[i - 1] + U" " + words[i], false));
    const std::u32string spaced = U" " + words[i] + U" ";
    for (size_t size = 3; size <= 5; ++size) {
      for (size_t at = 0; at + size <= spaced.size(); ++at) terms.push_back(hash_of({spaced.data() + at, size}, false));
    }
  }
  std::ranges::sort(terms);
  terms.erase(std::ranges::unique(terms).begin(), terms.end());
  return terms;
}

/// At most `count` of the rows, evenly spaced.
std::vector<int64_t> spread(const std::vector<int64_t>& rows, uint64_t count) {
  std::vector<int64_t> some(std::min<uint64_t>(rows.size(), count));
  for (uint64_t i = 0; i < some.size(); ++i) some[i] = rows[i * rows.size() / some.size()];
  return some;
}

}  // namespace

bool has_phrases(const Cells& cells, size_t index, const std::vector<int64_t>& rows) {
  size_t words = 0, texts = 0;
  for (const int64_t row : spread(rows, 1000)) {
    words += words_of(cells.at(row, index)).size();
    texts += cells.at(row, index).empty() ? 0 : 1;
  }
  return texts > 0 && words >= 2 * texts;
}

bool terms_predict(const Cells& cells, size_t index, const std::vector<int64_t>& rows,
                   const ResponseSource& responses) {
  constexpr double kSignificant = 3.5, kPriorRows = 5;
  const std::vector<int64_t> some = spread(rows, 4000);
  std::vector<std::vector<uint32_t>> texts;
  texts.reserve(some.size());
  for (const int64_t row : some) texts.push_back(terms_of(cells.at(row, index)));
  // Alternating rows would follow any pattern in the file's order.
  const auto is_first_half = [](size_t i) { return (static_cast<uint32_t>(i) * 2'654'435'769U >> 31) == 0; };
  return std::ranges::any_of(responses(some), [&](const Response& response) {
    double mean = 0;
    for (const double value : response) mean += value / static_cast<double>(response.size());
    // For each term: the sum of the response's deviations, and the number of its rows.
    std::unordered_map<uint32_t, std::pair<double, double>> effects;
    for (size_t i = 0; i < texts.size(); ++i) {
      for (size_t j = 0; is_first_half(i) && j < texts[i].size(); ++j) {
        effects[texts[i][j]].first += response[i] - mean;
        effects[texts[i][j]].second += 1;
      }
    }
    double products = 0, squares = 0;
    for (size_t i = 0; i < texts.size(); ++i) {
      double guess = 0;
      for (size_t j = 0; !is_first_half(i) && j < texts[i].size(); ++j) {
        const auto [sum, count] = effects[texts[i][j]];
        guess += sum / (count + kPriorRows) / static_cast<double>(texts[i].size());
      }
      products += guess * (response[i] - mean);
      squares += std::pow(guess * (response[i] - mean), 2);
    }
    return products > kSignificant * std::sqrt(squares);
  });
}

TextColumn fit_terms(const Cells& cells, size_t index, const std::vector<int64_t>& rows, size_t most_terms) {
  const std::vector<int64_t> some = spread(rows, 200'000);
  std::vector<int32_t> counts(kHashes);
  TextColumn column{cells.names[index]};
  // A piece or a pair that occurs only once adds nothing to its words.
  const auto least_count = [](uint32_t term) { return term % 2 == 1 ? 1 : 2; };
  for (const int64_t row : some) {
    for (const uint32_t term : terms_of(cells.at(row, index))) {
      if (++counts[term] == least_count(term)) column.terms.push_back(term);
    }
  }
  std::ranges::stable_sort(column.terms, std::greater(), [&](int64_t term) { return counts[term]; });
  column.terms.resize(std::min(column.terms.size(), most_terms));
  for (const int64_t term : column.terms) {
    // This is the inverse document frequency. A text has far more pieces and pairs than words, so a word counts double.
    const double rarity = 1 + std::log((1.0 + static_cast<double>(some.size())) / (1 + counts[term]));
    column.weights.push_back(std::round(100 * rarity * (term % 2 == 1 ? 2 : 1)) / 100);
  }
  return column;
}

TermReader::TermReader(io::Table table, const Schema& schema) : table_(std::move(table)) {
  int32_t number = 0;
  for (const TextColumn& column : schema.texts) {
    auto& numbers = columns_.emplace_back(table_.cells().find(column.name), column.terms.size()).second;
    for (const int64_t term : column.terms) numbers[term] = number++;
  }
}

std::vector<float> TermReader::operator()(int64_t row) const {
  std::vector<float> known;
  for (const auto& [index, numbers] : columns_) {
    for (const uint32_t term : terms_of(table_.cells().at(row, index))) {
      if (const auto found = numbers.find(term); found != numbers.end())
        known.push_back(static_cast<float>(found->second));
    }
  }
  return known;
}

}  // namespace everygrad::tasks
