// Indexing, as with Python's square brackets. Integers and slices select a region, which is a view. Index tensors then
// select within it. The dimensions that they index are flattened into one, so that together they form one list of rows.
#include <algorithm>
#include <charconv>

#include "base/integers.h"
#include "graph/passes.h"
#include "ops/autocast.h"
#include "ops/common.h"

namespace everygrad {
namespace {

using namespace ops;
using graph::Region;

/// Keeps the first entry along `dim`, and each `step`th after it.
Tensor every(const Tensor& input, int64_t dim, int64_t step) {
  const auto replay = [](const Tensor& base, const IntList& given) { return every(base, given[0], given[1]); };
  return view_op(input, graph::every(value_of(input), dim, step), replay, {dim, step}, [=](const Context& outer) {
    const Tensor spread = record(wrap(graph::spread(value_of(outer.grad), dim, step)), {outer.grad}, {},
                                 [=](const Context& c) { return Tensors{every(c.grad, dim, step)}; });
    return narrow(spread, dim, 0, outer.shape(0)[dim]);
  });
}

Tensor take_region(Tensor input, const Region& region) {
  for (int64_t d = 0; d < input.dim(); ++d) {
    const int64_t span = std::max<int64_t>((region.counts[d] - 1) * region.steps[d] + 1, 0);
    if (span != input.size(d)) input = narrow_unchecked(input, d, region.starts[d], span);
    if (region.steps[d] > 1) input = every(input, d, region.steps[d]);
  }
  return input;
}

std::optional<int64_t> parse_bound(std::string_view text, std::string_view whole) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  if (text.empty()) return {};
  int64_t bound = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), bound);
  check(error == std::errc() && end == text.data() + text.size(), "index: \"", whole, "\" is not a slice");
  return bound;
}

/// A parsed list of indices.
class Subscript {
 public:
  Subscript(const Tensor& input, const std::vector<Index>& indices) : input_(input) {
    int64_t spare = input.dim(), ellipses = 0;
    for (const Index& index : indices) {
      ellipses += std::holds_alternative<Ellipsis>(index.entry()) ? 1 : 0;
      spare -= width(index.entry());
    }
    check(spare >= 0, "too many indices for the shape ", input.shape());
    check(ellipses <= 1, "there can be only one ellipsis");
    spare_ = spare;
    for (const Index& index : indices) std::visit([this](const auto& entry) { add(entry); }, index.entry());
    add(kEllipsis);
    graph::check_shape(shape_);
  }

  Tensor read() const {
    check(!mask_.defined(), "what a mask selects has a shape that depends on its values: use masked_select or nonzero");
    if (lists_.empty()) return copy_if_base_is_assigned(view());
    const Rows rows = as_rows();
    const Tensor chosen = take_along(rows.table, 1, rows.spread_index());
    return fresh(reshape(chosen, rows.chosen_shape));
  }

  Tensor write(const Tensor& values, bool accumulate) const {
    Tensor changed;
    if (mask_.defined()) {
      changed = write_masked(values, accumulate);
    } else if (!lists_.empty()) {
      changed = write_rows(values, accumulate);
    } else {
      changed = accumulate ? view() + fitted(values, shape_) : fitted(values, shape_);
    }
    return put_region(input_, region_, reshape(changed, region_.counts));
  }

 private:
  /// The view reshaped to [outer, the indexed dimensions, inner], and the rows that the index tensors select.
  struct Rows {
    Tensor table, index;
    /// The view's shape after the indexed dimensions are moved together, and their new positions.
    Shape moved_shape;
    IntList places;
    Shape chosen_shape;

    Shape updates_shape() const { return {table.size(0), index.numel(), table.size(2)}; }
    Tensor spread_index() const { return expand(reshape(index, {1, index.numel(), 1}), updates_shape()); }
  };

  /// How many of the input's dimensions an entry stands for.
  static int64_t width(const Index::Entry& entry) {
    const Tensor* tensor = std::get_if<Tensor>(&entry);
    if (tensor != nullptr && tensor->dtype() == DType::boolean) return tensor->dim();
    return std::holds_alternative<Ellipsis>(entry) || std::holds_alternative<NewAxis>(entry) ? 0 : 1;
  }

  static Tensor fitted(Tensor values, const Shape& shape) {
    while (values.shape().size() > shape.size() && values.size(0) == 1) values = squeeze(values, 0);
    check(broadcasts_to(values.shape(), shape), "the values ", values.shape(), " do not broadcast to ", shape);
    return expand(values, shape);
  }

  int64_t next_size() const { return input_.shape()[region_.counts.size()]; }

  void add_to_region(int64_t start, int64_t count, int64_t step) {
    region_.starts.push_back(start);
    region_.counts.push_back(count);
    region_.steps.push_back(count > 1 ? step : 1);
  }

  void add(int64_t position) {
    const int64_t size = next_size();
    check(position >= -size && position < size, "index ", position, " is out of range for dimension ",
          region_.counts.size(), " of ", input_.shape());
    add_to_region(position < 0 ? position + size : position, 1, 1);
  }

  void add(const Slice& slice) {
    check(slice.step > 0, "a slice's step must be positive, not ", slice.step, "; flip reverses");
    const int64_t size = next_size();
    const int64_t step = std::min<int64_t>(slice.step, INT32_MAX);
    const auto place = [&](int64_t bound) { return std::clamp<int64_t>(bound < 0 ? bound + size : bound, 0, size); };
    const int64_t start = place(slice.start.value_or(0));
    const int64_t stop = std::max(start, place(slice.stop.value_or(size)));
    add_to_region(start, ceil_div(stop - start, step), step);
    shape_.push_back(region_.counts.back());
  }

  void add(Ellipsis /*ellipsis*/) {
    for (; spare_ > 0; --spare_) add(Slice{});
  }

  void add(NewAxis /*new_axis*/) { shape_.push_back(1); }

  void add(const std::vector<int64_t>& positions) {
    add(tensor(positions, std::ssize(positions), {.device = input_.device()}));
  }

  void add(const Tensor& index) {
    check_same_device({input_, index});
    const auto place = static_cast<int64_t>(shape_.size());
    if (index.dtype() != DType::boolean) {
      check_dtype(index, DType::int32, "an index");
      lists_.push_back(wrapped_index(index, next_size()));
      indexed_.push_back(place);
      add(Slice{});
    } else {
      for (int64_t d = 0; d < index.dim(); ++d) add(Slice{});
      check(shape_.slice(place, shape_.size()) == index.shape(), "the mask ", index.shape(), " does not fit ",
            input_.shape());
      masks_ += 1;
      mask_ = index;
      mask_place_ = place;
    }
    check(masks_ == 0 || masks_ + lists_.size() == 1, "a mask cannot stand beside another tensor; use nonzero");
  }

  Tensor view() const { return reshape(take_region(input_, region_), shape_); }

  // As in NumPy, the shape of the index tensors replaces the indexed dimensions if those are adjacent, and otherwise
  // comes first.
  Rows as_rows() const {
    const auto count = static_cast<int64_t>(indexed_.size());
    const int64_t first = indexed_.back() - indexed_[0] + 1 == count ? indexed_[0] : 0;
    Rows rows{.index = lists_[0]};
    for (int64_t k = 0; k < count; ++k) {
      rows.places.push_back(first + k);
      if (k > 0) rows.index = rows.index * shape_[indexed_[k]] + lists_[k];
    }
    const Tensor moved = movedim(view(), indexed_, rows.places);
    rows.moved_shape = moved.shape();
    const Shape& shape = rows.moved_shape;
    const Shape outer = shape.slice(0, first);
    const Shape inner = shape.slice(first + count, shape.size());
    rows.table = reshape(moved, {outer.product(), shape.slice(first, first + count).product(), inner.product()});
    for (const Shape* part : {&outer, &rows.index.shape(), &inner}) {
      for (const int64_t size : *part) rows.chosen_shape.push_back(size);
    }
    return rows;
  }

  Tensor write_rows(const Tensor& values, bool accumulate) const {
    const Rows rows = as_rows();
    const Tensor updates = reshape(fitted(values, rows.chosen_shape), rows.updates_shape());
    const Tensor table = accumulate ? index_add(rows.table, 1, flatten(rows.index), updates)
                                    : replace_along(rows.table, 1, rows.spread_index(), updates);
    return movedim(reshape(table, rows.moved_shape), rows.places, indexed_);
  }

  // A mask selects a number of elements that the host does not know, so the values must be the same for all of them.
  Tensor write_masked(const Tensor& values, bool accumulate) const {
    Shape one_each = shape_;
    Shape placed_mask = IntList::filled(shape_.size(), 1);
    Shape chosen = shape_;
    for (int64_t d = 0; d < mask_.dim(); ++d) {
      placed_mask[mask_place_ + d] = shape_[mask_place_ + d];
      one_each[mask_place_ + d] = 1;
      chosen.erase(mask_place_);
    }
    chosen.insert(mask_place_, 1);
    const Tensor old = view();
    const Tensor given = reshape(fitted(values, chosen), one_each);
    return where(reshape(mask_, placed_mask), accumulate ? old + given : given, old);
  }

  const Tensor& input_;
  /// How many dimensions the ellipsis has yet to cover.
  int64_t spare_ = 0;
  Region region_;
  /// The region's shape, without the dimensions that an integer selects, and with the new axes.
  Shape shape_;
  /// The index tensors, and the dimension of `shape_` that each indexes.
  Tensors lists_;
  IntList indexed_;
  Tensor mask_;
  int64_t mask_place_ = 0;
  size_t masks_ = 0;
};

}  // namespace

Index::Index(std::string_view text) : entry_(kEllipsis) {
  if (text == "...") return;
  const size_t first = text.find(':');
  check(first != text.npos, "index: \"", text, "\" is neither a slice nor an ellipsis");
  const size_t second = std::min(text.find(':', first + 1), text.size());
  entry_ =
      Slice{parse_bound(text.substr(0, first), text), parse_bound(text.substr(first + 1, second - first - 1), text),
            parse_bound(text.substr(std::min(second + 1, text.size())), text).value_or(1)};
}

// The gradient of the values is copied out first, so that the rest of it can be patched in place.
Tensor ops::put_region(const Tensor& input, const Region& region, const Tensor& values) {
  const Tensor result = wrap(graph::patch(value_of(input), region, value_of(values)));
  return record(result, {input, values}, {}, [region](const Context& c) {
    const Tensor of_values = c.needs(1) ? clone(take_region(c.grad, region)) : Tensor();
    return Tensors{c.needs(0) ? put_region(c.grad, region, expand(new_zeros(c.grad, {}), region.counts)) : Tensor(),
                   of_values};
  });
}

Tensor index(const Tensor& input, const std::vector<Index>& indices) {
  const Call call("index");
  return Subscript(input, indices).read();
}

Tensor index_put(const Tensor& input, const std::vector<Index>& indices, const Operand& values, bool accumulate) {
  const AutocastCall call("index_put", {input, values.tensor()});
  if (call.is_active()) return index_put(call(input), indices, values, accumulate);
  const Tensor given = values.scalar() ? new_full(input, {}, *values.scalar()) : type_as(values.tensor(), input);
  Tensor result = Subscript(input, indices).write(given, accumulate);
  value_of(result).node->was_assigned = true;
  return result;
}

// The result is const, so that `x[0] = y`, which would only rebind a temporary, does not compile.
const Tensor Tensor::operator[](const Index& index) const { return everygrad::index(*this, {index}); }

}  // namespace everygrad
