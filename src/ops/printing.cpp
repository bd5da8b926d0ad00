// Formats tensors as text, in PyTorch's layout.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ostream>

#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;

/// A tensor with more than `kMostElements` shows only `kEdge` entries at each end of each dimension.
constexpr int64_t kMostElements = 1000, kEdge = 3;
constexpr size_t kLineWidth = 80;
constexpr std::string_view kOpening = "tensor(";

/// Formats all values in one notation and at one width.
std::vector<std::string> format_values(const std::vector<double>& values, DType dtype, int precision) {
  double least = INFINITY, most = 0;
  bool whole = true;
  for (const double value : values) {
    if (value == 0 || !std::isfinite(value)) continue;
    least = std::min(least, std::abs(value));
    most = std::max(most, std::abs(value));
    whole = whole && value == std::floor(value);
  }
  const bool floating = is_floating(dtype);
  const bool scientific = floating && (most / least > 1000 || most > 1e8 || least < 1e-4);
  std::vector<std::string> texts;
  size_t width = 0;
  for (const double value : values) {
    char text[80];
    std::snprintf(text, sizeof text, scientific ? "%.*e" : "%.*f", scientific || !whole ? precision : 0, value);
    const char* point = floating && whole && !scientific && std::isfinite(value) ? "." : "";
    texts.push_back(dtype == DType::boolean ? (value != 0 ? "true" : "false")
                    : std::isnan(value)     ? "nan"
                                            : concat(text, point));
    width = std::max(width, texts.back().size());
  }
  for (std::string& text : texts) text.insert(0, width - text.size(), ' ');
  return texts;
}

struct Layout {
  Shape shape;
  bool is_summary;
  std::vector<std::string> texts;
  size_t next = 0;

  /// Formats the next block of `texts`, which spans the dimensions from `dim` on.
  std::string block(size_t dim) {
    if (dim == shape.size()) return texts[next++];
    const size_t indent = kOpening.size() + dim + 1;
    const size_t depth = shape.size() - dim - 1;
    const size_t per_line = depth > 0 ? 1 : std::max<size_t>(1, (kLineWidth - indent + 1) / (texts[0].size() + 2));
    const bool has_gap = is_summary && shape[dim] > 2 * kEdge;
    const std::string line_break = concat(",", std::string(std::max<size_t>(depth, 1), '\n'), std::string(indent, ' '));
    std::string text = "[";
    for (int64_t i = 0; i < (has_gap ? 2 * kEdge + 1 : shape[dim]); ++i) {
      const bool wraps = static_cast<size_t>(i) % per_line == 0;
      if (i > 0) text += wraps ? line_break : ", ";
      if (has_gap && i == kEdge) {
        text += depth > 0 ? "..." : " ...";
      } else {
        text += block(dim + 1);
      }
    }
    return text + "]";
  }
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): a coroutine outlives its caller's arguments.
Future<std::string> format_tensor(Tensor shown, Layout layout, int precision, std::string suffix) {
  layout.texts = format_values(co_await shown.read<double>(), shown.dtype(), precision);
  co_return concat(kOpening, layout.texts.empty() ? "[]" : layout.block(0), suffix, ")");
}

}  // namespace

Future<std::string> Tensor::format(int64_t precision) const {
  const Call call("format");
  check(precision >= 0 && precision <= 30, "precision must be from 0 to 30, not ", precision);
  const bool is_summary = numel() > kMostElements;
  Tensor shown = detach();
  for (int64_t d = 0; is_summary && d < dim(); ++d) {
    if (size(d) > 2 * kEdge) shown = cat({shown.narrow(d, 0, kEdge), shown.narrow(d, -kEdge, kEdge)}, d);
  }
  std::string suffix;
  if (is_summary || (numel() == 0 && dim() != 1)) suffix += concat(", shape=", shape());
  // The dtype is left out where the printed values imply it. With no values, float32 is implied.
  const bool is_default_dtype = dtype() == DType::float32 || dtype() == DType::int32 || dtype() == DType::boolean;
  if (!is_default_dtype || (numel() == 0 && !is_floating(dtype()))) suffix += concat(", dtype=", dtype());
  if (device().kind() != DeviceKind::cpu) suffix += concat(", device=", to_string(device().kind()));
  if (requires_grad()) {
    suffix += is_leaf() ? ", requires_grad=true" : concat(", grad_fn=", variable().edge.function->name);
  }
  return format_tensor(shown, {shape(), is_summary}, static_cast<int>(precision), suffix);
}

std::ostream& operator<<(std::ostream& out, const Tensor& tensor) {
  return out << (tensor.defined() ? tensor.format().get() : "none");
}

}  // namespace everygrad
