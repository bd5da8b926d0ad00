#include "models/generation.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <vector>

#include "base/check.h"
#include "base/integers.h"
#include "base/overflow.h"
#include "everygrad/autocast.h"
#include "everygrad/autograd.h"
#include "everygrad/ops.h"

namespace everygrad::models {
namespace {

/// Returns the number of slots for a cache that holds `length` tokens. Attention reads them all, so there should be few
/// to spare. But each new capacity needs a new plan, so it grows in steps.
int64_t capacity_for(int64_t length) {
  constexpr int64_t kLeastStep = 64, kMostStep = 512;
  return round_up(length, std::clamp(static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(length))) / 2,
                                     kLeastStep, kMostStep));
}

/// The texts of a batch, and the caches that have been made of them. The texts are aligned at their ends, so that the
/// new token of every row takes the same slot.
class Batch {
 public:
  /// `rows` have no padding.
  Batch(const Decoder& decoder, std::vector<std::vector<int32_t>> rows, Device device)
      : decoder_(decoder), rows_(std::move(rows)), device_(std::move(device)), caches_(decoder.num_layers) {
    for (const auto& row : rows_) length_ = std::max(length_, std::ssize(row) + int64_t{0});
  }

  /// The length of the longest text.
  int64_t length() const { return length_; }
  /// Whether a text has no room for another token.
  bool is_full(size_t row) const {
    return decoder_.ends_at_context && std::ssize(rows_[row]) >= decoder_.context_length;
  }

  void append(const std::vector<int64_t>& tokens) {
    for (size_t i = 0; i < rows_.size(); ++i) rows_[i].push_back(static_cast<int32_t>(tokens[i]));
    cached_ = length_++;
  }

  Tensor next_logits() {
    // Once the context window slides, every token has a new position, so the cached keys and values are of no use.
    // A decoder that ends there never slides, though a shorter text may go on after the longest is full.
    const int64_t limit = decoder_.ends_at_context ? INT32_MAX : decoder_.context_length;
    if (length_ > limit) {
      caches_.clear();
      cached_ = 0;
    }
    const int64_t seen = std::min(length_, limit), count = seen - cached_;
    const int64_t capacity = std::min(capacity_for(length_), limit);
    const int64_t keys = cached_ > 0 ? capacity : count;
    std::vector<int32_t> tokens, positions;
    std::vector<uint8_t> is_key;
    for (const auto& row : rows_) {
      const int64_t own = std::min<int64_t>(std::ssize(row), seen), padding = seen - own;
      for (int64_t slot = cached_; slot < seen; ++slot) {
        tokens.push_back(slot < padding ? 0 : row.end()[slot - seen]);
        positions.push_back(static_cast<int32_t>(std::clamp<int64_t>(slot - padding, 0, decoder_.context_length - 1)));
      }
      for (int64_t slot = 0; slot < keys; ++slot) is_key.push_back(slot >= padding && slot < seen ? 1 : 0);
    }
    const int64_t size = std::ssize(rows_);
    newest_ = tensor(tokens, {size, count}, {.device = device_});
    const bool has_mask = cached_ > 0 || std::ranges::count(is_key, 0) > 0;
    return decoder_.next_logits(
        {.tokens = newest_,
         .positions = tensor(positions, {size, count}, {.device = device_}),
         .key_mask = has_mask ? tensor(is_key, {size, 1, 1, keys}, {DType::boolean, device_}) : Tensor(),
         .caches = caches_,
         .cached = cached_,
         .capacity = capacity});
  }

  /// Returns a bool [N, vocabulary] that marks the tokens of each text. Call it after every `next_logits`, or never.
  const Tensor& seen_tokens(int64_t vocabulary) {
    if (is_seen_.defined()) {
      is_seen_ = is_seen_.logical_or(arange(vocabulary, {.device = device_}).eq(newest_.narrow(1, -1, 1)));
      return is_seen_;
    }
    std::vector<uint8_t> flags(rows_.size() * vocabulary);
    for (size_t i = 0; i < rows_.size(); ++i) {
      for (const int32_t token : rows_[i]) {
        if (token >= 0 && token < vocabulary) flags[i * vocabulary + token] = 1;
      }
    }
    is_seen_ = tensor(flags, {std::ssize(rows_), vocabulary}, {DType::boolean, device_});
    return is_seen_;
  }

 private:
  const Decoder& decoder_;
  std::vector<std::vector<int32_t>> rows_;
  Device device_;
  std::vector<KeyValueCache> caches_;
  int64_t length_ = 0, cached_ = 0;
  Tensor newest_, is_seen_;
};

/// Returns the tokens of each row, without those whose `mask` is 0.
Future<std::vector<std::vector<int32_t>>> read_rows(Tensor prompt, Tensor mask) {
  if (!mask.defined()) mask = ones_like(prompt);
  check(mask.shape() == prompt.shape(), "generate: attention_mask has the shape ", mask.shape(), ", and the tokens ",
        prompt.shape());
  Future<std::vector<int32_t>> reading = mask.ne(0).to(DType::int32).read<int32_t>();
  const std::vector<int32_t> is_real = co_await reading;
  const std::vector<int32_t> tokens = co_await prompt.read<int32_t>();
  std::vector<std::vector<int32_t>> rows(prompt.size(0));
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (is_real[i] != 0) rows[i / prompt.size(1)].push_back(tokens[i]);
  }
  for (size_t i = 0; i < rows.size(); ++i)
    check(!rows[i].empty(), "generate: row ", i, " of the prompt is all padding");
  co_return rows;
}

}  // namespace

void check_tokens(std::string_view model, const Tensor& tokens) {
  check(tokens.dim() == 2 && tokens.size(1) > 0 && tokens.dtype() == DType::int32, model,
        ": expected int32 tokens [N, T], with T at least 1: ", tokens.dtype(), " ", tokens.shape());
}

Future<Tensor> generate_tokens(Decoder decoder, Tensor prompt, GenerationSettings settings) {
  check_tokens(decoder.name, prompt);
  check(settings.max_new_tokens >= 0, "generate: max_new_tokens must not be negative: ", settings.max_new_tokens);
  check_sampling(settings.sampling);
  // The caller's autocast may end, and its prompt may change, during the first co_await.
  const std::optional<DType> autocast_dtype = get_autocast_dtype();
  prompt = prompt.clone();
  Future<std::vector<std::vector<int32_t>>> reading_rows = read_rows(prompt, settings.attention_mask);
  Batch batch(decoder, co_await reading_rows, prompt.device());
  check(!decoder.ends_at_context || batch.length() < decoder.context_length, decoder.name, ": a prompt of ",
        batch.length(), " tokens leaves no room in its context of ", decoder.context_length);

  bool is_float16 = false;
  const auto start_step = [&] {
    const NoGradGuard no_grad;
    const AutocastGuard autocast(autocast_dtype);
    const Tensor logits = batch.next_logits();
    is_float16 = logits.dtype() == DType::float16;
    const bool has_penalty = settings.sampling.repetition_penalty != 1;
    return sample(logits, has_penalty ? batch.seen_tokens(logits.size(1)) : Tensor(), settings.sampling);
  };
  std::vector<int64_t> newest(prompt.size(0), INT64_MIN);
  std::vector<int32_t> generated;
  const auto has_ended = [&](size_t row) {
    return batch.is_full(row) || std::ranges::count(settings.end_tokens, newest[row]) > 0;
  };
  int64_t steps = 0;
  while (steps < settings.max_new_tokens &&
         !std::ranges::all_of(std::views::iota(size_t{0}, newest.size()), has_ended)) {
    Future<std::vector<int32_t>> reading = start_step().read<int32_t>();
    const std::vector<int32_t> drawn = co_await reading;
    for (size_t row = 0; row < drawn.size(); ++row) {
      if (has_ended(row)) continue;
      check(drawn[row] >= 0, "generate: the model gave a logit of ", drawn[row] == kGaveNan ? "nan" : "inf",
            is_float16 ? "; " : "", is_float16 ? kFloat16Remedy : "");
      newest[row] = drawn[row];
    }
    batch.append(newest);
    for (const int64_t token : newest) generated.push_back(static_cast<int32_t>(token));
    ++steps;
    if (settings.on_tokens && !settings.on_tokens(newest)) break;
  }
  co_return cat({prompt, tensor(generated, {steps, prompt.size(0)}, {.device = prompt.device()}).t()}, 1).contiguous();
}

}  // namespace everygrad::models
