// Fused attention on the CPU; backends/attention.h defines it.
//
// A task goes through one head's keys in blocks. It packs each block once, and meets it with strips of queries, which
// are as high as the micro-kernel's register tile. So a strip's scores never leave the L1 cache, and a strip skips the
// keys outside its window.
//
// Every sum is taken in the order of the positions, and the forward pass has fixed blocks of keys. So the way in which
// the work is divided into tasks can depend on the thread count without changing any result.
#include "backends/cpu/attention.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "backends/attention_sizes.h"
#include "backends/cpu/attention_head.h"

namespace everygrad::cpu {
namespace {

using backend::Attention;
using backend::Kernel;

/// The bounds on the queries or keys of a task, when a head is divided. With fewer, the task would mostly be copying.
constexpr int64_t kMinTaskLength = 48, kMaxTaskLength = kBlockKeys;
/// The gradient keeps the weights of this many strips of queries, to multiply them transposed.
constexpr int kStripsPerBlock = 8;
/// A row of scores has room for a block of keys, and for what loops write past it.
constexpr int kScoreRowSize = kBlockKeys + 16;
/// With fewer multiply-adds than this, a kernel is finished before another thread could start on it.
constexpr double kMinParallelWork = 1 << 18;

Span span_of(Range range) { return {static_cast<int>(range.first), static_cast<int>(range.first) + range.count}; }
/// Returns at most `count` positions of `whole`, starting with `first`.
Span part_of(Span whole, int first, int count) { return {first, first + std::min(count, whole.end - first)}; }

void clear(const Simd& simd, Rows rows, int count) {
  simd.fill(reinterpret_cast<Word*>(rows.data), 0, (count + kMaxTileRows) * rows.stride);
}

/// Computes the output of some queries with an online softmax. For each query it keeps the largest score so far (the
/// peak), and sums that are relative to the peak. It scales them down whenever the peak rises.
class ForwardTask {
 public:
  ForwardTask(const Simd& simd, const Kernel& kernel, int max_queries, BumpAllocator& scratch)
      : simd_(simd),
        sizes_(*kernel.attention),
        head_(simd, kernel, scratch),
        packed_keys_(scratch, simd.microkernel, sizes_.key_size),
        queries_(take_rows(scratch, max_queries, sizes_.key_size)),
        values_(take_rows(scratch, kBlockKeys, sizes_.value_size)),
        weights_(take_rows(scratch, simd.microkernel.rows, kScoreRowSize)),
        outputs_(take_rows(scratch, max_queries, sizes_.value_size)),
        peaks_(scratch.take<float>(max_queries + kChunk)),
        totals_(scratch.take<float>(max_queries)) {}

  void run(const Launch& launch, int64_t head, Span queries) {
    head_.start(launch, head);
    head_.load(queries_, Attention::query, queries);
    clear(simd_, outputs_, queries.count());
    std::fill_n(peaks_, queries.count(), -INFINITY);
    std::fill_n(totals_, queries.count(), 0.0F);

    const Span seen = head_.keys_seen_by(queries, {0, sizes_.keys});
    for (int first = seen.first / kBlockKeys * kBlockKeys; first < seen.end; first += kBlockKeys) {
      const Span block = head_.keys_seen_by(queries, part_of(seen, first, kBlockKeys));
      head_.pack(packed_keys_, Attention::key, block);
      head_.load(values_, Attention::value, block);
      for (int row = 0; row < queries.count(); row += simd_.microkernel.rows) {
        add_strip(part_of(queries, queries.first + row, simd_.microkernel.rows), row, block);
      }
    }

    for (int row = 0; row < queries.count(); ++row) {
      const float total = totals_[row];
      simd_.attention.scale(outputs_[row], sizes_.value_size, total == 0 ? 0 : 1 / total);
      peaks_[row] = total == 0 ? INFINITY : peaks_[row] + std::log(total);
    }
    head_.store(0, outputs_, queries, sizes_.value_size);
    head_.store(1, {peaks_, 1}, queries, 1);
  }

 private:
  /// Adds what a block of keys gives to a strip of queries, which starts at `first_row` of the task's.
  void add_strip(Span strip, int first_row, Span block) {
    const Span seen = head_.keys_seen_by(strip, block);
    if (seen.count() == 0) return;
    const int column = seen.first - block.first;
    head_.dot(weights_, queries_.from(first_row), strip.count(), packed_keys_, {column, column + seen.count()});
    for (int i = 0; i < strip.count(); ++i) {
      const int query = strip.first + i, row = first_row + i;
      const Span keys = head_.keys_seen_by({query, query + 1}, block);
      float* weights = weights_[i] + (keys.first - block.first);
      const float scale = head_.apply_mask(weights, query, keys), old_peak = peaks_[row];
      const float total = simd_.attention.weigh(weights, keys.count(), scale, peaks_[row]);
      head_.apply_dropout(weights, query, keys);
      if (peaks_[row] > old_peak && old_peak > -INFINITY) {
        const float shrink = std::exp(old_peak - peaks_[row]);
        totals_[row] *= shrink;
        simd_.attention.scale(outputs_[row], sizes_.value_size, shrink);
      }
      totals_[row] += total;
    }
    head_.add_product(outputs_.from(first_row), weights_.from(0, column), strip.count(), values_.from(column),
                      seen.count(), sizes_.value_size);
  }

  const Simd& simd_;
  const Attention& sizes_;
  AttentionHead head_;
  Panels packed_keys_;
  Rows queries_, values_, weights_, outputs_;
  float *peaks_, *totals_;
};

/// Computes the gradients of some queries, of some keys and values, or of a whole head.
class GradientTask {
 public:
  /// `max_queries` limits only the queries whose gradients the task computes.
  GradientTask(const Simd& simd, const Kernel& kernel, int max_queries, BumpAllocator& scratch)
      : simd_(simd),
        sizes_(*kernel.attention),
        query_store_(kernel.stores.size() - 1),
        strip_rows_(simd.microkernel.rows),
        block_rows_(kStripsPerBlock * strip_rows_),
        head_(simd, kernel, scratch),
        packed_keys_(scratch, simd.microkernel, sizes_.key_size),
        packed_values_(scratch, simd.microkernel, sizes_.value_size),
        keys_(take_rows(scratch, kBlockKeys, sizes_.key_size)),
        queries_(take_rows(scratch, block_rows_, sizes_.key_size)),
        output_grads_(take_rows(scratch, block_rows_, sizes_.value_size)),
        weights_(take_rows(scratch, block_rows_, kScoreRowSize)),
        score_grads_(take_rows(scratch, block_rows_, kScoreRowSize)),
        key_grads_(take_rows(scratch, kBlockKeys, sizes_.key_size)),
        value_grads_(take_rows(scratch, kBlockKeys, sizes_.value_size)),
        query_grads_(take_rows(scratch, max_queries, sizes_.key_size)) {}

  /// Stores the gradients of `queries` if `for_queries`, and `keys` must then be all keys. Likewise for `for_keys`.
  void run(const Launch& launch, int64_t head, Span queries, Span keys, bool for_queries, bool for_keys) {
    head_.start(launch, head);
    if (for_queries) clear(simd_, query_grads_, queries.count());
    if (!for_keys) keys = head_.keys_seen_by(queries, keys);
    for (int first_key = keys.first; first_key < keys.end; first_key += kBlockKeys) {
      const Span block = part_of(keys, first_key, kBlockKeys);
      head_.pack(packed_keys_, Attention::key, block);
      head_.pack(packed_values_, Attention::value, block);
      if (for_queries) head_.load(keys_, Attention::key, block);
      if (for_keys) {
        clear(simd_, key_grads_, block.count());
        clear(simd_, value_grads_, block.count());
      }
      // Strips start at a multiple of their height, so that they are the same for every division into tasks.
      const Span seeing = head_.queries_that_see(block, queries);
      for (int first = seeing.first / strip_rows_ * strip_rows_; first < seeing.end; first += block_rows_) {
        const Span rows = part_of(queries, first, block_rows_);
        differentiate(rows, block);
        if (for_queries) add_to_queries(rows, block, query_grads_.from(rows.first - queries.first));
        if (for_keys) add_to_keys(rows, block);
      }
      if (for_keys) {
        store_scaled(0, key_grads_, block);
        head_.store(1, value_grads_, block, sizes_.value_size);
      }
    }
    if (for_queries) store_scaled(query_store_, query_grads_, queries);
  }

 private:
  /// Computes the weights and the scores' gradients, for a block of queries and one of keys.
  void differentiate(Span queries, Span block) {
    head_.load(queries_, Attention::query, queries);
    head_.load(output_grads_, Attention::output_grad, queries);
    for (int first_row = 0; first_row < queries.count(); first_row += strip_rows_) {
      const Span strip = part_of(queries, queries.first + first_row, strip_rows_);
      const Span seen = head_.keys_seen_by(strip, block);
      if (seen.count() == 0) continue;
      const Span columns{seen.first - block.first, seen.end - block.first};
      head_.dot(weights_.from(first_row), queries_.from(first_row), strip.count(), packed_keys_, columns);
      head_.dot(score_grads_.from(first_row), output_grads_.from(first_row), strip.count(), packed_values_, columns);
      for (int query = strip.first; query < strip.end; ++query) {
        const Span keys = head_.keys_seen_by({query, query + 1}, block);
        float* weights = weights_[query - queries.first] + (keys.first - block.first);
        float* grads = score_grads_[query - queries.first] + (keys.first - block.first);
        const float scale = head_.apply_mask(weights, query, keys);
        head_.apply_dropout(grads, query, keys);
        simd_.attention.differentiate(weights, grads, keys.count(), scale, head_.statistic(query, 0),
                                      head_.statistic(query, 1));
        head_.apply_dropout(weights, query, keys);
      }
    }
  }

  void add_to_queries(Span queries, Span block, Rows grads) const {
    for (int row = 0; row < queries.count(); row += strip_rows_) {
      const Span strip = part_of(queries, queries.first + row, strip_rows_), seen = head_.keys_seen_by(strip, block);
      if (seen.count() == 0) continue;
      const int column = seen.first - block.first;
      head_.add_product(grads.from(row), score_grads_.from(row, column), strip.count(), keys_.from(column),
                        seen.count(), sizes_.key_size);
    }
  }

  void add_to_keys(Span queries, Span block) const {
    for (int column = 0; column < block.count(); column += strip_rows_) {
      const Span strip = part_of(block, block.first + column, strip_rows_);
      const Span seeing = head_.queries_that_see(strip, queries);
      if (seeing.count() == 0) continue;
      const int row = seeing.first - queries.first;
      head_.add_transposed_product(key_grads_.from(column), score_grads_.from(row, column), strip.count(),
                                   queries_.from(row), seeing.count(), sizes_.key_size);
      head_.add_transposed_product(value_grads_.from(column), weights_.from(row, column), strip.count(),
                                   output_grads_.from(row), seeing.count(), sizes_.value_size);
    }
  }

  /// Stores the gradients of queries or keys, which still lack the factor `scale`.
  void store_scaled(size_t store, Rows grads, Span positions) const {
    simd_.attention.scale(grads.data, positions.count() * grads.stride, head_.scale());
    head_.store(store, grads, positions, sizes_.key_size);
  }

  const Simd& simd_;
  const Attention& sizes_;
  size_t query_store_;
  int strip_rows_, block_rows_;
  AttentionHead head_;
  Panels packed_keys_, packed_values_;
  Rows keys_, queries_, output_grads_, weights_, score_grads_, key_grads_, value_grads_, query_grads_;
};

class CompiledAttention : public CompiledKernel {
 public:
  CompiledAttention(const Simd& simd, Kernel kernel, int threads)
      : simd_(simd),
        kernel_(std::move(kernel)),
        sizes_(*kernel_.attention),
        heads_(int64_t{sizes_.batch} * sizes_.heads),
        threads_(attention_multiply_adds(kernel_) < kMinParallelWork ? 1 : threads),
        queries_(divide(sizes_.queries)),
        keys_(divide(sizes_.keys)) {
    const bool for_keys = sizes_.pass == Attention::Pass::key_value_gradient;
    const bool for_queries = !for_keys || kernel_.stores.size() == 3;
    // A task with a whole head gets all three gradients from five products. Separate tasks for queries and for keys
    // take seven, and copy more, but there are enough of them to keep every thread busy.
    takes_whole_heads_ = for_keys && for_queries && 5 * round_up(heads_, threads_) <= 8 * heads_;
    query_tasks_ = takes_whole_heads_ ? 1 : for_queries ? queries_.blocks : 0;
    key_tasks_ = for_keys && !takes_whole_heads_ ? keys_.blocks : 0;
    max_queries_ = takes_whole_heads_ ? sizes_.queries : static_cast<int>(queries_.block_size);
  }

  ScratchSize scratch() const override {
    BumpAllocator measure(nullptr);
    if (sizes_.pass == Attention::Pass::forward) {
      const ForwardTask task(simd_, kernel_, max_queries_, measure);
    } else {
      const GradientTask task(simd_, kernel_, max_queries_, measure);
    }
    return {measure.used(), 0};
  }

  void run(const Launch& launch) const override {
    const int64_t per_head = query_tasks_ + key_tasks_;
    for_each_task(launch, threads_ > 1, heads_ * per_head, [&](int64_t task, BumpAllocator& scratch) {
      const int64_t head = task / per_head, part = task % per_head;
      const bool for_queries = part < query_tasks_, for_keys = takes_whole_heads_ || !for_queries;
      // In causal attention the last queries and the first keys have the most work, so they start first.
      const Span queries = for_keys ? Span{0, sizes_.queries} : span_of(queries_[query_tasks_ - 1 - part]);
      const Span keys = for_queries ? Span{0, sizes_.keys} : span_of(keys_[part - query_tasks_]);
      if (sizes_.pass == Attention::Pass::forward) {
        ForwardTask(simd_, kernel_, max_queries_, scratch).run(launch, head, queries);
      } else {
        GradientTask(simd_, kernel_, max_queries_, scratch).run(launch, head, queries, keys, for_queries, for_keys);
      }
    });
  }

 private:
  /// Divides a head's queries or keys into whole strips, so that each thread has about four tasks.
  Partition divide(int64_t length) const {
    const int64_t share = length * heads_ / (int64_t{4} * threads_);
    return {length, std::clamp(share, kMinTaskLength, kMaxTaskLength), simd_.microkernel.rows};
  }

  const Simd& simd_;
  Kernel kernel_;
  const Attention& sizes_;
  int64_t heads_;
  int threads_;
  Partition queries_, keys_;
  bool takes_whole_heads_ = false;
  /// The number of tasks for each head. A task with a whole head counts as one for queries.
  int64_t query_tasks_ = 0, key_tasks_ = 0;
  int max_queries_ = 0;
};

}  // namespace

std::unique_ptr<CompiledKernel> compile_attention(const Simd& simd, const Kernel& kernel, int threads) {
  return std::make_unique<CompiledAttention>(simd, kernel, threads);
}

}  // namespace everygrad::cpu
