// Convolutions and pools, in one to three dimensions. ONNX can pad the two ends of a dimension differently.
#include <algorithm>
#include <cfloat>
#include <cmath>

#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "io/onnx/import/operator.h"

namespace everygrad::io::onnx {
namespace {

/// Where a node's windows lie. Each list has an entry for each spatial dimension.
struct Windows {
  Windows(const Node& n, const IntList& kernel_size) : rank(n[0].dim() - 2), kernel(kernel_size) {
    check(rank >= 1 && rank <= 3 && std::ssize(kernel) == rank && std::ranges::min(kernel) > 0, "the kernel ", kernel,
          " does not fit the input ", n[0].shape());
    const auto list = [&](const char* name, int64_t count, int64_t least) {
      const IntList given = n.has(name) ? n.list(name) : IntList::filled(count, least);
      check(std::ssize(given) == count && std::ranges::min(given) >= least, "its ", name, " cannot be ", given);
      return given;
    };
    const IntList pads = list("pads", 2 * rank, 0);
    stride = list("strides", rank, 1);
    dilation = list("dilations", rank, 1);
    extra = list("output_padding", rank, 0);
    before = pads.slice(0, rank);
    after = pads.slice(rank, 2 * rank);
    mode = n.text("auto_pad", "NOTSET");
  }

  int64_t span(int64_t d) const { return (kernel[d] - 1) * dilation[d] + 1; }
  bool is_same() const { return mode.starts_with("SAME"); }

  void share_padding(int64_t d, int64_t total) {
    total = std::max<int64_t>(total, 0);
    before[d] = mode == "SAME_UPPER" ? total / 2 : total - total / 2;
    after[d] = total - before[d];
  }

  /// Works out `auto_pad` for a convolution or a pool, and `extra`: what `ceil_mode` adds after the padding.
  void fit(const Node& n) {
    for (int64_t d = 0; d < rank; ++d) {
      const int64_t size = n[0].size(2 + d);
      if (is_same()) share_padding(d, (size - 1) / stride[d] * stride[d] + span(d) - size);
      const int64_t room = size + before[d] + after[d] - span(d), missing = (stride[d] - room % stride[d]) % stride[d];
      const bool has_last = n.flag("ceil_mode") && mode == "NOTSET" && room + missing < size + before[d];
      extra[d] = has_last ? missing : 0;
      // A last window that would start in the padding is dropped.
      if (n.flag("ceil_mode") && missing == 0 && room >= size + before[d]) after[d] -= stride[d];
    }
  }

  int64_t rank;
  IntList kernel, stride, dilation, before, after, extra;
  std::string_view mode;
};

Tensor pad_ends(const Tensor& x, const IntList& before, const IntList& after, double value = 0) {
  IntList sides;
  for (size_t d = before.size(); d-- > 0;) {
    sides.push_back(before[d]);
    sides.push_back(after[d]);
  }
  return sides == IntList::filled(sides.size(), 0) ? x : pad(x, sides, "constant", value);
}

IntList sum_of(IntList a, const IntList& b) {
  std::ranges::transform(a, b, a.begin(), std::plus());
  return a;
}

IntList kernel_of(const Tensor& weight) {
  return weight.shape().slice(std::min<int64_t>(weight.dim(), 2), weight.dim());
}

Outputs convolved(const Node& n) {
  Windows w(n, n.layer() != nullptr ? n.list("kernel_shape") : kernel_of(n[1]));
  w.fit(n);
  if (n.layer() != nullptr) {
    const Tensor result = n.layer()->forward(pad_ends(n[0], w.before, w.after));
    return n.has(2) ? result + reshape(n[2], {-1, 1, 1}) : result;
  }
  const bool is_even = w.before == w.after;
  return std::array{conv1d, conv2d, conv3d}[w.rank - 1](
      is_even ? n[0] : pad_ends(n[0], w.before, w.after), n[1], n.optional(2),
      {w.stride, is_even ? w.before : 0, w.dilation, n.integer("group", 1)});
}

Outputs transpose_convolved(const Node& n) {
  Windows w(n, kernel_of(n[1]));
  const Tensor whole = std::array{conv_transpose1d, conv_transpose2d, conv_transpose3d}[w.rank - 1](
      n[0], n[1], {}, {w.stride, 0, 0, n.integer("group", 1), w.dilation});
  const IntList given = n.list("output_shape");
  check(given.empty() || std::ssize(given) >= w.rank, "its output_shape is too short");
  IntList before, after;
  for (int64_t d = 0; d < w.rank; ++d) {
    const int64_t size = whole.size(2 + d) + w.extra[d];
    const int64_t wanted = !given.empty() ? given[given.size() - w.rank + d]
                           : w.is_same()  ? n[0].size(2 + d) * w.stride[d]
                                          : size - w.before[d] - w.after[d];
    if (!given.empty() || w.is_same()) w.share_padding(d, size - wanted);
    before.push_back(-w.before[d]);
    after.push_back(wanted + w.before[d] - whole.size(2 + d));
  }
  const Tensor result = pad_ends(whole, before, after);
  return n.has(2) ? (result + reshape(n[2], line_along(result, 1))).to(result.dtype()) : result;
}

Outputs causally_convolved(const Node& n) {
  const int64_t dilation = n.integer("dilation", 1), history = (n[1].size(2) - 1) * dilation, length = n[0].size(2);
  const Tensor whole = n.has(3) ? cat({n[3], n[0]}, 2) : pad(n[0], {history, 0});
  const Tensor result =
      length == 0 ? n[0] : conv1d(whole, n[1], n.optional(2), {.dilation = dilation, .groups = n[0].size(1)});
  return {n.text("activation", "none") == "none" ? result : silu(result), narrow(whole, 2, length, history)};
}

/// Whether PyTorch's pools take this padding.
bool is_plain(const Windows& w) {
  return w.before == sum_of(w.after, w.extra) && w.extra == IntList::filled(w.rank, 0) &&
         std::ranges::equal(w.before, w.kernel, [](int64_t padding, int64_t size) { return 2 * padding <= size; });
}

Outputs max_pooled(const Node& n) {
  Windows w(n, n.list("kernel_shape"));
  w.fit(n);
  const auto pool = std::array{max_pool1d, max_pool2d, max_pool3d}[w.rank - 1];
  if (is_plain(w) && !n.wants(1)) return pool(n[0], w.kernel, {w.stride, w.before, w.dilation});
  const Tensor x = pad_ends(n[0], w.before, sum_of(w.after, w.extra), is_floating(n[0].dtype()) ? -INFINITY : 0);
  if (!n.wants(1)) return pool(x, w.kernel, {w.stride, 0, w.dilation});
  // An index counts through the whole input. Padding must lose every tie for that.
  const Tensor places =
      pad_ends(reshape_as(arange(n[0].numel(), n.options()), n[0]), w.before, sum_of(w.after, w.extra), -1);
  const Tensor contenders = where(places < 0, -INFINITY, x.to(DType::float32).clamp(-FLT_MAX));
  const Tensor found = std::array{max_pool1d_with_indices, max_pool2d_with_indices,
                                  max_pool3d_with_indices}[w.rank - 1](contenders, w.kernel, {w.stride, 0, w.dilation})
                           .indices;
  const auto at_found = [&](const Tensor& all) {
    return reshape_as(gather(flatten(all, 2), 2, flatten(found, 2)), found);
  };
  return {at_found(x), at_found(places)};
}

/// Sums each window of a tensor that is padded, one dimension after another.
Tensor window_sums(Tensor x, const Windows& w) {
  for (int64_t d = 0; d < w.rank; ++d)
    x = sum(index(unfold(x, 2 + d, w.span(d), w.stride[d]), {kEllipsis, Slice{.step = w.dilation[d]}}), -1);
  return x;
}

Outputs average_pooled(const Node& n) {
  Windows w(n, n.list("kernel_shape"));
  w.fit(n);
  const bool counts_padding = n.flag("count_include_pad");
  if (is_plain(w) && w.dilation.product() == 1)
    return std::array{avg_pool1d, avg_pool2d, avg_pool3d}[w.rank - 1](n[0], w.kernel,
                                                                      {w.stride, w.before, false, counts_padding});
  check(!counts_padding || w.dilation.product() == 1 || w.extra == IntList::filled(w.rank, 0),
        "with count_include_pad, ceil_mode and dilations, ONNX's reference and ONNX Runtime give different results");
  Shape plane = n[0].shape();
  plane[0] = plane[1] = 1;
  const Tensor counted = pad_ends(pad_ends(ones(plane, n.options()), w.before, w.after, counts_padding ? 1 : 0),
                                  IntList::filled(w.rank, 0), w.extra);
  return (window_sums(pad_ends(n[0].to(DType::float32), w.before, sum_of(w.after, w.extra)), w) /
          window_sums(counted, w))
      .to(n[0].dtype());
}

Outputs norm_pooled(const Node& n) {
  Windows w(n, n.list("kernel_shape"));
  w.fit(n);
  const auto p = static_cast<double>(n.integer("p", 2));
  return pow(window_sums(pad_ends(pow(abs(n[0].to(DType::float32)), p), w.before, sum_of(w.after, w.extra)), w), 1 / p)
      .to(n[0].dtype());
}

/// Reduces all spatial dimensions, which become 1.
Tensor pool_globally(const Tensor& x, const std::function<Tensor(const IntList&)>& reduce) {
  IntList dims;
  for (int64_t d = 2; d < x.dim(); ++d) dims.push_back(d);
  check(!dims.empty(), "it needs a spatial dimension, and its input is ", x.shape());
  return reduce(dims);
}

Outputs columns_to_images(const Node& n) {
  const IntList size = n.integers(1), pads = n.has("pads") ? n.list("pads") : IntList::filled(4, 0);
  check(size.size() == 2 && pads.size() == 4, "it is implemented only for images");
  const auto or_ones = [&](const char* name) { return n.has(name) ? n.list(name) : 1; };
  const Tensor whole = fold(n[0], sum_of(size, sum_of(pads.slice(0, 2), pads.slice(2, 4))), n.integers(2),
                            {or_ones("dilations"), 0, or_ones("strides")});
  return pad(whole, {-pads[1], -pads[3], -pads[0], -pads[2]});
}

}  // namespace

#define EVERYGRAD_WINDOWS "auto_pad=NOTSET|VALID|SAME_UPPER|SAME_LOWER dilations kernel_shape pads strides "

std::vector<Operator> window_operators() {
  return {
      {"AveragePool", "x", EVERYGRAD_WINDOWS "ceil_mode count_include_pad", average_pooled},
      {"CausalConvWithState", "xwwx", "dilation activation=none|silu|swish", causally_convolved},
      {"Col2Im", "xhh", "dilations pads strides", columns_to_images},
      {"Conv", "xww", EVERYGRAD_WINDOWS "group", convolved},
      {"ConvTranspose", "xww", EVERYGRAD_WINDOWS "group output_padding output_shape", transpose_convolved},
      {"GlobalAveragePool", "x", "",
       [](const Node& n) -> Outputs {
         return pool_globally(n[0], [&](const IntList& dims) { return mean(n[0], dims, true); });
       }},
      {"GlobalLpPool", "x", "p",
       [](const Node& n) -> Outputs {
         return pool_globally(
             n[0], [&](const IntList& dims) { return norm(n[0], static_cast<double>(n.integer("p", 2)), dims, true); });
       }},
      {"GlobalMaxPool", "x", "",
       [](const Node& n) -> Outputs {
         return pool_globally(n[0], [&](const IntList& dims) { return amax(n[0], dims, true); });
       }},
      {"LpPool", "x", EVERYGRAD_WINDOWS "ceil_mode p", norm_pooled},
      {"MaxPool", "x", EVERYGRAD_WINDOWS "ceil_mode storage_order=0", max_pooled},
  };
}

}  // namespace everygrad::io::onnx
