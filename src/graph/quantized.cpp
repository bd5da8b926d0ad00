// Quantizing takes two passes over the elements: one finds each block's largest magnitude, and one chooses the codes.
// Each pass is a single kernel that stores nothing as large as the source.
#include "graph/quantized.h"

#include <iterator>
#include <map>
#include <utility>

#include "base/check.h"
#include "graph/engine.h"
#include "graph/export_tracer.h"
#include "graph/passes.h"
#include "graph/primitives.h"

namespace everygrad::graph {
namespace {

using enum ScalarOp;
using plan::Primitive;

/// Copies a chain of pending nodes, such as a random initialiser and a cast. A copy has no reader but the one that it
/// is made for, so the planner inlines it there, and the chain's result is never stored.
class ChainCopier {
 public:
  /// A node may wait for checks, such as the one for overflow in a cast. Only the first pass needs to keep those.
  explicit ChainCopier(bool keeps_checks) : keeps_checks_(keeps_checks) {}

  NodeRef copy_of(const NodeRef& node) {
    if (!node || !node->pending) return node;
    if (const auto found = copies_.find(node->serial); found != copies_.end()) return found->second;
    const Primitive primitive = node->operation.primitive;
    const bool is_cheap = primitive == Primitive::map || primitive == Primitive::iota || primitive == Primitive::reduce;
    if (!is_cheap || ++visited_ > kMaxNodes) return node;

    NodeRef twin = node->engine->make(node->dtype, node->size);
    twin->operation = node->operation;
    twin->validate = node->validate;
    // The list is taken first, because recording a node may flush, which clears the inputs of pending nodes.
    const plan::InputList<NodeRef> inputs = node->inputs;
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (i < twin->operation.operands.size()) {
        twin->inputs.emplace_back() = copy_of(inputs[i]);
      } else if (keeps_checks_) {
        // A check reads the chain too, so it gets a copy of its own.
        std::map<uint64_t, NodeRef> shared = std::exchange(copies_, {});
        twin->inputs.emplace_back() = copy_of(inputs[i]);
        copies_ = std::move(shared);
      }
    }
    node->engine->record(twin);
    copies_[node->serial] = twin;
    return twin;
  }

 private:
  /// Longer chains would not fit in one kernel. Nodes past this count are read as they are.
  static constexpr int kMaxNodes = 96;

  bool keeps_checks_;
  /// The copy of each node, by the original's serial.
  std::map<uint64_t, NodeRef> copies_;
  int visited_ = 0;
};

/// Runs the work that `node` needs. It throws that work's error if the host can wait for the device.
void compute(const NodeRef& node) {
  if (!node->pending) return;
  Future<std::vector<std::byte>> reading = node->engine->read(node, 1);
  while (!reading.ready() && Engine::wait_for_any()) {
  }
  if (reading.ready()) reading.get();
}

/// Returns a new node that reads the buffer of `owner`, and keeps `owner` alive. No plan overwrites that buffer, since
/// `owner` is still referenced and the new node only borrows.
NodeRef share_buffer(const NodeRef& owner, DType dtype, int64_t size, Quantization quantization) {
  NodeRef node = owner->engine->make(dtype, size);
  node->quantization = quantization;
  node->buffer = PooledBuffer::borrow({std::make_shared<NodeRef>(owner), owner->buffer.get()});
  node->deferred_errors.add(owner->deferred_errors);
  return node;
}

/// Returns the elements of `value` as float32 [blocks, block size], with zeros after the last one.
Value to_blocks(Value value, Quantization quantization, bool keeps_checks) {
  value.node = ChainCopier(keeps_checks).copy_of(value.node);
  const int64_t size = value.shape.product();
  const int64_t count = backend::block_count(quantization, size);
  const int64_t block = backend::block_size(quantization);
  const Value flat = reshape(cast(value, DType::float32), size);
  return reshape(pad(flat, {0}, {count * block - size}, 0), {count, block});
}

/// Returns the largest magnitude in each block, as [blocks, 1].
Value block_maxima(const Value& value, Quantization quantization, const std::string& label) {
  const Value maxima = reduce(max, map(abs, {to_blocks(value, quantization, true)}), {1});
  // The bits of magnitudes are ordered as the magnitudes are, with infinity and then NaN last.
  constexpr int32_t kInfinityBits = 0x7f800000;
  const Value largest_bits = reduce(imax, map(iand, {map(to_bits, {maxima}), INT32_MAX}), {0});
  const std::string call = Call::current() != nullptr ? Call::current() : "quantize";
  return with_validation(maxima, largest_bits, [call, label](int32_t bits) {
    if (bits < kInfinityBits) return;
    throw Error(ErrorKind::invalid_argument,
                concat(call, ": ", label, " holds ", bits > kInfinityBits ? "NaN" : "an infinity",
                       ", and only finite values can be quantized"));
  });
}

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

/// Returns the byte of the integer nearest to 127 times each of `normalized`.
Value int8_codes(const Value& normalized) {
  const Value nearest = map(floor, {map(add, {map(mul, {normalized, INT8_MAX}), 0.5})});
  return map(iand, {map(to_integer, {nearest}), UINT8_MAX});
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

/// Returns the codes of `value`, followed by the scales of its blocks.
Value to_words(const Value& value, Quantization quantization, const Value& maxima) {
  // The floor keeps the reciprocal finite for a block of zeros. bitsandbytes also multiplies by a reciprocal.
  constexpr double kLeastMaximum = 1e-30;
  const Value reciprocals = map(div, {1, map(max, {maxima, kLeastMaximum})});
  const Value normalized = map(mul, {to_blocks(value, quantization, false), reciprocals});
  const bool is_nf4 = quantization == Quantization::nf4;
  const Value codes = pack_codes(is_nf4 ? nf4_codes(normalized) : int8_codes(normalized), quantization);
  const Value scales = is_nf4 ? maxima : map(div, {maxima, INT8_MAX});
  return concatenate({codes, reshape(map(to_bits, {scales}), scales.shape[0])}, 0);
}

}  // namespace

Value quantize(const Value& value, Quantization quantization, const std::string& label) {
  // The maxima get a plan of their own. Fused with the second pass, they would make it store the normalized elements.
  const Value maxima = block_maxima(value, quantization, label);
  compute(maxima.node);
  const Value words = to_words(value, quantization, maxima);
  return from_quantized_words(words, quantization, value.dtype(), value.shape);
}

Value from_quantized_words(const Value& words, Quantization quantization, DType dtype, const Shape& shape) {
  const NodeRef owner = row_major_node(words);
  compute(owner);
  return {share_buffer(owner, dtype, shape.product(), quantization), shape, row_major_strides(shape)};
}

Value quantized_words_of(const Value& value) {
  const int64_t count = backend::quantized_words(value.node->quantization, value.node->size);
  return {share_buffer(value.node, DType::int32, count, Quantization::none), count, 1};
}

bool is_whole_quantized(const Value& value) {
  return value.node->is_quantized() && value.node->size == value.shape.product() &&
         is_packed(value, row_major_order(value.rank()));
}

Value with_dtype(const Value& quantized, DType dtype) {
  const TraceScope trace_scope(TracedOp::copy, quantized);
  Value result = quantized;
  result.node = share_buffer(quantized.node, dtype, quantized.node->size, quantized.node->quantization);
  return trace_scope(std::move(result));
}

}  // namespace everygrad::graph
