// Writes each traced op as ONNX operators. Many operators do not accept uint8 or bool, so such operands are widened to
// int32, and the results are narrowed again. The same goes for 16-bit floats and float32, which is also how our kernels
// compute them. Only products and rearrangements stay in float16, since those are what a runtime speeds up.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "graph/primitives.h"
#include "graph/windows.h"
#include "io/onnx/writer.h"
#include "io/tensors/stored.h"

namespace everygrad::io::onnx {
namespace {

const char* reduction_name(backend::ScalarOp op) {
  using enum backend::ScalarOp;
  return op == copy ? "none" : op == max || op == imax ? "max" : op == min || op == imin ? "min" : "mul";
}

using graph::ScalarOp;
using graph::TracedOp;

constexpr DType kReal = DType::float32, kInteger = DType::int32, kBool = DType::boolean;

/// Returns the ONNX operator for a scalar op, or null if no single operator matches it.
const char* operator_of(ScalarOp op) {
  using enum ScalarOp;
  switch (op) {
    case neg: return "Neg";
    case abs: return "Abs";
    case floor: return "Floor";
    case sqrt: return "Sqrt";
    case exp: return "Exp";
    case log: return "Log";
    case sin: return "Sin";
    case cos: return "Cos";
    case tanh: return "Tanh";
    case erf: return "Erf";
    case add:
    case iadd: return "Add";
    case sub:
    case isub: return "Sub";
    case mul:
    case imul: return "Mul";
    case div:
    case idiv: return "Div";
    case max:
    case imax: return "Max";
    case min:
    case imin: return "Min";
    case pow: return "Pow";
    case fmod: return "Mod";
    case eq:
    case ieq:
    case ne:
    case ine: return "Equal";
    case lt:
    case ilt: return "Less";
    case le:
    case ile: return "LessOrEqual";
    case iand: return "BitwiseAnd";
    case ior: return "BitwiseOr";
    case ixor: return "BitwiseXor";
    case copy:
    case select:
    case round_float16:
    case round_bfloat16:
    case to_integer:
    case to_real:
    case to_bits:
    case random: break;
  }
  return nullptr;
}

/// Returns how far the last window extends past the end of the input.
int64_t least_end_padding(const graph::Slide& slide) {
  return (slide.windows - 1) * slide.stride + slide.dilation * (slide.kernel - 1) + 1 - slide.size - slide.padding;
}

/// Returns the end padding with which an ONNX operator produces exactly `slide.windows` windows.
int64_t end_padding(const graph::Slide& slide) {
  const int64_t least = least_end_padding(slide);
  return slide.padding >= least && slide.padding < least + slide.stride ? slide.padding : std::max<int64_t>(least, 0);
}

/// Whether a step is written with float16 operands.
bool stays_in_float16(const Entry& entry, const std::vector<Entry>& entries) {
  using enum TracedOp;
  constexpr TracedOp kSteps[] = {matmul, linear, conv,    permute,     narrow,
                                 every,  flip,   reshape, concatenate, index_select};
  if (entry.dtype != DType::float16 || std::ranges::count(kSteps, entry.step) == 0) return false;
  for (const Operand& operand : entry.operands) {
    for (const size_t source : operand.entries) {
      if (is_floating(entries[source].dtype) && entries[source].dtype != DType::float16) return false;
    }
  }
  return true;
}

class StepWriter {
 public:
  StepWriter(Writer& writer, const Entry& entry, const std::vector<Entry>& entries, const std::vector<Name>& names)
      : w_(writer), entry_(entry), entries_(entries), names_(names) {}

  Name write() {
    // An empty result is written as a constant, because ONNX Runtime mishandles zeros in the intermediate shapes.
    if (std::ranges::any_of(entry_.shape, [](const Number& size) { return size.is(0); })) {
      const DType dtype = is_half(entry_.dtype) ? kReal : entry_.dtype;
      return converted(filled(entry_.shape, 0, dtype), dtype, entry_.dtype);
    }
    return converted(write_operators(), dtype_, entry_.dtype);
  }

 private:
  /// Writes the operators, whose result has the dtype `dtype_`.
  Name write_operators() {
    switch (entry_.step) {
      case TracedOp::parts: break;
      case TracedOp::full: return filled(list(0), list(1)[0], dtype_);
      case TracedOp::iota: return w_.cast(iota(list(0), list(1)), onnx_number(kInteger));
      case TracedOp::map: return map();
      case TracedOp::copy: return value(0, dtype_);
      case TracedOp::reduce: return reduce();
      case TracedOp::permute: return w_.node("Transpose", {value(0)}, {{"perm", fixed_list(1)}});
      case TracedOp::expand: return w_.node("Expand", {value(0), w_.integers(list(1))});
      case TracedOp::narrow: return slice(value(0), list(2), {list(2)[0] + list(3)[0]}, list(1), {1});
      case TracedOp::every: return slice(value(0), {0}, {INT32_MAX}, list(1), list(2));
      case TracedOp::flip: return slice(value(0), {-1}, {INT32_MIN}, list(1), {-1});
      case TracedOp::reshape: return reshape(value(0), list(1));
      case TracedOp::diagonal:
        return narrowed(w_.node("Einsum", {wide(0)}, {{"equation", std::string_view("...ii->...i")}}));
      case TracedOp::pad: return narrowed(pad(wide(0), list(1), list(2), list(3)[0]));
      case TracedOp::concatenate: return concatenate();
      case TracedOp::gather: return gather();
      case TracedOp::index_select: return index_select();
      case TracedOp::scatter_add: return scatter(filled(list(3), 0, wide_dtype()), wide(0), "add");
      case TracedOp::scatter_into: return scatter(wide(0), wide(3), reduction_name(op(4)));
      case TracedOp::patch: return patch();
      case TracedOp::running_sum: return w_.node("CumSum", {value(0), w_.scalar(list(1)[0], kInt64)});
      case TracedOp::sorting_order: return sorting_order();
      case TracedOp::unfold: return unfold();
      case TracedOp::fold: return fold();
      case TracedOp::matmul: return w_.node("MatMul", {value(0), value(1)});
      case TracedOp::linear: return linear();
      case TracedOp::conv: return convolution(false);
      case TracedOp::conv_transpose: return convolution(true);
      case TracedOp::max_pool: return w_.node("MaxPool", {value(0)}, window_attributes(slides(1), true));
      case TracedOp::avg_pool: return average_pool();
      case TracedOp::batch_norm: return batch_norm();
      case TracedOp::layer_norm: return layer_norm();
      case TracedOp::softmax: return softmax();
      case TracedOp::log_softmax: return w_.node("LogSoftmax", {value(0)}, {{"axis", fixed(1)}});
      case TracedOp::relu: return w_.node("Relu", {value(0)});
      case TracedOp::sigmoid: return w_.node("Sigmoid", {value(0)});
      case TracedOp::log2: return w_.node("Div", {w_.node("Log", {value(0)}), real(std::numbers::ln2)});
      case TracedOp::recurrence: return recurrence();
      case TracedOp::sign_bit:
        return w_.node("Less", {w_.node("Add", {value(0), w_.node("Reciprocal", {value(0)})}), real(0)});
    }
    refuse(" has no form in ONNX");
  }

  [[noreturn]] void refuse(const char* why) const {
    fail(ErrorKind::invalid_argument, "export_onnx: ", entry_.caller != nullptr ? entry_.caller : "an op", why);
  }

  // Access to the operands.

  const Numbers& list(size_t i) const { return entry_.operands[i].numbers; }
  bool has_value(size_t i) const { return !entry_.operands[i].entries.empty(); }
  const Entry& source(size_t i) const { return entries_[entry_.operands[i].entries[0]]; }
  /// The dtype in which this step computes with values of `dtype`.
  DType computed(DType dtype) const { return is_half(dtype) && !stays_in_float16_ ? kReal : dtype; }
  Name entry_value(size_t entry) const {
    return converted(names_[entry], entries_[entry].dtype, computed(entries_[entry].dtype));
  }
  Name value(size_t i) const { return entry_value(entry_.operands[i].entries[0]); }
  Name real(const Number& number) const { return w_.scalar(number, onnx_number(kReal)); }
  int64_t fixed(size_t i) const { return fixed_list(i)[0]; }
  ScalarOp op(size_t i) const { return static_cast<ScalarOp>(fixed(i)); }
  Attribute epsilon(size_t i) const { return {"epsilon", static_cast<float>(list(i)[0].base())}; }

  IntList fixed_list(size_t i) const {
    IntList integers;
    for (const Number& number : list(i)) {
      if (!number.is_fixed())
        refuse(" has an argument that ONNX cannot make follow the size of the batch, or the length");
      integers.push_back(std::llround(number.base()));
    }
    return integers;
  }

  graph::Slides slides(size_t i) const {
    const IntList n = fixed_list(i);
    return {{{n[0], n[1], n[2], n[3], n[4], n[5]}, {n[6], n[7], n[8], n[9], n[10], n[11]}}};
  }

  Name converted(const Name& name, DType from, DType to) const {
    return from == to ? name : w_.cast(name, onnx_number(to));
  }
  /// Returns operand `i`, a tensor or a number, as `dtype`.
  Name value(size_t i, DType dtype) const {
    return has_value(i) ? converted(value(i), computed(source(i).dtype), dtype)
                        : w_.scalar(list(i)[0], onnx_number(dtype));
  }
  DType wide_dtype() const { return compute_dtype(dtype_); }
  Name wide(size_t i) const { return value(i, wide_dtype()); }
  Name narrowed(const Name& name) const { return converted(name, wide_dtype(), dtype_); }

  // Helpers that several ops share.

  Name filled(const Numbers& shape, const Number& number, DType dtype) const {
    return w_.node("Expand", {w_.scalar(number, onnx_number(dtype)), w_.integers(shape)});
  }

  Name reshape(const Name& name, const Numbers& shape) const {
    return w_.node("Reshape", {name, w_.integers(shape)}, {{"allowzero", int64_t{1}}});
  }

  Name slice(const Name& name, const Numbers& starts, const Numbers& ends, const Numbers& axes,
             const Numbers& steps) const {
    return w_.node("Slice", {name, w_.integers(starts), w_.integers(ends), w_.integers(axes), w_.integers(steps)});
  }

  Name pad(const Name& name, Numbers before, const Numbers& after, const Number& fill) const {
    before.insert(before.end(), after.begin(), after.end());
    return w_.node("Pad", {name, w_.integers(before), w_.scalar(fill, onnx_number(wide_dtype()))});
  }

  Name range(const Name& count) const { return w_.node("Range", {w_.scalar(0, kInt64), count, w_.scalar(1, kInt64)}); }

  /// Returns an int64 tensor whose elements are the weighted sums of their indices.
  Name iota(const Numbers& shape, const Numbers& weights) const {
    Name sum = w_.scalar(0, kInt64);
    for (size_t d = 0; d < shape.size(); ++d) {
      if (shape[d].is(1)) continue;
      Numbers line(shape.size(), 1);
      line[d] = shape[d];
      const Name steps = w_.node("Mul", {range(w_.scalar(shape[d], kInt64)), w_.scalar(weights[d], kInt64)});
      sum = w_.node("Add", {sum, reshape(steps, line)});
    }
    return reshape(sum, shape);
  }

  std::vector<Attribute> window_attributes(const graph::Slides& both, bool dilates) const {
    const auto& [h, w] = both;
    std::vector<Attribute> attributes{{"kernel_shape", IntList{h.kernel, w.kernel}},
                                      {"strides", IntList{h.stride, w.stride}},
                                      {"pads", IntList{h.padding, w.padding, end_padding(h), end_padding(w)}}};
    if (dilates) attributes.emplace_back("dilations", IntList{h.dilation, w.dilation});
    return attributes;
  }

  // The ops.

  Name map() const {
    using enum ScalarOp;
    const ScalarOp scalar_op = op(0);
    if (scalar_op == to_real || scalar_op == to_integer || scalar_op == copy) return value(1, dtype_);
    if (scalar_op == select) return narrowed(w_.node("Where", {value(1, kBool), wide(2), wide(3)}));
    const char* type = operator_of(scalar_op);
    if (type == nullptr) refuse(" has no form in ONNX");
    const DType dtype = backend::dtype_of(backend::operand_type(scalar_op));
    std::vector<Name> operands;
    for (size_t i = 1; i < entry_.operands.size(); ++i) {
      // As in `graph::map`, a number that is compared with 16-bit floats is first rounded to their dtype.
      const bool is_compared = backend::is_comparison(scalar_op) && !has_value(i) && list(i)[0].is_fixed();
      const DType other = is_compared ? source(i == 1 ? 2 : 1).dtype : dtype;
      operands.push_back(is_half(other) ? real(round_to(other, list(i)[0].base())) : value(i, dtype));
    }
    Name result = scalar_op == fmod ? w_.node(type, operands, {{"fmod", int64_t{1}}}) : w_.node(type, operands);
    if (scalar_op == ne || scalar_op == ine) result = w_.node("Not", {result});
    return converted(result, backend::is_comparison(scalar_op) ? kBool : dtype, dtype_);
  }

  Name reduce() const {
    const std::string_view folded = operator_of(op(0));
    const std::string type = concat("Reduce", folded == "Add" ? "Sum" : folded == "Mul" ? "Prod" : folded);
    return narrowed(w_.node(type.c_str(), {wide(1), w_.integers(list(2))}));
  }

  Name concatenate() const {
    std::vector<Name> parts;
    for (const size_t part : entry_.operands[1].entries) parts.push_back(entry_value(part));
    return w_.node("Concat", parts, {{"axis", fixed(0)}});
  }

  /// The gather primitive clamps its indices, and losses rely on that for ignored targets.
  Name gather() const {
    const int type = onnx_number(kInteger);
    const Name index = w_.node("Clip", {value(2), w_.scalar(0, type), w_.scalar(source(0).shape[fixed(1)] + -1, type)});
    return w_.node("GatherElements", {value(0), index}, {{"axis", fixed(1)}});
  }

  Name index_select() const {
    const Name index = value(2, kInteger);
    return w_.node("Gather", {value(0), source(2).shape.empty() ? reshape(index, {1}) : index}, {{"axis", fixed(1)}});
  }

  Name scatter(const Name& base, const Name& updates, std::string_view reduction) const {
    return narrowed(
        w_.node("ScatterElements", {base, value(2), updates}, {{"axis", fixed(1)}, {"reduction", reduction}}));
  }

  /// Slices a tensor of row-major positions in the same way as the target, and scatters the values to those positions.
  Name patch() const {
    const Numbers &starts = list(1), &counts = list(2);
    const IntList steps = fixed_list(3);
    Numbers ends, axes;
    for (size_t d = 0; d < starts.size(); ++d) {
      ends.push_back(starts[d] + counts[d] * static_cast<double>(steps[d]));
      axes.emplace_back(static_cast<double>(d));
    }
    const auto flat = [&](const Name& name) { return w_.node("Reshape", {name, w_.integers({-1})}); };
    const Name positions = reshape(range(w_.node("Size", {value(0)})), entry_.shape);
    const Name region = flat(slice(positions, starts, ends, axes, list(3)));
    return reshape(w_.node("ScatterElements", {flat(value(0)), region, flat(value(4))}), entry_.shape);
  }

  Name sorting_order() const {
    const Name keys = value(0, compute_dtype(source(0).dtype));
    const Name order =
        w_.node("TopK", {keys, w_.integers({entry_.shape[fixed(1)]})}, {{"axis", fixed(1)}, {"largest", fixed(2)}}, 2);
    return w_.cast(order, onnx_number(kInteger));
  }

  Name unfold() const {
    const graph::Slides both = slides(1);
    const auto number = [](int64_t integer) { return Number(static_cast<double>(integer)); };
    Name windows = pad(wide(0), {0, 0, number(both[0].padding), number(both[1].padding)},
                       {0, 0, number(end_padding(both[0])), number(end_padding(both[1]))}, list(2)[0]);
    for (const int64_t d : {1, 0}) {
      const graph::Slide& slide = both[d];
      const Name taps =
          iota({number(slide.windows), number(slide.kernel)}, {number(slide.stride), number(slide.dilation)});
      windows = w_.node("Gather", {windows, taps}, {{"axis", 2 + d}});
    }
    return narrowed(w_.node("Transpose", {windows}, {{"perm", IntList{0, 1, 2, 4, 3, 5}}}));
  }

  Name fold() const {
    const auto [h, w] = slides(1);
    const Numbers& shape = source(0).shape;
    const Name columns = reshape(
        w_.node("Transpose", {value(0)}, {{"perm", IntList{0, 1, 4, 5, 2, 3}}}),
        {shape[0], shape[1] * static_cast<double>(h.kernel * w.kernel), static_cast<double>(h.windows * w.windows)});
    std::vector<Attribute> attributes = window_attributes({h, w}, true);
    attributes.erase(attributes.begin());
    return w_.node("Col2Im",
                   {columns, w_.integers({entry_.shape[2], entry_.shape[3]}), w_.integers({shape[4], shape[5]})},
                   attributes);
  }

  Name linear() const {
    std::vector<Name> operands{value(0), value(1)};
    if (has_value(2)) operands.push_back(value(2));
    if (source(0).shape.size() == 2) return w_.node("Gemm", operands, {{"transB", int64_t{1}}});
    // ONNX Runtime 1.24 crashes as it optimizes a float16 MatMul whose input is transposed, so this takes a Gemm too.
    if (stays_in_float16_ && (!has_value(2) || source(2).shape.size() <= 1)) {
      operands[0] = w_.node("Flatten", {operands[0]}, {{"axis", int64_t{-1}}});
      return reshape(w_.node("Gemm", operands, {{"transB", int64_t{1}}}), entry_.shape);
    }
    const Name product = w_.node("MatMul", {value(0), w_.node("Transpose", {value(1)})});
    return has_value(2) ? w_.node("Add", {product, value(2)}) : product;
  }

  Name convolution(bool is_transposed) const {
    graph::Slides both = slides(3);
    std::vector<Name> operands{value(0), value(1)};
    if (has_value(2)) operands.push_back(value(2));
    // ONNX Runtime mishandles an output padding of one stride or more, so the input is padded with zeros instead.
    IntList extra;
    Numbers zeros{0, 0};
    for (graph::Slide& slide : both) {
      const int64_t beyond = is_transposed ? end_padding(slide) - least_end_padding(slide) : 0;
      const int64_t more = beyond / slide.stride;
      extra.push_back(beyond % slide.stride);
      slide.windows += more;
      zeros.emplace_back(static_cast<double>(more));
    }
    if (!zeros[2].is(0) || !zeros[3].is(0)) operands[0] = pad(operands[0], Numbers(4), zeros, 0);
    std::vector<Attribute> attributes = window_attributes(both, true);
    attributes.emplace_back("group", fixed(4));
    if (is_transposed) attributes.emplace_back("output_padding", extra);
    return w_.node(is_transposed ? "ConvTranspose" : "Conv", operands, attributes);
  }

  Name average_pool() const {
    const graph::Slides both = slides(1);
    const auto is_whole = [](const graph::Slide& slide) { return slide.kernel == slide.size && slide.padding == 0; };
    if (std::ranges::all_of(both, is_whole)) return w_.node("GlobalAveragePool", {value(0)});
    std::vector<Attribute> attributes = window_attributes(both, false);
    attributes.emplace_back("count_include_pad", fixed(2));
    return w_.node("AveragePool", {value(0)}, attributes);
  }

  Name value_or(size_t i, const Numbers& shape, double number) const {
    return has_value(i) ? value(i) : filled(shape, number, kReal);
  }

  Name batch_norm() const {
    const Numbers& channels = source(3).shape;
    return w_.node("BatchNormalization",
                   {value(0), value_or(1, channels, 1), value_or(2, channels, 0), value(3), value(4)}, {epsilon(5)});
  }

  Name layer_norm() const {
    return w_.node("LayerNormalization", {value(0), value_or(1, list(3), 1), value_or(2, list(3), 0)},
                   {{"axis", -static_cast<int64_t>(list(3).size())}, epsilon(4)});
  }

  Name softmax() const {
    Name weights = w_.node("Softmax", {value(0)}, {{"axis", fixed(1)}});
    if (fixed(2) == 0) return weights;
    const Name is_empty = w_.node("Equal", {w_.node("ReduceMax", {value(0), w_.integers(list(1))}), real(-INFINITY)});
    return w_.node("Where", {is_empty, real(0), weights});
  }

  Name recurrence() const {
    const int64_t gates = fixed(1);
    const Number hidden = source(6).shape[1];
    // ONNX orders an LSTM's gates as input, output, forget and candidate, and a GRU's as update, reset and candidate.
    const Numbers order = gates == 4 ? Numbers{0, 3, 1, 2} : gates == 3 ? Numbers{1, 0, 2} : Numbers{0};
    const auto reordered = [&](size_t i) {
      const Name by_gate = reshape(value(i), {static_cast<double>(gates), -1});
      Numbers shape = source(i).shape;
      shape.insert(shape.begin(), 1);
      return reshape(w_.node("Gather", {by_gate, w_.integers(order)}), shape);
    };
    const Name biases = has_value(7) ? w_.node("Concat", {reordered(7), reordered(8)}, {{"axis", int64_t{1}}}) : "";
    std::vector<Name> operands{value(4), reordered(5), reordered(6), biases, ""};
    for (size_t i = 9; i <= 10 && has_value(i); ++i) {
      operands.push_back(w_.node("Unsqueeze", {value(i), w_.integers({0})}));
    }
    std::vector<Attribute> attributes{{"hidden_size", static_cast<int64_t>(hidden.base())},
                                      {"direction", std::string_view(fixed(3) != 0 ? "reverse" : "forward")}};
    if (gates == 3) attributes.emplace_back("linear_before_reset", int64_t{1});
    if (fixed(2) != 0) attributes.emplace_back("activations", std::vector<std::string_view>{"Relu"});
    const char* type = gates == 4 ? "LSTM" : gates == 3 ? "GRU" : "RNN";
    return reshape(w_.node(type, operands, attributes, static_cast<int>(fixed(0)) + 1), entry_.shape);
  }

  Writer& w_;
  const Entry& entry_;
  const std::vector<Entry>& entries_;
  const std::vector<Name>& names_;
  const bool stays_in_float16_ = stays_in_float16(entry_, entries_);
  const DType dtype_ = computed(entry_.dtype);
};

}  // namespace

Name write_step(Writer& writer, const Entry& entry, const std::vector<Entry>& entries, const std::vector<Name>& names) {
  return StepWriter(writer, entry, entries, names).write();
}

}  // namespace everygrad::io::onnx
