// Operators that read or write at indices. A negative index counts from the end.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "everygrad/functional.h"
#include "everygrad/operators.h"
#include "io/onnx/import/operator.h"

namespace everygrad::io::onnx {
namespace {

Tensor wrapped(const Tensor& indices, int64_t size) { return where(indices < 0, indices + size, indices); }

/// Returns `front`, followed by the sizes of `shape` from `first` on.
Shape followed_by(Shape front, const Shape& shape, size_t first) {
  for (const int64_t size : shape.slice(first, shape.size())) front.push_back(size);
  return front;
}

Outputs gathered(const Node& n) {
  const int64_t dim = n.axis(n[0], 0);
  const Shape shape = followed_by(followed_by(n[0].shape().slice(0, dim), n[1].shape(), 0), n[0].shape(), dim + 1);
  if (n.value(1).known != nullptr && n[1].numel() == 1) return reshape(select(n[0], dim, n.integers(1)[0]), shape);
  return reshape(index_select(n[0], dim, wrapped(flatten(n[1]), n[0].size(dim))), shape);
}

Tensor scattered(const Node& n, const Tensor& data, int64_t dim, const Tensor& indices, const Tensor& updates) {
  const std::map<std::string_view, const char*> reductions{
      {"add", "sum"}, {"mul", "prod"}, {"max", "amax"}, {"min", "amin"}};
  const std::string_view reduction = n.text("reduction", "none");
  return reduction == "none" ? scatter(data, dim, indices, updates)
                             : scatter_reduce(data, dim, indices, updates, reductions.at(reduction));
}

Outputs scatter_elements(const Node& n) {
  const int64_t dim = n.axis(n[0], 0);
  return scattered(n, n[0], dim, wrapped(n[1], n[0].size(dim)), n[2]);
}

/// The data as a matrix, and the row that each tuple of indices names. The first `batch_dims` indices are implied.
struct Rows {
  Rows(const Tensor& data, const Tensor& tuples, int64_t batch_dims) : depth(batch_dims + tuples.size(-1)) {
    check(batch_dims >= 0 && batch_dims < tuples.dim() && depth <= data.dim() &&
              tuples.shape().slice(0, batch_dims) == data.shape().slice(0, batch_dims),
          "the indices ", tuples.shape(), " do not fit the data ", data.shape());
    const Shape leading = data.shape().slice(0, depth), places = tuples.shape().slice(0, tuples.dim() - 1);
    matrix = reshape(data, {leading.product(), data.shape().slice(depth, data.dim()).product()});
    const Shape batch = followed_by(places.slice(0, batch_dims), IntList::filled(places.size(), 1), batch_dims);
    numbers = expand(reshape(arange(batch.product(), {.device = data.device()}), batch), places);
    // Looking an index up in a list of its range checks it.
    for (int64_t d = batch_dims; d < depth; ++d)
      numbers = numbers * leading[d] +
                take(arange(leading[d], {.device = data.device()}), select(tuples, -1, d - batch_dims));
  }

  int64_t depth;
  Tensor matrix, numbers;
};

Outputs gather_tuples(const Node& n) {
  const Rows rows(n[0], n[1], n.integer("batch_dims", 0));
  return reshape(index_select(rows.matrix, 0, flatten(rows.numbers)),
                 followed_by(rows.numbers.shape(), n[0].shape(), rows.depth));
}

Outputs scatter_tuples(const Node& n) {
  const Rows rows(n[0], n[1], 0);
  const Tensor updates = reshape(n[2], {rows.numbers.numel(), rows.matrix.size(1)});
  return reshape_as(scattered(n, rows.matrix, 0, expand_as(unsqueeze(flatten(rows.numbers), 1), updates), updates),
                    n[0]);
}

Outputs update_cache(const Node& n) {
  const int64_t dim = n.integer("axis", -2), size = n[0].size(dim);
  const Tensor steps = reshape(arange(n[1].size(dim), n.options()), line_along(n[1], n.axis(n[1], -2), n[1].size(dim)));
  const Tensor places = n.has(2) ? steps + reshape(n[2], line_along(n[1], 0)) : steps;
  return scatter(n[0], dim, expand_as(n.text("mode") == "circular" ? remainder(places, size) : places, n[1]), n[1]);
}

Outputs one_hot_of(const Node& n) {
  const auto depth = static_cast<int64_t>(n.number(1));
  const Tensor given = n[0].to(DType::int32),
               indices = unsqueeze(n.opset() < 11 ? given : wrapped(given, depth), n.integer("axis", -1));
  const Tensor classes = reshape(arange(depth, n.options()), line_along(indices, n.axis(indices, -1), depth));
  return where(indices == classes, n[2][1], n[2][0]);
}

Outputs reversed_sequences(const Node& n) {
  const int64_t time = n.integer("time_axis", 0), size = n[0].size(time);
  const Tensor steps = reshape(arange(size, n.options()), line_along(n[0], time, size)),
               lengths = reshape(n[1], line_along(n[0], n.integer("batch_axis", 1), n[1].numel()));
  return gather(n[0], time, expand_as(where(steps < lengths, lengths - 1 - steps, steps), n[0]));
}

/// Returns the row-major positions of the elements that are not zero.
Tensor nonzero_places(const Node& n, size_t input) {
  std::vector<int32_t> places;
  for (int32_t i = 0; i < std::ssize(n.numbers(input)); ++i) {
    if (n.numbers(input)[i] != 0) places.push_back(i);
  }
  return tensor(places, places.size(), n.options());
}

Outputs nonzero_of(const Node& n) {
  Tensor rest = unsqueeze(nonzero_places(n, 0), 0);
  std::vector<Tensor> rows{narrow(rest, 0, 0, 0)};
  for (int64_t d = n[0].dim(); d-- > 0;) {
    rows.insert(rows.begin(), fmod(rest, std::max<int64_t>(n[0].size(d), 1)));
    rest = div(rest, std::max<int64_t>(n[0].size(d), 1), "trunc");
  }
  return cat(rows);
}

Outputs compressed(const Node& n) {
  return n.has("axis") ? index_select(n[0], n.integer("axis"), nonzero_places(n, 1)) : take(n[0], nonzero_places(n, 1));
}

/// Returns the intersection of two boxes over their union. Each is two corners, or else its centre and its size.
float overlap_of(const double* a, const double* b, bool has_centres) {
  float shared = 1, areas[] = {1, 1};
  for (int axis = 0; axis < 2; ++axis) {
    const auto extent = [&](const double* box) {
      const auto first = static_cast<float>(box[axis]), second = static_cast<float>(box[axis + 2]);
      return has_centres ? std::array{first - second / 2, first + second / 2}
                         : std::array{std::min(first, second), std::max(first, second)};
    };
    const std::array p = extent(a), q = extent(b);
    shared *= std::max(std::min(p[1], q[1]) - std::max(p[0], q[0]), 0.0F);
    areas[0] *= p[1] - p[0];
    areas[1] *= q[1] - q[0];
  }
  return shared > 0 ? shared / (areas[0] + areas[1] - shared) : 0;
}

Outputs suppress_non_maxima(const Node& n) {
  check(n[1].dim() == 3 && n[0].shape() == Shape{n[1].size(0), n[1].size(2), 4}, "the boxes ", n[0].shape(),
        " do not fit the scores ", n[1].shape());
  const int64_t classes = n[1].size(1), count = n[1].size(2);
  const double most = n.has(2) ? n.number(2) : 0, largest_overlap = n.has(3) ? n.number(3) : 0;
  std::vector<int64_t> chosen;
  for (int64_t row = 0; row < n[1].size(0) * classes && count > 0; ++row) {
    const double *scores = &n.numbers(1)[row * count], *boxes = &n.numbers(0)[row / classes * count * 4];
    std::vector<int64_t> order(count), kept;
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](int64_t i) { return !(scores[i] > (n.has(4) ? n.number(4) : -HUGE_VAL)); });
    std::ranges::stable_sort(order, std::greater(), [&](int64_t i) { return scores[i]; });
    for (const int64_t i : order) {
      const auto covers = [&](int64_t other) {
        return overlap_of(boxes + 4 * i, boxes + 4 * other, n.flag("center_point_box")) > largest_overlap;
      };
      if (static_cast<double>(kept.size()) >= most || std::ranges::any_of(kept, covers)) continue;
      kept.push_back(i);
      chosen.insert(chosen.end(), {row / classes, row % classes, i});
    }
  }
  return tensor(chosen, {std::ssize(chosen) / 3, 3}, n.options());
}

}  // namespace

std::vector<Operator> indexing_operators() {
  return {
      {"Compress", "ph", "axis", compressed},
      {"Gather", "px", "axis", gathered},
      {"GatherElements", "px", "axis",
       [](const Node& n) -> Outputs {
         return gather(n[0], n.axis(n[0], 0), wrapped(n[1], n[0].size(n.axis(n[0], 0))));
       }},
      {"GatherND", "px", "batch_dims", gather_tuples},
      {"NonMaxSuppression", "hhBhh", "center_point_box", suppress_non_maxima},
      {"NonZero", "h", "", nonzero_of},
      {"OneHot", "xhx", "axis", one_hot_of},
      {"ReverseSequence", "xx", "batch_axis time_axis", reversed_sequences},
      {"Scatter", "xxx", "axis", scatter_elements},
      {"ScatterElements", "xxx", "axis reduction=none|add|mul|max|min", scatter_elements},
      {"ScatterND", "xxx", "reduction=none|add|mul|max|min", scatter_tuples},
      {"TensorScatter", "xxx", "axis mode=linear|circular", update_cache},
  };
}

}  // namespace everygrad::io::onnx
