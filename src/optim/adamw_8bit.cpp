// AdamW with 8-bit moments. Each step unpacks them, updates them and the parameter in float32, and packs them again.
//
// A moment is cut into blocks of 256 elements, and each block has a float32 "absmax", its largest magnitude. An element
// is a byte, its code. The levels that codes stand for crowd towards zero, so that small moments survive beside large
// ones: the first moment is absmax * (code / 127)^4, with the code's sign, and the second is absmax * (code / 255)^4.
//
// A step moves the second moment by far less than one level, so rounding to the nearest would freeze it. A value is
// therefore rounded up or down at random, with the odds that keep its mean. The random numbers are a hash of the step
// and the element's position, so a run can be repeated and resumed exactly.
//
// A GPU gives a uint8 four bytes, so four codes share an int32. Byte k of a block's word j belongs to element 64k + j.
#include "autograd/state.h"
#include "base/integers.h"
#include "everygrad/optim_8bit.h"
#include "nn/numbers.h"
#include "ops/common.h"
#include "optim/adam.h"

namespace everygrad::optim {
namespace {

using nn::number_at;

constexpr int64_t kMinPackedSize = 4096;
constexpr int64_t kCodesPerWord = 4, kWordsPerBlock = 64, kBlockSize = kCodesPerWord * kWordsPerBlock;
/// The largest codes of the two moments. A byte is signed, so it holds the second moment's code minus 128.
constexpr double kTopMeanCode = 127, kTopSquareCode = 255, kSquareCodeOffset = 128;

constexpr const char *kMeanCodes = "exp_avg_codes", *kMeanAbsmax = "exp_avg_absmax";
constexpr const char *kSquareCodes = "exp_avg_sq_codes", *kSquareAbsmax = "exp_avg_sq_absmax";

/// Returns the elements as [blocks, 4, 64], with zeros after the last one.
Tensor to_blocks(const Tensor& tensor) {
  const int64_t blocks = ceil_div(tensor.numel(), kBlockSize);
  const Tensor padded = pad(tensor.flatten(), {0, blocks * kBlockSize - tensor.numel()});
  return padded.reshape({blocks, kCodesPerWord, kWordsPerBlock});
}

/// Returns the signed bytes of `words` [blocks, 64], as floats [blocks, 4, 64]. `places` has the value of each byte.
Tensor unpack_bytes(const Tensor& words, const Tensor& places) {
  // Multiplying moves each byte to the top of its word, where its sign bit is the word's.
  constexpr int32_t kTopByte = -(1 << 24);
  return bitwise_and(words.unsqueeze(1) * places.flip(0), kTopByte) * 0x1p-24;
}

/// Undoes `unpack_bytes`.
Tensor pack_bytes(const Tensor& bytes, const Tensor& places) {
  return (bitwise_and(bytes.to(DType::int32), UINT8_MAX) * places).sum(1);
}

/// Returns the fraction of its block's absmax that a code stands for.
Tensor level_of(const Tensor& code, double top_code) { return (code * (1 / top_code)).square().square(); }

/// Returns the code for each of `ratio`, which is from 0 to 1. `draw` is uniform in [0, 1).
Tensor round_at_random(const Tensor& ratio, double top_code, const Tensor& draw) {
  const Tensor below = minimum((ratio.sqrt().sqrt() * top_code).floor(), top_code - 1);
  const Tensor low = level_of(below, top_code);
  return below + lt(draw * (level_of(below + 1, top_code) - low), ratio - low);
}

/// Returns a uniform number in [0, 1) for each element of `like`, which depends only on its position and the two keys.
Tensor draws(const Tensor& like, int64_t step, int32_t stream) {
  graph::Engine& engine = ops::value_of(like).engine();
  const graph::Value position = graph::iota(engine, like.shape(), graph::row_major_strides(like.shape()));
  // The first key is only added to the position, so the step must be the second.
  const Tensor bits = ops::wrap(graph::map(ops::ScalarOp::random, {position, stream, static_cast<int32_t>(step)}));
  return bitwise_and(bits, UINT16_MAX) * 0x1p-16;
}

/// Stores each block's largest of `magnitudes` in `absmax`, and returns the magnitudes divided by it.
Tensor normalize_blocks(const Tensor& magnitudes, const Tensor& absmax) {
  const Tensor largest = magnitudes.amax({1, 2}, true);
  autograd::update_state(absmax, largest.flatten());
  return magnitudes / where(gt(largest, 0), largest, 1);
}

}  // namespace

AdamW8bit::AdamW8bit(const std::vector<Tensor>& params, const AdamW8bitOptions& options)
    : AdamW8bit(std::vector{ParamGroup{params}}, options) {}

AdamW8bit::AdamW8bit(const std::vector<ParamGroup>& params, const AdamW8bitOptions& options)
    : Optimizer("AdamW8bit", params,
                {{"lr", options.lr},
                 {"beta1", options.betas[0]},
                 {"beta2", options.betas[1]},
                 {"eps", options.eps},
                 {"weight_decay", options.weight_decay}},
                {"exp_avg", "exp_avg_sq", kMeanCodes, kMeanAbsmax, kSquareCodes, kSquareAbsmax}) {}

std::vector<Operand> AdamW8bit::step_factors(const Numbers& options, const Operand& step) const {
  return adam_factors(options, step);
}

Tensor AdamW8bit::empty_buffer(std::string_view name, const Tensor& parameter) const {
  const int64_t blocks = ceil_div(parameter.numel(), kBlockSize);
  if (name.ends_with("_codes")) return parameter.new_zeros({blocks, kWordsPerBlock}, {DType::int32});
  if (name.ends_with("_absmax")) return parameter.new_zeros(blocks, {DType::float32});
  return Optimizer::empty_buffer(name, parameter);
}

Tensor AdamW8bit::update(const Tensor& parameter, const Tensor& grad, const Numbers& options, State& state) {
  const double beta1 = number_at(options, "beta1");
  const double beta2 = number_at(options, "beta2");
  const auto next_mean = [&](const Tensor& mean, const Tensor& g) { return mean * beta1 + g * (1 - beta1); };
  const auto next_square = [&](const Tensor& square, const Tensor& g) { return square * beta2 + g * (1 - beta2) * g; };
  const auto buffer = [&](std::string_view name) { return state.buffer(name, empty_buffer(name, parameter)); };
  const Tensor shrunk = parameter * (1 - number_at(options, "lr") * number_at(options, "weight_decay"));
  if (parameter.numel() < kMinPackedSize) {
    const Tensor mean = buffer("exp_avg");
    const Tensor square = buffer("exp_avg_sq");
    autograd::update_state(mean, next_mean(mean, grad));
    autograd::update_state(square, next_square(square, grad));
    return shrunk - adam_ratio(mean, square, state.factors);
  }

  const Tensor places = tensor<int32_t>({1, 1 << 8, 1 << 16, 1 << 24}, {.device = parameter.device()}).unsqueeze(1);
  const Tensor blocks = to_blocks(grad);
  const Tensor mean_words = buffer(kMeanCodes);
  const Tensor mean_absmax = buffer(kMeanAbsmax);
  const Tensor square_words = buffer(kSquareCodes);
  const Tensor square_absmax = buffer(kSquareAbsmax);

  const Tensor old_mean_code = unpack_bytes(mean_words, places);
  const Tensor old_mean = old_mean_code.sign() * level_of(old_mean_code, kTopMeanCode) * mean_absmax.view({-1, 1, 1});
  const Tensor mean = next_mean(old_mean, blocks);
  const Tensor mean_ratio = normalize_blocks(mean.abs(), mean_absmax);
  const Tensor mean_code = round_at_random(mean_ratio, kTopMeanCode, draws(blocks, state.step, 0));
  autograd::update_state(mean_words, pack_bytes(where(lt(mean, 0), -mean_code, mean_code), places));

  const Tensor old_square_code = unpack_bytes(square_words, places) + kSquareCodeOffset;
  const Tensor old_square = level_of(old_square_code, kTopSquareCode) * square_absmax.view({-1, 1, 1});
  const Tensor square = next_square(old_square, blocks);
  const Tensor square_ratio = normalize_blocks(square, square_absmax);
  const Tensor square_code = round_at_random(square_ratio, kTopSquareCode, draws(blocks, state.step, INT32_MIN));
  // A second moment never rounds to zero, since the first moment is divided by it.
  autograd::update_state(square_words, pack_bytes(maximum(square_code, gt(square, 0)) - kSquareCodeOffset, places));

  const Tensor descent = adam_ratio(mean, square, state.factors);
  return shrunk - descent.flatten().narrow(0, 0, parameter.numel()).reshape(parameter.shape());
}

}  // namespace everygrad::optim
