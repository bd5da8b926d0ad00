#include "graph/passes.h"

#include <algorithm>
#include <bit>

#include "graph/engine.h"
#include "graph/export_tracer.h"
#include "graph/primitives.h"

namespace everygrad::graph {
namespace {

using enum ScalarOp;

ScalarOp addition(const Value& value) { return is_floating(value.dtype()) ? add : iadd; }

Value pad_along(const Value& value, size_t dim, int64_t before, int64_t after, double fill) {
  IntList befores = IntList::filled(value.rank(), 0);
  IntList afters = befores;
  befores[dim] = before;
  afters[dim] = after;
  return pad(value, befores, afters, fill);
}

/// Moves the entries `distance` places towards the end of `dim`.
Value shift(const Value& value, size_t dim, int64_t distance, double fill) {
  return pad_along(value, dim, distance, -distance, fill);
}

/// Pads each part to the full size, and adds the parts. The padding is -0, since adding it changes no number, not even
/// 0.
Value join(std::span<const Value> parts, size_t dim) {
  int64_t before = 0, after = 0;
  for (const Value& part : parts) after += part.shape[dim];
  Value joined;
  for (const Value& part : parts) {
    after -= part.shape[dim];
    const Value padded = pad_along(part, dim, before, after, -0.0);
    before += part.shape[dim];
    joined = joined.node ? map(addition(part), {joined, padded}) : padded;
  }
  return joined;
}

/// Writes each part to its place in the result. That copies each element once, but takes a kernel for each part.
Value join_by_patches(std::span<const Value> parts, size_t dim) {
  const Value& first = parts[0];
  Shape shape = first.shape;
  for (const Value& part : parts.subspan(1)) shape[dim] += part.shape[dim];
  Value joined = full(first.engine(), shape, first.dtype(), 0, memory_order(first));
  Region region{IntList::filled(shape.size(), 0), {}, IntList::filled(shape.size(), 1)};
  for (const Value& part : parts) {
    region.counts = part.shape;
    joined = patch(joined, region, part);
    region.starts[dim] += part.shape[dim];
  }
  return joined;
}

/// Returns int32 keys that are ordered as the values are.
Value sort_keys(const Value& value) {
  if (!is_floating(value.dtype())) return cast(value, DType::int32);
  const Value bits = map(to_bits, {value});
  const Value magnitude = map(iand, {bits, INT32_MAX});
  const Value number = map(select, {map(ilt, {bits, 0}), map(isub, {0, magnitude}), magnitude});
  constexpr int32_t kInfinityBits = 0x7f800000;
  return map(select, {map(ilt, {kInfinityBits, magnitude}), INT32_MAX, number});
}

/// Rows of keys whose length is a power of two, and the original position of each key.
struct BitonicSort {
  Value keys;
  Value origins;

  /// One compare-and-swap pass over blocks of 2 * `half` entries. Each entry of a block's first half is paired with one
  /// of the second half: its mirror image if `mirrored`, or else the entry `half` places later.
  void exchange(int64_t half, bool mirrored) {
    const Shape rows = keys.shape;
    const Shape blocks{rows.product() / (2 * half), 2, half};
    const auto partner = [&](const Value& own) { return mirrored ? flip(flip(own, 1), 2) : flip(own, 1); };
    const Value key = reshape(keys, blocks);
    const Value origin = reshape(origins, blocks);
    const Value goes_later = map(
        select, {map(ieq, {key, partner(key)}), map(ilt, {partner(origin), origin}), map(ilt, {partner(key), key})});
    const Value stays = map(ieq, {goes_later, iota_along(key.engine(), blocks, 1)});
    keys = reshape(map(select, {stays, key, partner(key)}), rows);
    origins = reshape(map(select, {stays, origin, partner(origin)}), rows);
  }
};

}  // namespace

Value pad(const Value& value, const IntList& before, const IntList& after, double fill) {
  const TraceScope trace_scope(TracedOp::pad, value, before, after, fill);
  Window padded{value};
  for (size_t d = 0; d < value.rank(); ++d) {
    padded.view = narrow(padded.view, d, -before[d], before[d] + value.shape[d] + after[d]);
    padded.bounds.push_back({IntList::filled(value.rank(), 0), -before[d], value.shape[d]});
    padded.bounds.back().weights[d] = 1;
  }
  return trace_scope(window(std::move(padded), fill));
}

Value spread(const Value& value, size_t dim, int64_t step) {
  Shape split = value.shape, wide = value.shape;
  split.insert(dim + 1, 1);
  wide[dim] *= step;
  return reshape(pad_along(reshape(value, split), dim + 1, 0, step - 1, 0), wide);
}

Value concatenate(std::vector<Value> parts, size_t dim) {
  const TraceScope trace_scope(TracedOp::concatenate, dim, parts);
  constexpr size_t kPartsPerPass = 4;
  // A kernel costs a CPU little, so there a part of this many elements repays its own.
  constexpr int64_t kMinPatch = 1024;
  const Engine& engine = parts[0].engine();
  if (parts.size() > kPartsPerPass && parts[0].shape.product() >= kMinPatch && engine.traits().in_place &&
      engine.backend().kind() == DeviceKind::cpu) {
    return trace_scope(join_by_patches(parts, dim));
  }
  while (parts.size() > 1) {
    std::vector<Value> joined;
    for (size_t at = 0; at < parts.size(); at += kPartsPerPass) {
      joined.push_back(join(std::span(parts).subspan(at, std::min(kPartsPerPass, parts.size() - at)), dim));
    }
    parts = std::move(joined);
  }
  return trace_scope(parts[0]);
}

Value running_sum(const Value& value, size_t dim) {
  if (is_half(value.dtype())) return cast(running_sum(cast(value, DType::float32), dim), value.dtype());
  const TraceScope trace_scope(TracedOp::running_sum, value, dim);
  Value sums = value;
  for (int64_t distance = 1; distance < value.shape[dim]; distance *= 2) {
    sums = map(addition(value), {sums, shift(sums, dim, distance, 0)});
  }
  return trace_scope(sums);
}

Value sorting_order(const Value& value, size_t dim, bool descending) {
  const int64_t count = value.shape[dim];
  if (value.shape.product() == 0) return full(value.engine(), value.shape, DType::int32, 0, memory_order(value));
  const TraceScope trace_scope(TracedOp::sorting_order, value, dim, descending);
  const auto length = static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(count)));
  IntList swap = row_major_order(value.rank());
  std::swap(swap[dim], swap.back());

  Value keys = permute(sort_keys(value), swap);
  const Shape shape = keys.shape;
  const Shape rows{shape.product() / count, length};
  if (descending) keys = map(ixor, {keys, -1});
  // At worst the padding ties with the largest key, and its original position then puts it last.
  BitonicSort sorting{pad_along(reshape(keys, {rows[0], count}), 1, 0, length - count, INT32_MAX),
                      iota(value.engine(), rows, {0, 1})};
  for (int64_t sorted = 1; sorted < length; sorted *= 2) {
    for (int64_t half = sorted; half >= 1; half /= 2) sorting.exchange(half, half == sorted);
  }
  return trace_scope(permute(reshape(narrow(sorting.origins, 1, 0, count), shape), swap));
}

ScatterResult scatter_in_passes(ScalarOp op, const Value& updates, const Value& index, int64_t limit) {
  const int64_t count = updates.shape[1];
  const Value targets = expand(index, {index.shape[0], count, index.shape[2]});
  const Value order = sorting_order(targets, 1, false);
  const Value keys = gather(targets, 1, order);

  // A segmented scan: the last entry of each run of equal keys ends up with the total of the run.
  Value sums = gather(updates, 1, expand(order, updates.shape));
  for (int64_t distance = 1; op != ScalarOp::copy && distance < count; distance *= 2) {
    const Value same_run = map(ieq, {keys, shift(keys, 1, distance, -1)});
    sums = map(select, {same_run, map(op, {sums, shift(sums, 1, distance, 0)}), sums});
  }

  // For each entry of the result, search for the last key that is not above it. The gather clamps a probe that is past
  // the end.
  const Shape places{keys.shape[0], limit, keys.shape[2]};
  const Value place = iota_along(updates.engine(), places, 1);
  Value last = full(updates.engine(), places, DType::int32, 0, row_major_order(3));
  for (auto step = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(count))); step >= 1; step /= 2) {
    const Value probe = map(iadd, {last, step});
    last = map(select, {map(ile, {gather(keys, 1, probe), place}), probe, last});
  }
  const Value found = gather(sums, 1, expand(last, {updates.shape[0], limit, updates.shape[2]}));
  return {map(ieq, {gather(keys, 1, last), place}), found};
}

}  // namespace everygrad::graph
