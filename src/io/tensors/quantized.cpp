#include "io/tensors/quantized.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <iterator>
#include <map>

#include "autograd/variable.h"
#include "base/integers.h"
#include "graph/quantized.h"
#include "io/json.h"

namespace everygrad::io {
namespace {

using backend::Quantization;

/// The ends of the names of a quantized weight's tensors.
struct Layout {
  Quantization quantization;
  const char* quant_type;
  std::string_view scales, state;
};
constexpr Layout kNf4{Quantization::nf4, "nf4", ".absmax", ".quant_state.bitsandbytes__nf4"};
constexpr Layout kInt8{Quantization::int8, "int8", ".scales", ".quant_state.everygrad__int8"};
constexpr std::string_view kLevels = ".quant_map";

/// The number of bytes that the codes of `size` elements take in a file, where they are not padded to a whole block.
int64_t code_bytes(Quantization quantization, int64_t size) {
  return ceil_div(size * backend::code_bits(quantization), int64_t{8});
}

Future<Bytes> copy_of(std::span<const std::byte> bytes) { co_return Bytes(bytes.begin(), bytes.end()); }

Future<Bytes> first_bytes(Future<Bytes> reading, int64_t count) {
  Bytes bytes = co_await reading;
  bytes.resize(count);
  co_return bytes;
}

/// Reads the tensors of one quantized weight, and checks each against the weight's state.
class WeightReader {
 public:
  using Tensors = std::map<std::string_view, const StoredTensor*>;

  WeightReader(const Tensors& tensors, std::string name, const Layout& layout,
               std::set<std::string, std::less<>>& consumed)
      : tensors_(tensors), name_(std::move(name)), layout_(layout), consumed_(consumed) {}

  Tensor read(const Device& device) {
    const StoredTensor& state = part(layout_.state);
    return read_json(state.label, as_text(state.bytes), [&](const Json& json) { return read(json, device); });
  }

 private:
  Tensor read(const Json& state, const Device& device) {
    const Quantization quantization = layout_.quantization;
    const StoredTensor& codes = part("");
    check_format(state.at("quant_type") == layout_.quant_type, codes.label, " is quantized as ",
                 dump(state.at("quant_type")), ", but its state is named for ", layout_.quant_type);
    const std::optional<DType> dtype = find_dtype(&DTypeInfo::name, state.at("dtype").get<std::string>());
    check_format(dtype && is_floating(*dtype), codes.label, " is quantized from the dtype ", dump(state.at("dtype")),
                 ", which cannot be read");
    const Shape shape = read_shape(state, codes.label);
    const int64_t size = shape.product();
    check_format(std::ssize(codes.bytes) == code_bytes(quantization, size), codes.label, " has ", codes.bytes.size(),
                 " bytes of codes, and its shape ", shape, " needs ", code_bytes(quantization, size));
    if (quantization == Quantization::nf4) check_levels();

    // A larger block is several of ours with one scale.
    const int64_t block = state.at("blocksize").get<int64_t>();
    const int64_t own_block = backend::block_size(quantization);
    check_format(block > 0 && block % own_block == 0, codes.label, " has blocks of ", block,
                 " elements, and only multiples of ", own_block, " can be read");
    const std::vector<float> scales = read_scales(state, ceil_div(size, block));
    check_format(std::ranges::all_of(scales, [](float scale) { return std::isfinite(scale); }), codes.label,
                 " has a scale that is not finite");

    const int64_t count = backend::quantized_words(quantization, size);
    Bytes buffer(4 * count);
    std::ranges::copy(codes.bytes, buffer.begin());
    std::byte* first_scale = &buffer[4 * backend::first_scale(quantization, size)];
    for (int64_t i = 0; i < backend::block_count(quantization, size); ++i) {
      std::memcpy(first_scale + 4 * i, &scales[i / (block / own_block)], 4);
    }
    const graph::Value words = graph::upload(device.engine(), buffer, DType::int32, count);
    return autograd::wrap(graph::from_quantized_words(words, quantization, *dtype, shape));
  }

  static Shape read_shape(const Json& state, const std::string& label) {
    StoredTensor logical{label, {StoredType::Kind::real, 4}};
    for (const Json& size : state.at("shape")) logical.shape.push_back(size.get<int64_t>());
    check_format(logical.needed_bytes() > 0, label, " is quantized, but has no elements");
    logical.check_count();
    return logical.shape;
  }

  void check_levels() {
    const std::vector<float> levels = floats(kLevels, std::ssize(backend::kNf4Levels));
    const auto is_close = [](float a, float b) { return std::abs(a - b) < 1e-6F; };
    check_format(std::ranges::equal(levels, backend::kNf4Levels, is_close), part(kLevels).label,
                 " does not hold the levels of NF4");
  }

  /// With bitsandbytes' double quantization, the scales are themselves bytes, in blocks with scales of their own.
  std::vector<float> read_scales(const Json& state, int64_t count) {
    if (!state.contains("nested_offset")) return floats(layout_.scales, count);
    const StoredTensor& codes = part(layout_.scales);
    check_format(codes.type.size == 1 && std::ssize(codes.bytes) == count, codes.label, " must be ", count,
                 " bytes, not ", codes.type.name(), " ", codes.shape);
    const int64_t block = state.at("nested_blocksize").get<int64_t>();
    check_format(block > 0, codes.label, " has blocks of ", block, " elements");
    const std::vector<float> levels = floats(".nested_quant_map", 256);
    const std::vector<float> outer_scales = floats(".nested_absmax", ceil_div(count, block));
    const float offset = state.at("nested_offset").get<float>();
    std::vector<float> scales(count);
    for (int64_t i = 0; i < count; ++i) {
      const float centered = levels[std::to_integer<size_t>(codes.bytes[i])] * outer_scales[i / block];
      scales[i] = centered + offset;
    }
    return scales;
  }

  std::vector<float> floats(std::string_view suffix, int64_t count) {
    const StoredTensor& stored = part(suffix);
    check_format(stored.type == StoredType{StoredType::Kind::real, 4} && stored.shape.product() == count, stored.label,
                 " must be ", count, " float32 numbers, not ", stored.type.name(), " ", stored.shape);
    std::vector<float> values(count);
    std::memcpy(values.data(), stored.bytes.data(), stored.bytes.size());
    return values;
  }

  const StoredTensor& part(std::string_view suffix) {
    const std::string name = concat(name_, suffix);
    const auto found = tensors_.find(name);
    check_format(found != tensors_.end(), "the quantized weight \"", name_, "\" lacks its tensor \"", name, "\"");
    if (!suffix.empty()) consumed_.insert(name);
    return *found->second;
  }

  const Tensors& tensors_;
  std::string name_;
  const Layout& layout_;
  std::set<std::string, std::less<>>& consumed_;
};

}  // namespace

std::vector<SavedTensor> saved_parts(const std::string& name, const Tensor& tensor) {
  std::vector<SavedTensor> parts;
  const graph::Value& value = autograd::value_of(tensor);
  if (!graph::is_whole_quantized(value)) {
    const DType dtype = tensor.dtype();
    parts.push_back({name, dtype_info(dtype).safetensors, element_size(dtype), tensor.shape(), tensor.read_bytes()});
    return parts;
  }

  const Quantization quantization = value.node->quantization;
  const bool is_nf4 = quantization == Quantization::nf4;
  const Layout& layout = is_nf4 ? kNf4 : kInt8;
  const int64_t size = tensor.numel();
  const int64_t bytes = code_bytes(quantization, size);
  const int64_t blocks = backend::block_count(quantization, size);
  const int64_t first_scale = backend::first_scale(quantization, size);
  const graph::Value words = graph::quantized_words_of(value);
  parts.push_back({name, is_nf4 ? "U8" : "I8", 1, is_nf4 ? Shape{bytes, 1} : tensor.shape(),
                   first_bytes(graph::download(graph::narrow(words, 0, 0, first_scale)), bytes)});
  parts.push_back(
      {concat(name, layout.scales), "F32", 4, blocks, graph::download(graph::narrow(words, 0, first_scale, blocks))});
  if (is_nf4) {
    const std::span<const float> levels = backend::kNf4Levels;
    parts.push_back({concat(name, kLevels), "F32", 4, std::ssize(levels), copy_of(std::as_bytes(levels))});
  }

  Json state;
  state["quant_type"] = layout.quant_type;
  state["blocksize"] = backend::block_size(quantization);
  state["dtype"] = dtype_info(tensor.dtype()).name;
  state["shape"] = std::vector<int64_t>(tensor.shape().begin(), tensor.shape().end());
  const std::string text = dump(state);
  parts.push_back({concat(name, layout.state), "U8", 1, std::ssize(text), copy_of(bytes_of(text))});
  return parts;
}

StateDict decode_quantized(const StoredFile& file, const std::optional<Device>& device,
                           std::set<std::string, std::less<>>& consumed) {
  WeightReader::Tensors tensors;
  for (const auto& [name, stored] : file.tensors) tensors[name] = &stored;
  StateDict weights;
  for (const auto& entry : tensors) {
    for (const Layout* layout : {&kNf4, &kInt8}) {
      if (!entry.first.ends_with(layout->state)) continue;
      const std::string name(entry.first.substr(0, entry.first.size() - layout->state.size()));
      weights.set(name, WeightReader(tensors, name, *layout, consumed).read(device ? *device : default_device()));
    }
  }
  return weights;
}

}  // namespace everygrad::io
