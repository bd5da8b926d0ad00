#include "backends/cpu/interpreter.h"

#include <algorithm>

#include "base/integers.h"

namespace everygrad::cpu {
namespace {

using backend::kNone;
using Kind = Action::Kind;

/// The `Runs::starts` of a single run at offset 0.
constexpr int32_t kFromStart = 0;

/// Calls `visit` with the position in the block, the address and the length of each run.
template <class Visit>
void for_each_run(const Runs& runs, int count, Visit visit) {
  const int32_t* start = runs.starts;
  for (int at = 0; at < count; at += runs.length) visit(at, *start++, std::min(runs.length, count - at));
}

/// Calls `visit` with each element's position in the block and its address.
template <class Visit>
void for_each_element(const Runs& runs, int count, Visit visit) {
  const ptrdiff_t step = runs.step;
  for_each_run(runs, count, [&](int at, ptrdiff_t first, int length) {
    for (int i = 0; i < length; ++i) visit(at + i, first + i * step);
  });
}

/// Loads elements one at a time, for addresses that vectors cannot follow. `move` turns an element's position in the
/// block, and its address in `runs`, into its address in the buffer.
template <class Move>
void load_elements(const MemoryAccess& access, const std::byte* data, const Runs& runs, Word* out, int count,
                   Move move) {
  const auto load_with = [&](auto element) {
    for_each_element(runs, count, [=](int i, ptrdiff_t at) { out[i] = std::bit_cast<Word>(element(move(i, at))); });
  };
  const Elements from = elements_of(access.binding, data);
  switch (from.encoding) {
    case Encoding::word: return load_with([=](ptrdiff_t at) { return from.as<Word>()[at]; });
    case Encoding::byte: return load_with([=](ptrdiff_t at) -> Word { return from.as<uint8_t>()[at]; });
    case Encoding::float16: return load_with([=](ptrdiff_t at) -> float { return from.as<Float16>()[at]; });
    case Encoding::bfloat16: return load_with([=](ptrdiff_t at) -> float { return from.as<BFloat16>()[at]; });
    case Encoding::int8:
    case Encoding::nf4:
      return load_with(
          [&](ptrdiff_t at) { return dequantize(access.binding.quantization, data, access.binding.size, at); });
  }
}

/// Narrows [first, last) to the i for which 0 <= position + i * step < limit.
void clip(int64_t position, int64_t step, int64_t limit, int64_t& first, int64_t& last) {
  if (step < 0) return clip(limit - 1 - position, -step, limit, first, last);
  if (position >= limit || (position < 0 && step == 0)) last = 0;
  if (step == 0 || last == 0) return;
  if (position < 0) first = std::max(first, ceil_div(-position, step));
  last = std::min(last, ceil_div(limit - position, step));
}

}  // namespace

Interpreter::Interpreter(const BlockProgram& program, BumpAllocator& scratch)
    : program_(program),
      simd_(program.simd),
      registers_(scratch.take<Word>(program.register_words + kChunk)),
      values_(scratch.take<const Word*>(program.registers.size())),
      loaded_(scratch.take<Loaded>(program.accesses.size())) {}

void Interpreter::start(const Launch& launch, std::span<std::byte* const> buffers, int64_t row_offset) {
  launch_ = &launch;
  buffers_ = buffers;
  row_offset_ = row_offset;
  std::fill_n(loaded_, program_.accesses.size(), Loaded{0, 0});
  for (const auto& [value, param] : program_.constants) {
    Word* chunk = registers_ + program_.registers[value];
    simd_.fill(chunk, launch.params[param], kChunk);
    values_[value] = chunk;
  }
}

void Interpreter::run(int rows, int first, int last) {
  for (const Stage& stage : program_.stages) {
    execute(stage.per_row, rows, row_offset_);
    for (int block = first; block < last && !stage.per_element.empty(); ++block) {
      execute(stage.per_element, rows * program_.along_rows.locate(block, origin), 0);
    }
  }
}

void Interpreter::execute(const std::vector<Action>& actions, int count, int64_t store_offset) {
  for (const Action& action : actions) {
    Word* out = action.result != kNone ? registers_ + program_.registers[action.result] : nullptr;
    const MemoryAccess* access = action.access != kNone ? &program_.accesses[action.access] : nullptr;
    switch (action.kind) {
      case Kind::load:
      case Kind::index: values_[action.result] = read(action, out, count); continue;
      case Kind::accumulate: accumulate(action, count); continue;
      case Kind::store:
        store(*access, position(access->patterns[0]) + store_offset, values_[action.args[0]], count);
        continue;
      case Kind::op:
        if (access != nullptr && count % kChunk == 0) {
          out = reinterpret_cast<Word*>(buffers_[access->buffer]) + position(access->patterns[0]) + store_offset;
        }
        action.op(out,
                  {values_[action.args[0]], values_[action.args[1]], values_[action.args[2]], values_[action.args[3]]},
                  count, action.constants);
        break;
      case Kind::gather: gather(*access, values_[action.args[0]], out, count); break;
      case Kind::broadcast_rows: broadcast_rows(values_[action.args[0]], out, count); break;
      case Kind::init_accumulator: simd_.fill(out, action.identity, count * program_.along_rows.points()); break;
      case Kind::reduce: reduce(action, out, count); break;
    }
    values_[action.result] = out;
  }
}

/// Performs a load or an index action. Returns where its values are: in `out`, or for a contiguous load in the buffer
/// itself.
const Word* Interpreter::read(const Action& action, Word* out, int count) {
  const MemoryAccess& access = program_.accesses[action.access];
  const AccessPattern& pattern = access.patterns[0];
  const int64_t address = position(pattern);
  if (!access.limits.empty() && load_masked(access, address, out, count)) return out;
  if (action.kind == Kind::load && access.encoding == Encoding::word && pattern.is_contiguous() &&
      (!access.written || count % kChunk == 0)) {
    return reinterpret_cast<const Word*>(buffers_[access.buffer]) + address;
  }
  if (access.is_reused) {
    Loaded& loaded = loaded_[action.access];
    if (loaded.address == address && loaded.count >= count) return out;
    loaded = {address, count};
  }
  if (action.kind == Kind::index) {
    simd_.index(out, static_cast<int32_t>(address), pattern.runs(), count);
  } else {
    load(access, address, pattern.runs(), out, count);
  }
  return out;
}

void Interpreter::load(const MemoryAccess& access, int64_t address, const Runs& runs, Word* out, int count) const {
  const std::byte* data = buffers_[access.buffer];
  const auto first = static_cast<ptrdiff_t>(address);
  // Vector loads would read past the end of a run, into memory that another thread may be writing.
  const bool may_read_vectors = !access.written || (runs.length | count) % simd_.lanes == 0;
  if (may_read_vectors && access.encoding == Encoding::word) {
    return simd_.load(out, reinterpret_cast<const Word*>(data) + first, runs, count);
  }
  if (may_read_vectors && (runs.step == 0 || runs.step == 1)) {
    const Elements from = elements_of(access.binding, data);
    if (runs.step == 1) {
      return for_each_run(
          runs, count, [&](int at, int32_t start, int length) { simd_.widen(out + at, from, first + start, length); });
    }
    if (!access.written && runs.length >= simd_.lanes) {
      return for_each_run(runs, count, [&](int at, int32_t start, int length) {
        simd_.widen(out + at, from, first + start, 1);
        simd_.fill(out + at, out[at], length);
      });
    }
  }
  load_elements(access, data, runs, out, count, [=](int, ptrdiff_t at) { return first + at; });
}

/// Loads a block that is partly or wholly out of bounds, with the fill value there. If the whole block is within
/// bounds, it does nothing and returns false.
bool Interpreter::load_masked(const MemoryAccess& access, int64_t address, Word* out, int count) const {
  struct CrossedBound {
    const AccessPattern* pattern;
    int64_t position, limit;
  };
  std::array<CrossedBound, 2 * kMaxRank> crossed;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  size_t crossings = 0;
  const Word fill = launch_->offset(access.fill);
  for (size_t b = 0; b < access.limits.size(); ++b) {
    const AccessPattern& pattern = access.patterns[b + 1];
    const int64_t at = position(pattern), limit = access.limits[b];
    if (at + pattern.high < 0 || at + pattern.low >= limit) {
      simd_.fill(out, fill, count);
      return true;
    }
    if (at + pattern.low < 0 || at + pattern.high >= limit) crossed[crossings++] = {&pattern, at, limit};
  }
  if (crossings == 0) return false;

  const AccessPattern& pattern = access.patterns[0];
  for (int at = 0, run = 0; at < count; at += pattern.length, ++run) {
    const int length = std::min(pattern.length, count - at);
    int64_t first = 0, last = length;
    for (const CrossedBound& bound : std::span(crossed).first(crossings)) {
      clip(bound.position + bound.pattern->starts[run], bound.pattern->step, bound.limit, first, last);
    }
    if (first >= last) first = last = 0;
    const auto before = static_cast<int>(first), inside = static_cast<int>(last - first);
    if (before > 0) simd_.fill(out + at, fill, before);
    if (inside > 0)
      load(access, address + pattern.starts[run] + first * pattern.step, {&kFromStart, inside, pattern.step},
           out + at + before, inside);
    if (last < length) simd_.fill(out + at + last, fill, length - before - inside);
  }
  return true;
}

void Interpreter::gather(const MemoryAccess& access, const Word* indices, Word* out, int count) const {
  const auto stride = static_cast<ptrdiff_t>(access.lookup.stride);
  const auto last = static_cast<int32_t>(access.lookup.limit - 1);
  const auto first = static_cast<ptrdiff_t>(position(access.patterns[0]));
  load_elements(access, buffers_[access.buffer], access.patterns[0].runs(), out, count, [=](int i, ptrdiff_t at) {
    return first + at + std::clamp(static_cast<int32_t>(indices[i]), 0, last) * stride;
  });
}

void Interpreter::store(const MemoryAccess& access, int64_t address, const Word* in, int count) const {
  std::byte* data = buffers_[access.buffer];
  const auto first = static_cast<ptrdiff_t>(address);
  const Runs runs = access.patterns[0].runs();
  if (access.encoding == Encoding::word) {
    if (Word* words = reinterpret_cast<Word*>(data) + first; words != in) simd_.store(words, in, runs, count);
  } else if (runs.step == 1) {
    for_each_run(runs, count, [&](int at, int32_t start, int length) {
      simd_.narrow(data, access.encoding, first + start, in + at, length);
    });
  } else if (access.encoding == Encoding::byte) {
    for_each_element(runs, count, [=](int i, ptrdiff_t at) { data[first + at] = static_cast<std::byte>(in[i]); });
  } else {
    const bool is_float16 = access.encoding == Encoding::float16;
    for_each_element(runs, count, [=](int i, ptrdiff_t at) {
      const auto value = std::bit_cast<float>(in[i]);
      reinterpret_cast<uint16_t*>(data)[first + at] = is_float16 ? Float16(value).bits : BFloat16(value).bits;
    });
  }
}

void Interpreter::broadcast_rows(const Word* in, Word* out, int rows) const {
  const int length = program_.along_rows.points();
  if (!program_.shape.by_columns) return simd_.repeat(out, in, rows, length);
  for (int i = 0; i < length; ++i, out += rows) simd_.load(out, in, {&kFromStart, rows, 1}, rows);
}

void Interpreter::accumulate(const Action& action, int count) const {
  Word* sums = registers_ + program_.registers[action.args[1]];
  const Word* terms = values_[action.args[0]];
  // An op works in whole chunks. In a short block, the rest of the last chunk holds other blocks' sums, so save and
  // restore it.
  const bool is_short = count < program_.rows * program_.along_rows.points() && count % kChunk != 0;
  std::array<Word, kChunk> kept;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  if (is_short) std::copy_n(sums + count, kChunk, kept.begin());
  if (action.args[2] == kNone) {
    action.op(sums, {sums, terms, terms, terms}, count, 0);
  } else {
    action.op(sums, {terms, values_[action.args[2]], sums, sums}, count, 0);
  }
  if (is_short) std::ranges::copy(kept, sums + count);
}

void Interpreter::reduce(const Action& action, Word* out, int rows) const {
  const Word* in = values_[action.args[0]];
  const int length = program_.along_rows.points();
  if (action.args[1] != kNone) return simd_.dot(out, in, values_[action.args[1]], rows, length);
  if (!program_.shape.by_columns) return action.reduce(out, in, rows, length);
  const Word* total = in;
  // Combine the block's lines one by one. After the first step, the running total is in `out`.
  for (int i = 1; i < length; ++i, total = out) action.op(out, {total, in += rows, total, total}, rows, 0);
}

}  // namespace everygrad::cpu
