#include "distributed/wire/frozen.h"

#include <algorithm>

#include "autograd/variable.h"
#include "everygrad/nn/quantize.h"
#include "graph/quantized.h"
#include "nn/quantized_state.h"
#include "privacy/crypto.h"

namespace everygrad::distributed {
namespace {

/// A quantized parameter is sent as the int32 words of its buffer. The number under this key gives its bits.
std::string bits_key(std::string_view name) { return concat("bits.", name); }

/// Returns the quantized value of `parameter` that arrived as `words`.
Tensor from_words(const Tensor& words, double bits, const Tensor& parameter) {
  const auto quantization = bits == 4 ? backend::Quantization::nf4 : backend::Quantization::int8;
  const bool fits = parameter.numel() > 0 && words.dtype() == DType::int32 &&
                    words.numel() == backend::quantized_words(quantization, parameter.numel());
  check_format((bits == 4 || bits == 8) && fits, words.dtype(), " ", words.shape(), " is not a weight ",
               parameter.shape(), " in ", bits, " bits");
  return autograd::wrap(
      graph::from_quantized_words(autograd::value_of(words), quantization, parameter.dtype(), parameter.shape()));
}

}  // namespace

bool has_frozen(const train::Model& model) {
  return !std::ranges::all_of(model.parameters.values(), &Tensor::requires_grad);
}

Future<Body> pack_frozen(const train::Model& model) {
  Payload frozen;
  for (const auto& [name, parameter] : model.parameters) {
    if (parameter.requires_grad()) continue;
    const int64_t bits = nn::quantized_bits(parameter);
    if (bits != 0) frozen.numbers[bits_key(name)] = static_cast<double>(bits);
    frozen.tensors.set(
        name, bits != 0 ? autograd::wrap(graph::quantized_words_of(autograd::value_of(parameter))) : parameter);
  }
  if (frozen.tensors.empty()) co_return nullptr;
  co_return co_await pack("", frozen);
}

void load_frozen(const train::Model& model, const Packet& frozen, const StateDict& received) {
  StateDict parameters, values;
  for (const auto& [name, tensor] : received) {
    const Tensor& parameter = model.parameters.at(name);
    if (const double bits = frozen.number(bits_key(name)); bits != 0) {
      nn::replace_weight(parameter, from_words(tensor, bits, parameter));
      continue;
    }
    parameter.requires_grad_(false);
    parameters.set(name, parameter);
    values.set(name, tensor);
  }
  nn::load_state_dict(parameters, values);
}

Future<std::string> hash_of(Body frozen) {
  if (!frozen || !privacy::has_crypto()) co_return "";
  const io::Bytes hash = co_await privacy::sha256(*frozen);
  co_return privacy::to_hex(hash);
}

}  // namespace everygrad::distributed
