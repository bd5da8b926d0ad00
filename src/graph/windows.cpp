#include "graph/windows.h"

#include <algorithm>
#include <numeric>

#include "base/integers.h"
#include "graph/passes.h"
#include "graph/primitives.h"

namespace everygrad::graph {
namespace {

/// One dimension of a window's space, and how far one step along it moves along a dimension of the source.
struct Term {
  size_t dim;
  int64_t weight = 1;
};

/// An index along one dimension of the source: `start` plus the sum of the terms.
struct Coordinate {
  std::vector<Term> terms;
  int64_t start = 0;
};

/// Returns the window over `space` that reads `source` at the given coordinates. Its bounds are the source's shape.
Window index(const Value& source, const Shape& space, const std::vector<Coordinate>& coordinates) {
  Window window{{source.node, space, IntList::filled(space.size(), 0), source.offset}};
  for (size_t d = 0; d < coordinates.size(); ++d) {
    Bound bound{IntList::filled(space.size(), 0), coordinates[d].start, source.shape[d]};
    window.view.offset += bound.offset * source.strides[d];
    for (const auto& [dim, weight] : coordinates[d].terms) {
      bound.weights[dim] = weight;
      window.view.strides[dim] += weight * source.strides[d];
    }
    window.bounds.push_back(bound);
  }
  return window;
}

Coordinate along(size_t dim) { return {{{dim}}}; }
/// A channel, from its group and its number within the group.
Coordinate channel(size_t group, int64_t per_group, size_t member) { return {{{group, per_group}, {member}}}; }
Coordinate pixel(const Slide& slide, size_t window, size_t tap) {
  return {{{window, slide.stride}, {tap, slide.dilation}}, -slide.padding};
}

/// Gemm packs runs of adjacent elements, so the channels must be adjacent.
Value channels_last(const Value& images) {
  return images.shape[1] == 1 || images.strides[1] == 1 ? images : dense(images, {0, 2, 3, 1});
}

/// With few channels, a Gemm would spend its time on bounds checks and short runs. So such images are copied with their
/// padding as real zeros.
std::pair<Value, Slides> pad_if_few_channels(const Value& images, Slides slides, int64_t groups) {
  constexpr int64_t kFewChannels = 4;
  const auto is_margin = [](const Slide& slide) { return slide.padding <= std::min(slide.kernel, slide.size); };
  if (groups > 1 || images.shape[1] > kFewChannels || !std::ranges::all_of(slides, is_margin))
    return {channels_last(images), slides};
  IntList before{0, 0, 0, 0}, after = before;
  for (size_t d = 0; d < slides.size(); ++d) {
    auto& [size, windows, kernel, stride, padding, dilation] = slides[d];
    after[2 + d] = std::max<int64_t>(0, (windows - 1) * stride + (kernel - 1) * dilation + 1 - padding - size);
    before[2 + d] = padding;
    padding = 0;
  }
  return {channels_last(pad(images, before, after, 0)), slides};
}

Value from_channels_last(const Value& value, const Shape& nhwc) { return permute(reshape(value, nhwc), {0, 3, 1, 2}); }

/// The taps that reach the pixels q * stride + phase. For each j below `count`, they are tap `first + j * step` of
/// window `q + window - j * back`.
struct Taps {
  Taps(const Slide& slide, int64_t phase) {
    const int64_t common = std::gcd(slide.stride, slide.dilation);
    step = slide.stride / common;
    back = slide.dilation / common;
    while (first < slide.kernel && (phase + slide.padding - first * slide.dilation) % slide.stride != 0) ++first;
    count = ceil_div(slide.kernel - first, step);
    window = (phase + slide.padding - first * slide.dilation) / slide.stride;
  }
  int64_t first = 0, step, count, window, back;
};

}  // namespace

Value unfold(const Value& images, const Slides& slides, double fill) {
  enum : uint8_t { n, c, oh, ow, kh, kw };
  const auto& [h, w] = slides;
  const Shape space{images.shape[0], images.shape[1], h.windows, w.windows, h.kernel, w.kernel};
  return window(index(images, space, {along(n), along(c), pixel(h, oh, kh), pixel(w, ow, kw)}), fill);
}

// The padded pixel q * stride + r gets tap r + j * stride of window q - j, for each j.
Value fold(const Value& windows, const Slides& slides, bool channels_last) {
  enum : uint8_t { n, c, qh, rh, qw, rw, jh, jw };
  const auto& [h, w] = slides;
  const Value taps = spread(spread(windows, 4, h.dilation), 5, w.dilation);
  const Shape space{taps.shape[0],
                    taps.shape[1],
                    ceil_div(h.size + h.padding, h.stride),
                    h.stride,
                    ceil_div(w.size + w.padding, w.stride),
                    w.stride,
                    ceil_div(taps.shape[4], h.stride),
                    ceil_div(taps.shape[5], w.stride)};
  const Value shares = window(index(taps, space,
                                    {along(n),
                                     along(c),
                                     {{{qh}, {jh, -1}}},
                                     {{{qw}, {jw, -1}}},
                                     {{{rh}, {jh, h.stride}}},
                                     {{{rw}, {jw, w.stride}}}}),
                              0);
  const IntList order = channels_last ? IntList{n, qh, rh, qw, rw, jh, jw, c} : row_major_order(space.size());
  const Value sums = dense(reduce(ScalarOp::add, dense(shares, order), {jh, jw}), order);
  const Value padded = reshape(sums, {space[n], space[c], space[qh] * h.stride, space[qw] * w.stride});
  return narrow(narrow(padded, 2, h.padding, h.size), 3, w.padding, w.size);
}

Value convolve(const Value& images, const Value& filters, const Slides& slides, int64_t groups) {
  const auto [source, over_source] = pad_if_few_channels(images, slides, groups);
  enum : uint8_t { n, oh, ow, g, o, kh, kw, c };
  using enum Role;
  constexpr std::array kRoles{row, row, row, kept, column, reduced, reduced, reduced};
  const auto& [h, w] = over_source;
  const Shape space{images.shape[0],           h.windows, w.windows, groups,
                    filters.shape[0] / groups, h.kernel,  w.kernel,  filters.shape[1]};
  const Value result =
      contract(index(source, space, {along(n), channel(g, space[c], c), pixel(h, oh, kh), pixel(w, ow, kw)}),
               index(channels_last(filters), space, {channel(g, space[o], o), along(c), along(kh), along(kw)}), kRoles);
  return from_channels_last(result, {space[n], h.windows, w.windows, filters.shape[0]});
}

// With a stride, each pixel is reached by only some of the taps. A pixel's phase is its position modulo the stride.
// Pixels of one phase share their taps, so each phase is a small convolution of its own, and no zeros are multiplied.
Value convolve_image_gradient(const Value& gradient, const Value& filters, const Slides& slides, int64_t groups) {
  enum : uint8_t { n, qh, qw, g, c, jh, jw, o };
  using enum Role;
  constexpr std::array kRoles{row, row, row, kept, column, reduced, reduced, reduced};
  const auto& [h, w] = slides;
  const Value outputs = channels_last(gradient);
  const Value weights = channels_last(filters);
  const int64_t batch = gradient.shape[0];
  const int64_t channels = groups * filters.shape[1];
  const int64_t rows = ceil_div(h.size, h.stride);
  const int64_t columns = ceil_div(w.size, w.stride);
  const Shape phase_shape{1, batch, rows, columns, channels};

  std::vector<Value> phases;
  for (int64_t phase = 0; phase < h.stride * w.stride; ++phase) {
    const Taps y(h, phase / w.stride), x(w, phase % w.stride);
    if (y.count == 0 || x.count == 0) {
      phases.push_back(expand(full(gradient.engine(), {}, gradient.dtype(), 0, {}), phase_shape));
      continue;
    }
    const Shape space{batch, rows, columns, groups, filters.shape[1], y.count, x.count, filters.shape[0] / groups};
    const Coordinate output = channel(g, space[o], o);
    const Window left =
        index(outputs, space, {along(n), output, {{{qh}, {jh, -y.back}}, y.window}, {{{qw}, {jw, -x.back}}, x.window}});
    const Window right =
        index(weights, space, {output, along(c), {{{jh, y.step}}, y.first}, {{{jw, x.step}}, x.first}});
    phases.push_back(reshape(contract(left, right, kRoles), phase_shape));
  }
  const Value by_phase =
      reshape(concatenate(std::move(phases), 0), {h.stride, w.stride, batch, rows, columns, channels});
  const Value images =
      from_channels_last(permute(by_phase, {2, 3, 0, 4, 1, 5}), {batch, rows * h.stride, columns * w.stride, channels});
  return narrow(narrow(images, 2, 0, h.size), 3, 0, w.size);
}

Value convolve_filter_gradient(const Value& images, const Value& gradient, const Slides& slides, int64_t groups) {
  const auto [source, over_source] = pad_if_few_channels(images, slides, groups);
  enum : uint8_t { g, o, kh, kw, c, n, oh, ow };
  using enum Role;
  constexpr std::array kRoles{kept, row, column, column, column, reduced, reduced, reduced};
  const auto& [h, w] = over_source;
  const Shape space{
      groups,   gradient.shape[1] / groups, h.kernel, w.kernel, images.shape[1] / groups, images.shape[0], h.windows,
      w.windows};
  const Value result =
      contract(index(channels_last(gradient), space, {along(n), channel(g, space[o], o), along(oh), along(ow)}),
               index(source, space, {along(n), channel(g, space[c], c), pixel(h, oh, kh), pixel(w, ow, kw)}), kRoles);
  return from_channels_last(result, {gradient.shape[1], h.kernel, w.kernel, space[c]});
}

}  // namespace everygrad::graph
