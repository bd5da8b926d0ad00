#include "graph/quantized.h"

#include <iterator>

#include "graph/engine.h"
#include "graph/passes.h"
#include "graph/primitives.h"

namespace everygrad::graph {
namespace {

using enum ScalarOp;

/// Returns the code of the NF4 level nearest to each of `normalized`, by counting the midpoints below it.
Value nf4_codes(const Value& normalized) {
  Value codes;
  for (size_t level = 1; level < std::size(backend::kNf4Levels); ++level) {
    const float midpoint = (backend::kNf4Levels[level - 1] + backend::kNf4Levels[level]) / 2;
    const Value is_above = map(lt, {midpoint, normalized}, DType::int32);
    codes = codes.node ? map(iadd, {codes, is_above}) : is_above;
  }
  return codes;
}

/// Returns the byte of the integer nearest to each of `normalized`.
Value int8_codes(const Value& normalized) {
  return map(iand, {map(to_integer, {map(floor, {map(add, {normalized, 0.5})})}), UINT8_MAX});
}

/// Packs codes into little-endian words.
Value pack_codes(const Value& codes, Quantization quantization) {
  static constexpr int32_t kNibblePlaces[] = {1 << 4, 1, 1 << 12, 1 << 8, 1 << 20, 1 << 16, 1 << 28, 1 << 24};
  static constexpr int32_t kBytePlaces[] = {1, 1 << 8, 1 << 16, 1 << 24};
  std::span<const int32_t> places = kBytePlaces;
  if (quantization == Quantization::nf4) places = kNibblePlaces;
  const int64_t words = codes.shape.product() / std::ssize(places);
  const Value place_values = upload(codes.engine(), std::as_bytes(places), DType::int32, std::ssize(places));
  return reshape(reduce(iadd, map(imul, {reshape(codes, {words, std::ssize(places)}), place_values}), {1}), words);
}

}  // namespace

Value quantize(const Value& value, Quantization quantization) {
  const int64_t size = value.shape.product();
  const int64_t count = backend::block_count(quantization, size);
  const int64_t block = backend::block_size(quantization);
  const Value flat = reshape(cast(value, DType::float32), size);
  const Value blocks = reshape(pad(flat, {0}, {count * block - size}, 0), {count, block});

  const bool is_nf4 = quantization == Quantization::nf4;
  const Value largest = reduce(max, map(abs, {blocks}), {1});
  const Value scales = is_nf4 ? largest : map(div, {largest, INT8_MAX});
  const Value normalized = map(div, {blocks, map(select, {map(eq, {scales, 0}), 1, scales})});
  const Value codes = pack_codes(is_nf4 ? nf4_codes(normalized) : int8_codes(normalized), quantization);
  const Value words = concatenate({codes, reshape(map(to_bits, {scales}), count)}, 0);
  return from_quantized_words(words, quantization, value.dtype(), value.shape);
}

Value from_quantized_words(const Value& words, Quantization quantization, DType dtype, const Shape& shape) {
  // The operation copies words. Only the node's description says that they are quantized elements.
  NodeRef node = words.engine().make(dtype, shape.product());
  node->quantization = quantization;
  node->inputs = {row_major_node(words)};
  node->operation = {.dims = words.shape.product()};
  node->operation.operands.emplace_back().strides = 1;
  words.engine().record(node);
  return {std::move(node), shape, row_major_strides(shape)};
}

}  // namespace everygrad::graph
