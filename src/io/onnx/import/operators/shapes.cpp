// Operators that make tensors, or that change only where the elements are.
#include <algorithm>
#include <cmath>

#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "io/onnx/import/operator.h"

namespace everygrad::io::onnx {
namespace {

/// The device's copy is made of numbers, so it needs no upload, and costs nothing if only the host uses it.
Outputs shape_of(const Node& n) {
  const int64_t rank = n[0].dim();
  const auto bound = [&](const char* name, int64_t fallback) {
    const int64_t given = n.integer(name, fallback);
    return std::clamp<int64_t>(given < 0 ? given + rank : given, 0, rank);
  };
  const Shape sizes = n[0].shape().slice(bound("start", 0), std::max(bound("start", 0), bound("end", rank)));
  std::vector<Tensor> parts{zeros(0, n.options(DType::int32))};
  for (const int64_t size : sizes) parts.push_back(full(1, size, n.options(DType::int32)));
  Value value(cat(parts));
  value.known = std::make_shared<Known>(sizes.size(), DType::int32, std::vector<double>(sizes.begin(), sizes.end()));
  return value;
}

Outputs reshaped(const Node& n) {
  IntList shape = n.integers(1);
  for (int64_t d = 0; d < std::ssize(shape) && !n.flag("allowzero"); ++d)
    shape[d] = shape[d] == 0 ? n[0].size(d) : shape[d];
  return reshape(n[0], shape);
}

Outputs flattened(const Node& n) {
  const Shape& shape = n[0].shape();
  const int64_t dim = n.integer("axis", 1) == n[0].dim() ? n[0].dim() : n.axis(n[0], 1);
  return reshape(n[0], {shape.slice(0, dim).product(), shape.slice(dim, shape.size()).product()});
}

Outputs squeezed(const Node& n) {
  const IntList dims = n.list("axes", 1);
  for (const int64_t dim : dims) check(n[0].size(dim) == 1, "dimension ", dim, " of ", n[0].shape(), " is not 1");
  return n.has("axes") || n.has(1) ? squeeze(n[0], dims) : squeeze(n[0]);
}

Outputs unsqueezed(const Node& n) {
  IntList dims = n.list("axes", 1);
  for (int64_t& dim : dims) dim += dim < 0 ? n[0].dim() + std::ssize(dims) : 0;
  std::ranges::sort(dims);
  Tensor x = n[0];
  for (const int64_t dim : dims) x = unsqueeze(x, dim);
  return x;
}

Outputs transposed(const Node& n) {
  IntList order = n.list("perm");
  for (int64_t d = n.has("perm") ? 0 : n[0].dim(); d-- > 0;) order.push_back(d);
  return permute(n[0], order);
}

Outputs pieces(const Node& n) {
  const int64_t dim = n.axis(n[0], 0), size = n[0].size(dim), count = static_cast<int64_t>(n.num_outputs());
  IntList sizes = n.list("split", 1);
  for (int64_t i = 0, each = (size + count - 1) / count; !n.has("split") && !n.has(1) && i < count; ++i)
    sizes.push_back(std::clamp<int64_t>(size - i * each, 0, each));
  return split(n[0], sizes, dim);
}

Outputs sliced(const Node& n) {
  const IntList starts = n.list("starts", 1), ends = n.list("ends", 2), dims = n.list("axes", 3),
                steps = n.list("steps", 4);
  for (const IntList* list : {&ends, &dims, &steps})
    check(list->size() == starts.size() || (list != &ends && list->empty()), "its lists differ in length");
  Tensor x = n[0];
  for (size_t i = 0; i < starts.size(); ++i) {
    const int64_t dim = dims.empty() ? static_cast<int64_t>(i) : dims[i], size = x.size(dim),
                  step = steps.empty() ? 1 : steps[i];
    const auto from_end = [&](int64_t place) { return place < 0 ? place + size : place; };
    // Going backwards is going forwards in the flipped tensor.
    const auto place_of = [&](int64_t place) {
      return std::clamp<int64_t>(step > 0 ? from_end(place) : size - 1 - from_end(place), 0, size);
    };
    const int64_t first =
        step > 0 ? place_of(starts[i]) : std::min(place_of(starts[i]), std::max<int64_t>(size - 1, 0));
    std::vector<Index> entries(dim < 0 ? dim + x.dim() : dim, Slice{});
    entries.emplace_back(Slice{first, place_of(ends[i]), std::min<int64_t>(std::abs(step), INT32_MAX)});
    x = index(step > 0 ? x : flip(x, dim), entries);
  }
  return x;
}

/// Pads one dimension in a mode that copies elements.
Tensor pad_by_copying(const Tensor& x, int64_t dim, int64_t before, int64_t after, std::string_view mode) {
  const int64_t size = x.size(dim), period = mode == "wrap" ? size : std::max<int64_t>(2 * size - 2, 1);
  check(size > 0, "it cannot pad an empty dimension");
  const Tensor places = arange(-before, size + after, 1, {.device = x.device()}), phases = remainder(places, period);
  return index_select(x, dim,
                      mode == "edge" ? clamp(places, 0, size - 1) : where(phases < size, phases, period - phases));
}

Outputs padded(const Node& n) {
  const IntList pads = n.list("pads", 1), dims = n.list("axes", 3);
  const std::string_view mode = n.text("mode", "constant");
  const size_t count = n.has(3) ? dims.size() : n[0].dim();
  check(pads.size() == 2 * count, "it needs ", 2 * count, " pads, not ", pads);
  Tensor x = n[0];
  for (size_t i = 0; i < count; ++i) {
    const int64_t dim = n.has(3) ? dims[i] : static_cast<int64_t>(i), before = pads[i], after = pads[count + i];
    if (before == 0 && after == 0) continue;
    const auto pad_last = [&](int64_t first, int64_t last) {
      return movedim(pad(movedim(x, dim, -1), {first, last}, "constant", n.has(2) ? n.number(2) : n.real("value", 0)),
                     -1, dim);
    };
    x = mode == "constant" ? pad_last(before, after)
                           : pad_by_copying(pad_last(std::min<int64_t>(before, 0), std::min<int64_t>(after, 0)), dim,
                                            std::max<int64_t>(before, 0), std::max<int64_t>(after, 0), mode);
  }
  return x;
}

Outputs centre_cropped(const Node& n) {
  const IntList sizes = n.integers(1), dims = n.list("axes");
  check(sizes.size() == (n.has("axes") ? dims.size() : n[0].shape().size()), "it needs a size for each axis");
  Tensor x = n[0];
  for (size_t i = 0; i < sizes.size(); ++i) {
    const int64_t dim = n.has("axes") ? dims[i] : static_cast<int64_t>(i), missing = sizes[i] - x.size(dim);
    x = movedim(pad(movedim(x, dim, -1), {missing / 2, missing - missing / 2}), -1, dim);
  }
  return x;
}

Outputs range(const Node& n) {
  const double start = n.number(0), step = n.number(2), count = std::max(std::ceil((n.number(1) - start) / step), 0.0);
  check(count <= INT32_MAX, "it has no end");
  const Tensor steps = arange(static_cast<int64_t>(count), n.options());
  if (is_floating(n[0].dtype())) return (steps * step + start).to(n[0].dtype());
  return steps * static_cast<int64_t>(step) + static_cast<int64_t>(start);
}

Outputs filled(const Node& n) {
  const AttributeProto* given = n.find("value");
  if (given == nullptr) return zeros(n.integers(0), n.options());
  check_format(given->tensor != nullptr && given->tensor->shape.product() == 1 && given->tensor->type != kInt8,
               "its value must be one number, and no int8");
  return full(n.integers(0), given->tensor->numbers()[0], n.options(dtype_for(given->tensor->type)));
}

Outputs identity_like(const Node& n) {
  const int64_t offset = n.integer("k", 0);
  return tril(triu(ones_like(n[0], {dtype_in(n, "dtype", n[0].dtype())}), offset), offset);
}

/// "CRD" orders the channels as `pixel_shuffle` does, and "DCR" puts the place in the block first.
Outputs depth_to_space(const Node& n) {
  const int64_t size = n.integer("blocksize");
  return pixel_shuffle(n.text("mode", "DCR") == "DCR" ? channel_shuffle(n[0], size * size) : n[0], size);
}

Outputs space_to_depth(const Node& n) {
  const Tensor blocks = pixel_unshuffle(n[0], n.integer("blocksize"));
  return n.text("mode", "DCR") == "DCR" ? channel_shuffle(blocks, n[0].size(1)) : blocks;
}

int64_t length_in(const Node& n) { return static_cast<int64_t>(n.number(0)); }
TensorOptions window_options(const Node& n) { return n.options(dtype_in(n, "output_datatype", DType::float32)); }

Outputs hamming(const Node& n) {
  // Before opset 29 the two were fixed, at these fractions.
  const bool is_fixed = n.opset() < 29;
  return hamming_window(length_in(n), n.flag("periodic", true), n.real("alpha", is_fixed ? 25.0 / 46 : 0.54),
                        n.real("beta", is_fixed ? 21.0 / 46 : 0.46), window_options(n));
}

}  // namespace

std::vector<Operator> shape_operators() {
  constexpr std::string_view kWindow = "periodic output_datatype=1|10|11|16";
  return {
      {"BlackmanWindow", "h", kWindow,
       [](const Node& n) -> Outputs {
         return blackman_window(length_in(n), n.flag("periodic", true), window_options(n));
       }},
      {"CenterCropPad", "ph", "axes", centre_cropped},
      {"Concat", "p*", "axis", [](const Node& n) -> Outputs { return cat(n.all(), n.integer("axis")); }},
      {"Constant", "", "value value_float value_floats value_int value_ints", nullptr},
      {"ConstantOfShape", "h", "value", filled},
      {"DepthToSpace", "p", "blocksize mode=DCR|CRD", depth_to_space},
      {"Expand", "ph", "",
       [](const Node& n) -> Outputs {
         return broadcast_tensors({n[0], expand(zeros({}, n.options()), n.integers(1))})[0];
       }},
      {"EyeLike", "x", "k dtype=1|2|6|7|9|10|11|16", identity_like},
      {"Flatten", "p", "axis", flattened},
      {"HammingWindow", "h", "alpha beta periodic output_datatype=1|10|11|16", hamming},
      {"HannWindow", "h", kWindow,
       [](const Node& n) -> Outputs { return hann_window(length_in(n), n.flag("periodic", true), window_options(n)); }},
      {"Identity", "p", "", [](const Node& n) -> Outputs { return n.value(0); }},
      {"Pad", "phhh", "mode=constant|reflect|edge|wrap pads value", padded},
      {"Range", "hhh", "stash_type", range},
      {"Reshape", "ph", "allowzero", reshaped},
      {"Shape", "q", "start end", shape_of},
      {"Size", "q", "",
       [](const Node& n) -> Outputs {
         return known_number(static_cast<double>(n[0].numel()), DType::int32, n[0].device());
       }},
      {"Slice", "pBBhB", "starts ends axes", sliced},
      {"SpaceToDepth", "p", "blocksize mode=DCR|CRD", space_to_depth},
      {"Split", "ph", "axis split num_outputs", pieces},
      {"Squeeze", "ph", "axes", squeezed},
      {"Tile", "ph", "", [](const Node& n) -> Outputs { return repeat(n[0], n.integers(1)); }},
      {"Transpose", "p", "perm", transposed},
      {"Trilu", "xh", "upper",
       [](const Node& n) -> Outputs {
         return (n.flag("upper", true) ? triu : tril)(n[0], n.has(1) ? static_cast<int64_t>(n.number(1)) : 0);
       }},
      {"Unsqueeze", "ph", "axes", unsqueezed},
  };
}

}  // namespace everygrad::io::onnx
