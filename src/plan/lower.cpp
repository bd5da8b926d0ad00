#include "plan/lower.h"

#include <algorithm>
#include <span>

#include "backends/attention_sizes.h"
#include "backends/axes.h"
#include "plan/space.h"

namespace everygrad::plan {
namespace {

using namespace backend;
using Kind = Instruction::Kind;

/// Returns the instruction that reads operand `i`.
Instruction operand(const Trace& trace, const Entry& entry, int i) {
  const Operation& operation = *entry.operation;
  const int input = entry.inputs[i];
  if (input == kNone) {
    const bool either = operation.op == ScalarOp::copy || operation.op == ScalarOp::select;
    const Type type = either ? type_of(entry.dtype) : operand_type(operation.op);
    return {.kind = Kind::param, .type = type, .param = entry.first_param + i};
  }
  Instruction load{.kind = Kind::load,
                   .type = type_of(trace.entries[input].dtype),
                   .buffer = input,
                   .address = {operation.operands[i].strides, operation.has_offset(i) ? entry.first_param + i : kNone}};
  int param = entry.first_param + operation.arity();
  for (const OperandBound& bound : operation.bounds) {
    if (bound.operand == i) load.bounds.push_back({{bound.position.strides, param}, bound.limit});
    ++param;
  }
  return load;
}

/// Appends the rounding of `value` to `dtype`, if that is a 16-bit float, and returns the result.
int append_rounding(Kernel& kernel, int value, DType dtype) {
  if (!is_half(dtype)) return value;
  const ScalarOp op = dtype == DType::float16 ? ScalarOp::round_float16 : ScalarOp::round_bfloat16;
  return append(kernel, {Kind::scalar, Type::real, op, {value, kNone, kNone}});
}

/// Whether an operation only picks among elements that its dtype already holds, so that its result needs no rounding.
bool is_exact(const Trace& trace, const Entry& entry) {
  const Operation& operation = *entry.operation;
  if (operation.primitive == Primitive::contract || !picks_an_operand(operation.op)) return false;
  return std::ranges::all_of(std::span(entry.inputs.begin(), operation.operands.size()), [&](int input) {
    if (input == kNone) return true;
    const Entry& array = trace.entries[input];
    return !is_floating(array.dtype) || (array.dtype == entry.dtype && !array.is_quantized());
  });
}

/// Appends the entry's program, and returns its result.
int append_program(Kernel& kernel, const Trace& trace, const Entry& entry) {
  const Operation& operation = *entry.operation;
  const Type type = type_of(entry.dtype);
  const auto read = [&](int i) {
    const int value = append(kernel, operand(trace, entry, i));
    // A Gemm's factors must be loads, so a product takes quantized elements unrounded.
    const Entry* array = entry.inputs[i] != kNone ? &trace.entries[entry.inputs[i]] : nullptr;
    const bool rounds = array != nullptr && array->is_quantized() && operation.primitive != Primitive::contract;
    return rounds ? append_rounding(kernel, value, array->dtype) : value;
  };
  switch (operation.primitive) {
    case Primitive::iota:
      return append(kernel, {.kind = Kind::index, .type = type, .address = {operation.operands[0].strides}});
    case Primitive::map: {
      if (operation.op == ScalarOp::copy) return read(0);
      Instruction scalar{.kind = Kind::scalar, .type = type, .op = operation.op};
      for (int i = 0; i < operation.arity(); ++i) scalar.args[i] = read(i);
      return append(kernel, scalar);
    }
    case Primitive::window: {
      Instruction load = operand(trace, entry, 0);
      load.param = entry.first_param + 1;
      return append(kernel, load);
    }
    case Primitive::reduce: return append(kernel, {Kind::reduce, type, operation.op, {read(0), kNone, kNone}});
    case Primitive::contract: {
      const ScalarOp mul = type == Type::real ? ScalarOp::mul : ScalarOp::imul;
      const ScalarOp add = type == Type::real ? ScalarOp::add : ScalarOp::iadd;
      const int product = append(kernel, {Kind::scalar, type, mul, {read(0), read(1), kNone}});
      return append(kernel, {Kind::reduce, type, add, {product, kNone, kNone}});
    }
    case Primitive::gather: {
      Instruction gather = operand(trace, entry, 0);
      gather.kind = Kind::gather;
      gather.args[0] = read(1);
      gather.lookup = operation.lookup;
      return append(kernel, gather);
    }
    case Primitive::scatter: {
      const int updates = read(0);
      read(1);
      return updates;
    }
    case Primitive::patch: return read(0);
    case Primitive::custom:
    case Primitive::attention: break;
  }
  return kNone;
}

/// The program and the stores of this kernel only list the shader's buffers and parameters.
Kernel lower_custom(const Trace& trace, int entry) {
  const Entry& first = trace.entries[entry];
  const std::shared_ptr<const ShaderLaunch>& launch = first.operation->launch;
  Kernel kernel{.shader = {launch, &launch->shader}};
  for (const int input : first.inputs) append(kernel, {.kind = Kind::load, .buffer = input});
  const int outputs = trace.output_count(entry);
  for (int i = 0; i < outputs; ++i) kernel.stores.push_back({kNone, entry + i});
  for (int i = 0; i < std::ssize(launch->words); ++i) {
    append(kernel, {.kind = Kind::param, .param = first.first_param + first.operation->arity() + i});
  }
  return kernel;
}

/// The program and the stores of this kernel only list the operands and results that backends/attention.h describes.
Kernel lower_attention(const Trace& trace, int entry) {
  const Entry& first = trace.entries[entry];
  Kernel kernel{.form = Form::attention, .attention = first.operation->attention};
  for (int i = 0; i < first.operation->arity(); ++i) {
    Instruction& instruction = kernel.program.emplace_back(operand(trace, first, i));
    if (instruction.kind != Kind::param) continue;
    instruction.type = i == Attention::scale || i == Attention::keep_scale ? Type::real : Type::integer;
  }
  const int outputs = trace.output_count(entry);
  for (int i = 0; i < outputs; ++i) {
    kernel.stores.push_back({kNone, entry + i, {layout_of_store(*kernel.attention, i).strides}});
  }
  return kernel;
}

}  // namespace

int append(Kernel& kernel, Instruction instruction) {
  kernel.program.push_back(std::move(instruction));
  return static_cast<int>(kernel.program.size()) - 1;
}

Kernel lower(const Trace& trace, int entry, const Traits& traits) {
  const Operation& operation = *trace.entries[entry].operation;
  if (operation.primitive == Primitive::custom) return lower_custom(trace, entry);
  if (operation.primitive == Primitive::attention) return lower_attention(trace, entry);
  Kernel kernel;
  for (size_t d = 0; d < operation.dims.size(); ++d) kernel.dims.push_back({operation.dims[d], operation.role(d)});
  // Every result is rounded to its dtype, even one that is never stored, so that fusion changes no value.
  const Entry& array = trace.entries[entry];
  int result = append_program(kernel, trace, array);
  if (!is_exact(trace, array)) result = append_rounding(kernel, result, array.dtype);

  if (operation.primitive == Primitive::scatter) {
    kernel.form = Form::scatter;
    const int64_t inner = operation.dims[2];
    kernel.stores.push_back({result, entry, {{operation.lookup.limit * inner, 0, 1}}, operation.lookup});
    if (operation.arity() == 3) kernel.stores[0].base = array.inputs[2];
    return kernel;
  }
  if (operation.primitive == Primitive::patch) {
    const Instruction region = operand(trace, array, 1);
    kernel.stores.push_back({.value = result, .buffer = entry, .address = region.address, .base = region.buffer});
  } else {
    kernel.stores.push_back({result, entry, row_address(kernel)});
  }
  // A Gemm multiplies only floats. A product with a vector reuses no data, so it stays a Loop unless the backend has a
  // kernel for it.
  if (traits.gemm && kernel.program[result].type == Type::real && kernel.extent(Role::column) > 1 &&
      kernel.extent(Role::reduced) > 1) {
    Kernel gemm = kernel;
    gemm.form = Form::gemm;
    gemm.triangle = operation.triangle;
    simplify(gemm);
    if (gemm.extent(Role::row) > 1 || (traits.thin_gemm && is_thin(gemm))) return gemm;
  }
  simplify(kernel);
  return kernel;
}

}  // namespace everygrad::plan
