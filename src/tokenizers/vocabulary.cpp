#include "tokenizers/vocabulary.h"

#include <algorithm>
#include <utility>

#include "base/check.h"

namespace everygrad::io::tokenizers {
namespace {

constexpr int64_t kMaxTokens = int64_t{1} << 24;
constexpr int64_t kMaxTokensPerFileByte = 100;

}  // namespace

Vocabulary::Vocabulary(size_t file_size)
    : max_size_(std::min(kMaxTokens, kMaxTokensPerFileByte * static_cast<int64_t>(file_size))) {}

int32_t Vocabulary::define(int64_t id, Token token) {
  if (id < 0 || id >= max_size_) fail(ErrorKind::format, "the tokenizer has the impossible token ", id);
  if (id >= size()) tokens_.resize(id + 1);
  tokens_[id] = std::move(token);
  return static_cast<int32_t>(id);
}

int32_t Vocabulary::checked(int64_t id) const {
  if (!contains(id)) fail(ErrorKind::format, "the tokenizer uses the token ", id, " of ", size());
  return static_cast<int32_t>(id);
}

}  // namespace everygrad::io::tokenizers
