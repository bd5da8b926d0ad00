// Everything that depends on a dtype is a column of `kDTypes` or an entry of `kPromotions`. Other code asks these
// tables. It never orders the enumerators: their numbers are public, so a new dtype always comes last.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "base/half.h"
#include "everygrad/dtype.h"

namespace everygrad {

/// PyTorch's categories of dtypes. In type promotion, a later category wins over an earlier one.
enum class DTypeKind : uint8_t { boolean, integer, floating };

struct DTypeInfo {
  DType dtype;
  std::string_view name;
  /// The size of one element in host memory and in files.
  int bits;
  DTypeKind kind;
  /// The dtype that kernels compute in. A load widens an element to it, and a store narrows the result again.
  DType compute;
  /// The range of finite values, as in `torch.finfo` and `torch.iinfo`.
  double lowest;
  double highest;
  /// The dtype's code in a safetensors header, a NumPy header, an ONNX file, and the distributed wire protocol.
  /// NumPy has no bfloat16.
  std::string_view safetensors;
  std::string_view numpy;
  int onnx;
  int wire;
};

/// One row for each enumerator of `DType`, in the same order.
inline constexpr DTypeInfo kDTypes[] = {
    {DType::float32, "float32", 32, DTypeKind::floating, DType::float32, -FLT_MAX, FLT_MAX, "F32", "<f4", 1, 0},
    {DType::int32, "int32", 32, DTypeKind::integer, DType::int32, INT32_MIN, INT32_MAX, "I32", "<i4", 6, 1},
    {DType::uint8, "uint8", 8, DTypeKind::integer, DType::int32, 0, UINT8_MAX, "U8", "|u1", 2, 2},
    {DType::boolean, "bool", 8, DTypeKind::boolean, DType::int32, 0, 1, "BOOL", "|b1", 9, 3},
    {DType::float16, "float16", 16, DTypeKind::floating, DType::float32, -65504, 65504, "F16", "<f2", 10, 4},
    {DType::bfloat16, "bfloat16", 16, DTypeKind::floating, DType::float32, -0x1.FEp127, 0x1.FEp127, "BF16", "", 16, 5},
};

/// `torch.promote_types`, in the order of `kDTypes`. The matrix is symmetric, so each row stops at the diagonal.
inline constexpr DType kPromotions[][std::size(kDTypes)] = {
    /* float32  */ {DType::float32},
    /* int32    */ {DType::float32, DType::int32},
    /* uint8    */ {DType::float32, DType::int32, DType::uint8},
    /* bool     */ {DType::float32, DType::int32, DType::uint8, DType::boolean},
    /* float16  */ {DType::float32, DType::float16, DType::float16, DType::float16, DType::float16},
    /* bfloat16 */ {DType::float32, DType::bfloat16, DType::bfloat16, DType::bfloat16, DType::float32, DType::bfloat16},
};

constexpr const DTypeInfo& dtype_info(DType dtype) { return kDTypes[static_cast<size_t>(dtype)]; }
constexpr DTypeKind kind_of(DType dtype) { return dtype_info(dtype).kind; }
constexpr bool is_floating(DType dtype) { return kind_of(dtype) == DTypeKind::floating; }
constexpr DType compute_dtype(DType dtype) { return dtype_info(dtype).compute; }
/// Whether `dtype` is float16 or bfloat16.
constexpr bool is_half(DType dtype) { return is_floating(dtype) && dtype_info(dtype).bits == 16; }

/// The dtype of a result that must be floating-point, such as a quotient. Integers and bools give float32.
constexpr DType floating_dtype(DType dtype) { return is_floating(dtype) ? dtype : DType::float32; }

/// The dtype of a result whose operands have the dtypes `a` and `b`.
constexpr DType promote(DType a, DType b) {
  const auto first = static_cast<size_t>(a);
  const auto second = static_cast<size_t>(b);
  return kPromotions[std::max(first, second)][std::min(first, second)];
}

/// The dtype whose row has `value` in `column`, if there is one: `find_dtype(&DTypeInfo::name, "bool")`.
template <class T>
constexpr std::optional<DType> find_dtype(T DTypeInfo::* column, std::type_identity_t<T> value) {
  for (const DTypeInfo& info : kDTypes) {
    if (info.*column == value) return info.dtype;
  }
  return std::nullopt;
}

/// Calls `visit` with a zero of the C++ type that holds one element of `dtype` in host memory.
template <class Visit>
auto visit_host_type(DType dtype, Visit visit) {
  switch (dtype) {
    case DType::float32: return visit(float{});
    case DType::int32: return visit(int32_t{});
    case DType::float16: return visit(Float16{});
    case DType::bfloat16: return visit(BFloat16{});
    case DType::uint8:
    case DType::boolean: break;
  }
  return visit(uint8_t{});
}

/// Reads element `index` of an array of `dtype` in host memory.
double load_element(DType dtype, std::span<const std::byte> elements, size_t index);

/// Rounds `number` to the nearest value of a floating-point `dtype`, by way of float32.
constexpr float round_to(DType dtype, double number) {
  const auto single = static_cast<float>(number);
  if (dtype == DType::float16) return Float16(single);
  return dtype == DType::bfloat16 ? BFloat16(single) : single;
}

}  // namespace everygrad
