// Ops that repeat or rotate the input's entries: repeat, tile, roll, and padding.
#include <algorithm>

#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;

int64_t modulo(int64_t value, int64_t size) { return (value % size + size) % size; }

/// Repeats dimension `dim` as a whole or, with `each`, entry by entry. It keeps the memory order.
Tensor repeat_along(const Tensor& input, int64_t dim, int64_t count, bool each) {
  check(count >= 0 && count <= INT32_MAX, "cannot repeat ", count, " times");
  if (count == 1) return input;
  const IntList order = graph::memory_order(value_of(input));
  const Tensor stored = permute(input, order);
  const auto place = static_cast<size_t>(std::ranges::find(order, dim) - order.begin());
  const auto cut = place + (each ? 1 : 0);
  Shape shape = stored.shape();
  const int64_t outer = shape.slice(0, cut).product();
  const int64_t inner = shape.slice(cut, shape.size()).product();
  shape[place] *= count;
  const Tensor repeated = reshape(expand(reshape(stored, {outer, 1, inner}), {outer, count, inner}), shape);
  return movedim(repeated, graph::row_major_order(order.size()), order);
}

/// Pads one dimension with its own entries, in the mode reflect, replicate or circular.
Tensor pad_from_within(Tensor input, int64_t dim, int64_t before, int64_t after, std::string_view mode) {
  if (mode == "circular") {
    input = pad_along(input, dim, std::min<int64_t>(before, 0), std::min<int64_t>(after, 0), 0);
    before = std::max<int64_t>(before, 0);
    after = std::max<int64_t>(after, 0);
  }
  const int64_t size = input.size(dim);
  const int64_t most = mode == "reflect" ? size - 1 : mode == "circular" ? size : INT32_MAX;
  check(size > 0 && std::max(before, after) <= most, "cannot pad dimension ", dim, " of ", input.shape(), " by ",
        before, " and ", after, " in the mode ", mode);
  std::vector<int32_t> sources;
  for (int64_t at = -before; at < size + after; ++at) {
    const int64_t edge = std::clamp<int64_t>(at, 0, size - 1);
    sources.push_back(static_cast<int32_t>(mode == "circular"  ? modulo(at, size)
                                           : mode == "reflect" ? 2 * edge - at
                                                               : edge));
  }
  return select_along(input, dim, sources);
}

}  // namespace

Tensor repeat(const Tensor& input, const IntList& repeats) {
  const Call call("repeat");
  check(std::ssize(repeats) >= input.dim(), repeats, " has fewer entries than ", input.shape(), " has dimensions");
  Shape shape = input.shape();
  while (shape.size() < repeats.size()) shape.insert(0, 1);
  Tensor result = reshape(input, shape);
  for (size_t d = repeats.size(); d-- > 0;) result = repeat_along(result, static_cast<int64_t>(d), repeats[d], false);
  return fresh(result);
}

Tensor tile(const Tensor& input, const IntList& dims) {
  const Call call("tile");
  IntList repeats = dims;
  while (std::ssize(repeats) < input.dim()) repeats.insert(0, 1);
  return repeat(input, repeats);
}

Tensor repeat_interleave(const Tensor& input, int64_t repeats, std::optional<int64_t> dim,
                         std::optional<int64_t> output_size) {
  const Call call("repeat_interleave");
  const Tensor source = dim ? with_dim(input) : flatten(input);
  const int64_t d = wrap_dim(source, dim.value_or(0));
  const Tensor result = repeats == 1 ? clone(source) : fresh(repeat_along(source, d, repeats, true));
  check(!output_size || output_size == result.size(d), "output_size must be ", result.size(d));
  return result;
}

// The source index of each output position is the number of entries whose repeats end at or before that position.
Tensor repeat_interleave(const Tensor& input, const Tensor& repeats, std::optional<int64_t> dim,
                         std::optional<int64_t> output_size) {
  const Call call("repeat_interleave");
  check_same_device({input, repeats});
  check_dtype(repeats, DType::int32, "repeats");
  const Tensor source = dim ? with_dim(input) : flatten(input);
  const int64_t d = wrap_dim(source, dim.value_or(0));
  const int64_t count = source.size(d);
  check(broadcasts_to(repeats.shape(), count), "repeats must be [", count, "], not ", repeats.shape());
  check(output_size >= 0, "with a tensor of repeats it needs output_size, their sum, since no op reads values back");
  const Tensor counts = expand(repeats, count);
  const Tensor ends = clamp(cumsum(counts, 0), 0, *output_size);
  const Tensor endings = index_add(new_zeros(ends, *output_size + 1), 0, ends, ones_like(ends));
  const Tensor is_valid = logical_and(all(ge(counts, 0)), eq(sum(counts), *output_size));
  const Tensor entries = minimum(narrow(cumsum(endings, 0), 0, 0, *output_size), count - 1);
  return index_select(source, d, require(entries, is_valid, "repeats must add up to output_size, with none negative"));
}

Tensor roll(const Tensor& input, const IntList& shifts, const IntList& dims) {
  const Call call("roll");
  check(shifts.size() == std::max<size_t>(dims.size(), 1), "shifts ", shifts, " do not match dims ", dims);
  if (dims.empty()) return fresh(reshape_as(roll(flatten(input), shifts, 0), input));
  Tensor result = clone(input);
  for (size_t i = 0; i < dims.size(); ++i) {
    const int64_t size = input.size(dims[i]);
    const int64_t shift = size == 0 ? 0 : modulo(shifts[i], size);
    if (shift == 0) continue;
    const Tensors parts = split(result, IntList{size - shift, shift}, dims[i]);
    result = cat({parts[1], parts[0]}, dims[i]);
  }
  return result;
}

Tensor pad(const Tensor& input, const IntList& pad, std::string_view mode, Scalar value) {
  const Call call("pad");
  check(pad.size() % 2 == 0 && pad.size() <= 2 * input.shape().size(), pad,
        " is not a list of pairs for the last dimensions of ", input.shape());
  Shape shape = input.shape();
  IntList before = IntList::filled(shape.size(), 0), after = before;
  for (size_t pair = 0, d = shape.size() - 1; pair < pad.size(); pair += 2, --d) {
    before[d] = std::clamp<int64_t>(pad[pair], INT32_MIN, INT32_MAX);
    after[d] = std::clamp<int64_t>(pad[pair + 1], INT32_MIN, INT32_MAX);
    shape[d] += before[d] + after[d];
    check(shape[d] >= 0, pad, " crops more than there is of ", input.shape());
  }
  graph::check_shape(shape);
  if (mode == "constant") return pad_dims(input, before, after, element_of(input.dtype(), value.value()));

  check(mode == "reflect" || mode == "replicate" || mode == "circular",
        R"(mode must be "constant", "reflect", "replicate" or "circular", not ")", mode, "\"");
  check(value.value() == 0, "only the mode constant takes a value");
  Tensor result = clone(input);
  for (int64_t d = 0; d < input.dim(); ++d) {
    if (before[d] != 0 || after[d] != 0) result = pad_from_within(result, d, before[d], after[d], mode);
  }
  return result;
}

}  // namespace everygrad
