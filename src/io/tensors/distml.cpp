// DistML.js tensor files: the magic "WDN2", then chunks of tag, length and body. The last chunk's tag is "CLOS".
#include <algorithm>

#include "everygrad/ops.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

using Kind = StoredType::Kind;

/// A stored type and its ONNX dtype number.
using NumberedType = std::pair<uint64_t, StoredType>;
constexpr NumberedType kTypes[] = {
    {1, {Kind::real, 4}},
    {2, {Kind::unsigned_integer, 1}},
    {3, {Kind::signed_integer, 1}},
    {4, {Kind::unsigned_integer, 2}},
    {5, {Kind::signed_integer, 2}},
    {6, {Kind::signed_integer, 4}},
    {7, {Kind::signed_integer, 8}},
    {9, {Kind::boolean, 1}},
    {10, {Kind::real, 2}},
    {11, {Kind::real, 8}},
    {12, {Kind::unsigned_integer, 4}},
    {13, {Kind::unsigned_integer, 8}},
};

std::pair<std::string, StoredTensor> read_tensor(Cursor body) {
  const uint64_t compression = body.number(1), size = body.number(4), code = body.number(1);
  Shape shape;
  for (uint64_t rank = body.number(1); rank > 0; --rank) shape.push_back(static_cast<int64_t>(body.number(4)));
  const std::string name(as_text(body.take(body.number(4)))), label = concat("\"", name, "\"");
  body.take(body.number(4));
  check_format(compression == 0, label, " is compressed, in a way that DistML.js itself cannot read back");
  const auto* type = std::ranges::find(kTypes, code, &NumberedType::first);
  check_format(type != std::end(kTypes), label, " has the unknown dtype ", code);
  const StoredTensor stored{label, type->second, shape, body.take(size)};
  stored.check_size();
  return {name, stored};
}

/// Returns a tensor's chunk up to, but not including, its values.
Bytes write_head(const std::string& name, const Tensor& tensor) {
  const uint64_t size = tensor.numel() * element_size(tensor.dtype());
  Bytes body, head;
  append_number(body, 0, 1);
  append_number(body, size, 4);
  append_number(body, onnx_number(tensor.dtype()), 1);
  append_number(body, tensor.dim(), 1);
  for (const int64_t length : tensor.shape()) append_number(body, length, 4);
  append_number(body, name.size(), 4);
  append(body, bytes_of(name));
  append_number(body, 0, 4);
  append(head, bytes_of("TENS"));
  append_number(head, body.size() + size, 4);
  append(head, body);
  return head;
}

}  // namespace

int onnx_number(DType dtype) { return dtype_info(dtype).onnx; }

StoredFile parse_distml(std::span<const std::byte> bytes) {
  check_format(as_text(bytes).starts_with("WDN2"), "not a tensor file of DistML.js", likely_content(as_text(bytes)));
  StoredFile file{"distml"};
  for (Cursor chunks{bytes.subspan(4)};;) {
    const std::string_view tag = as_text(chunks.take(4));
    const Cursor body{chunks.take(chunks.number(4))};
    if (tag == "CLOS") return file;
    if (tag == "TENS") file.tensors.push_back(read_tensor(body));
  }
}

Future<Bytes> save_distml(const StateDict& tensors) {
  std::vector<Bytes> heads;
  std::vector<Future<Bytes>> reads;
  for (const auto& [name, tensor] : tensors) {
    // DistML.js reads no 16-bit floats.
    const Tensor saved = is_half(tensor.dtype()) ? tensor.detach().to(DType::float32) : tensor;
    heads.push_back(write_head(name, saved));
    reads.push_back(saved.read_bytes());
  }
  Bytes file;
  append(file, bytes_of("WDN2"));
  for (size_t i = 0; i < reads.size(); ++i) {
    append(file, heads[i]);
    append(file, co_await reads[i]);
  }
  append(file, bytes_of("CLOS"));
  append_number(file, 0, 4);
  co_return file;
}

}  // namespace everygrad::io
