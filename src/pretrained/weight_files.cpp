#include "pretrained/weight_files.h"

#include <algorithm>
#include <set>

#include "autograd/state.h"
#include "autograd/variable.h"
#include "everygrad/autograd.h"
#include "graph/engine.h"
#include "graph/primitives.h"
#include "graph/quantized.h"
#include "io/tensors/quantized.h"
#include "pretrained/optional_files.h"
#include "pretrained/weights.h"

namespace everygrad::pretrained {
namespace {

using autograd::value_of;
using backend::Quantization;
using io::check_format;

Future<StoredWeights> read_header(std::shared_ptr<const WeightFile> file) {
  const io::FileReader& reader = file->reader;
  // That is enough to recognise a file of another kind.
  constexpr int64_t kStart = 64;
  const io::Bytes start = co_await reader.read_at(0, std::min(reader.size, kStart));
  const auto header_end = static_cast<int64_t>(io::safetensors_data_offset(start));
  const io::Bytes header = co_await reader.read_at(0, std::min(reader.size, header_end));
  StoredWeights weights;
  for (const io::SafetensorsEntry& entry : io::parse_safetensors_header(header, reader.size).entries)
    weights[entry.name] = {file, entry};
  co_return weights;
}

Future<StoredWeights> list_file(const std::string& label, io::FileReader reader) {
  return io::named_later(label, read_header(std::make_shared<const WeightFile>(WeightFile{label, std::move(reader)})));
}

/// A file of `torch.save` is read whole, and its tensors are then held one after another.
Future<StoredWeights> list_pytorch_file(std::string label, io::FileReader reader) {
  const io::Bytes bytes = co_await reader.read_at(0, reader.size);
  const io::StoredFile parsed = io::named(label, [&] {
    check_format(io::looks_like_pytorch(bytes), "it is not a file of torch.save",
                 io::likely_content(io::as_text(bytes)));
    return io::parse_pytorch(bytes);
  });
  io::Bytes values;
  StoredWeights weights;
  for (const auto& [key, tensor] : parsed.tensors) {
    weights[key].entry = {key, {tensor.label, tensor.type, tensor.shape}, std::ssize(values), std::ssize(tensor.bytes)};
    io::append(values, tensor.bytes);
  }
  const auto file = std::make_shared<const WeightFile>(WeightFile{label, io::reader_of(std::move(values))});
  for (auto& [key, weight] : weights) weight.file = file;
  co_return weights;
}

/// Returns the keys of each shard.
std::map<std::string, std::vector<std::string>> read_index(const io::Json& index) {
  std::map<std::string, std::vector<std::string>> shards;
  if (index.is_null()) return shards;
  for (const auto& [key, shard] : index.at("weight_map").get_ref<const io::Json::object_t&>()) {
    const auto name = shard.get<std::string>();
    check_format(name.find_first_of("/\\") == name.npos && !name.starts_with('.'), "its shard \"", name,
                 "\" is not in its own folder");
    shards[name].push_back(key);
  }
  return shards;
}

/// Runs the work that `value` needs, and throws its error.
Future<> compute(graph::Value value) {
  Future<io::Bytes> reading = value.engine().read(value.node, 1);
  co_await reading;
}

/// Writes a list into `whole`, in place.
void write_at(graph::Value& whole, int64_t start, const graph::Value& piece) {
  whole = graph::patch(whole, {{start}, piece.shape, {1}}, piece);
}

}  // namespace

Future<StoredWeights> open_weights(const io::Folder& folder, std::string subfolder) {
  const std::string start = subfolder.empty() ? "" : subfolder + "/", single = start + "model.safetensors";
  StoredWeights found;
  if (const std::optional<io::FileReader> reader = co_await open_file(folder, single)) {
    found = co_await list_file(io::label_of(folder, single), *reader);
  } else {
    const auto shards = co_await read_optional(folder, single + ".index.json", read_index);
    if (shards.empty()) {
      const std::string pickled = start + "pytorch_model.bin";
      const std::optional<io::FileReader> other = co_await open_file(folder, pickled);
      if (!other) fail(ErrorKind::io, folder.name, " has no file ", single, ", no index of shards, and no ", pickled);
      found = co_await list_pytorch_file(io::label_of(folder, pickled), *other);
    }
    for (const auto& [name, keys] : shards) {
      const std::optional<io::FileReader> shard = co_await open_file(folder, start + name);
      if (!shard)
        fail(ErrorKind::io, folder.name, " has no file ", start, name, ", which should hold \"", keys[0], "\"");
      const std::string label = io::label_of(folder, start + name);
      StoredWeights own = co_await list_file(label, *shard);
      for (const std::string& key : keys) {
        check_format(own.contains(key), label, ": it lacks \"", key, "\", which the index places there");
        found.insert(own.extract(key));
      }
    }
  }
  if (subfolder.empty()) co_return found;
  StoredWeights prefixed;
  for (const auto& [key, weight] : found) prefixed[concat(subfolder, ".", key)] = weight;
  co_return prefixed;
}

Future<Tensor> read_weight(const StoredWeight& stored, int64_t first, Shape shape, const WeightFormat& format) {
  const Device device = default_device();
  const Quantization quantization = format.quantization;
  const int64_t size = shape.product();
  const io::StoredType type = stored.entry.tensor.type;
  const auto width = static_cast<int64_t>(type.size);
  // The elements, or else the words of a quantized weight.
  graph::Value whole;
  for (int64_t start = 0; start < size; start += kPieceSize) {
    const int64_t count = std::min(kPieceSize, size - start);
    const io::Bytes bytes =
        co_await stored.file->reader.read_at(stored.entry.offset + (first + start) * width, count * width);
    check_format(std::ssize(bytes) == count * width, stored.entry.tensor.label, " is cut short");
    if (format.fingerprint != nullptr) format.fingerprint->add(std::span(bytes));
    {
      // The device converts faster than the host would.
      Tensor piece = io::StoredTensor{stored.entry.tensor.label, type, count, bytes}.decode(
          {.device = device}, type.half_dtype().value_or(DType::float32));
      if (is_floating(piece.dtype())) piece = autograd::convert_weight(piece, format.dtype, stored.entry.name);
      if (quantization == Quantization::none) {
        if (start == 0)
          whole = count == size ? value_of(piece) : graph::full(device.engine(), size, piece.dtype(), 0, {0});
        if (count < size) write_at(whole, start, value_of(piece));
      } else {
        const graph::Value words =
            graph::quantized_words_of(graph::quantize(value_of(piece), quantization, stored.entry.tensor.label));
        if (start == 0)
          whole = graph::full(device.engine(), backend::quantized_words(quantization, size), DType::int32, 0, {0});
        const int64_t codes = backend::first_scale(quantization, count);
        write_at(whole, backend::first_scale(quantization, start), graph::narrow(words, 0, 0, codes));
        write_at(whole, backend::first_scale(quantization, size) + backend::block_count(quantization, start),
                 graph::narrow(words, 0, codes, backend::block_count(quantization, count)));
      }
    }
    co_await compute(whole);
  }
  const bool is_plain = quantization == Quantization::none;
  co_return autograd::wrap(is_plain ? graph::reshape(whole, shape)
                                    : graph::from_quantized_words(whole, quantization, format.dtype, shape));
}

Future<Tensor> read_packed_weight(const StoredWeights& all, const std::string& key, const WeightFormat& format) {
  io::StoredFile file{"safetensors"};
  for (auto part = all.find(key); part != all.end() && part->first.starts_with(key); ++part) {
    const io::SafetensorsEntry& entry = part->second.entry;
    file.buffers.push_back(co_await part->second.file->reader.read_at(entry.offset, entry.size));
    if (format.fingerprint != nullptr) format.fingerprint->add(std::span<const std::byte>(file.buffers.back()));
    file.tensors.emplace_back(part->first, entry.tensor).second.bytes = file.buffers.back();
  }
  std::set<std::string, std::less<>> consumed;
  const StateDict decoded = io::decode_quantized(file, std::nullopt, consumed);
  check_format(decoded.contains(key), "\"", key, "\" is quantized in a way that cannot be read; only NF4 can");
  co_return autograd::convert_weight(decoded.at(key), format.dtype, key);
}

Future<bool> are_identical(const StoredWeight& a, const StoredWeight& b) {
  if (a.entry.tensor.type != b.entry.tensor.type || a.entry.tensor.shape != b.entry.tensor.shape) co_return false;
  for (int64_t start = 0; start < a.entry.size; start += kPieceSize) {
    const int64_t count = std::min(kPieceSize, a.entry.size - start);
    const io::Bytes first = co_await a.file->reader.read_at(a.entry.offset + start, count);
    const io::Bytes second = co_await b.file->reader.read_at(b.entry.offset + start, count);
    if (first != second) co_return false;
  }
  co_return true;
}

}  // namespace everygrad::pretrained
