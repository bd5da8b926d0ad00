// The files of `torch.save`. Since PyTorch 1.6 one is a zip archive of a pickle and a file for each storage. Before, it
// was five pickles, followed by the storages. A tensor is a view of a storage.
#include <algorithm>
#include <map>

#include "io/tensors/pickle.h"
#include "io/tensors/zip.h"

namespace everygrad::io {
namespace {

using Kind = PickleValue::Kind;
using Span = std::span<const std::byte>;

constexpr int kDeepest = 32;
constexpr int64_t kMostValues = 1'000'000;
constexpr size_t kLongestKey = 1024;

StoredType storage_type(std::string_view name) {
  using enum StoredType::Kind;
  const std::map<std::string_view, StoredType> types{{"torch.FloatStorage", {real, 4}},
                                                     {"torch.DoubleStorage", {real, 8}},
                                                     {"torch.HalfStorage", {real, 2}},
                                                     {"torch.BFloat16Storage", {bfloat, 2}},
                                                     {"torch.LongStorage", {signed_integer, 8}},
                                                     {"torch.IntStorage", {signed_integer, 4}},
                                                     {"torch.ShortStorage", {signed_integer, 2}},
                                                     {"torch.CharStorage", {signed_integer, 1}},
                                                     {"torch.ByteStorage", {unsigned_integer, 1}},
                                                     {"torch.BoolStorage", {boolean, 1}}};
  check_format(types.contains(name), "it holds a ", name, ", which cannot be read");
  return types.at(name);
}

const PickleValue& item(const PickleValue& value, size_t index, Kind kind) {
  check_format(index < value.items.size() && value.items[index]->kind == kind, "a tensor's description is damaged");
  return *value.items[index];
}

IntList integers_in(const PickleValue& list) {
  check_format(std::ssize(list.items) <= kMaxRank, "a tensor has more than ", kMaxRank, " dimensions");
  IntList numbers;
  for (size_t i = 0; i < list.items.size(); ++i) numbers.push_back(item(list, i, Kind::integer).integer);
  return numbers;
}

/// A reference is ("storage", its class, its key, its device, its length), and in the old format a last None.
const PickleValue& storage_of(const PickleValue& reference) { return item(reference, 0, Kind::list); }

/// Collects the tensors of nested containers under dotted keys, and their numbers and texts as metadata.
class Collector {
 public:
  Collector(std::map<std::string, Span> storages, uint64_t file_size)
      : storages_(std::move(storages)), allowance_(8 * file_size + (1 << 26)) {}

  StoredFile collect(const PickleValue& root) && {
    visit(root, "", 0);
    return std::move(file_);
  }

 private:
  void visit(const PickleValue& value, const std::string& key, int depth) {
    check_format(depth <= kDeepest && ++visited_ <= kMostValues && key.size() <= kLongestKey,
                 "its containers are nested too deeply, or hold more than ", kMostValues, " values");
    const auto below = [&](const std::string& name) { return key.empty() ? name : concat(key, ".", name); };
    switch (value.kind) {
      case Kind::none: break;
      case Kind::integer:
      case Kind::real:
      case Kind::text:
        spend(value.text.size());
        file_.metadata[key] = text_of(value);
        break;
      case Kind::list:
        for (size_t i = 0; i < value.items.size(); ++i) visit(*value.items[i], below(concat(i)), depth + 1);
        break;
      case Kind::dict:
        for (size_t i = 0; i + 1 < value.items.size(); i += 2)
          visit(*value.items[i + 1], below(text_of(*value.items[i])), depth + 1);
        break;
      default: visit_object(value, key, depth);
    }
  }

  static std::string text_of(const PickleValue& value) {
    return value.kind == Kind::integer ? concat(value.integer)
           : value.kind == Kind::real  ? concat(value.real)
                                       : value.text;
  }

  void visit_object(const PickleValue& value, const std::string& key, int depth) {
    const std::string& name = value.text;
    if (name == "torch._utils._rebuild_tensor_v2" || name == "torch._utils._rebuild_tensor")
      return add_tensor(value, key.empty() ? kLoneName : key);
    const bool wraps_one = name.starts_with("torch._utils._rebuild_parameter") || name == "torch.Size";
    check_format(wraps_one && !value.items.empty(), "\"", key, "\" is a ", name.empty() ? "storage" : name,
                 ", and only tensors, numbers, texts, lists and dicts are read; save model.state_dict()");
    visit(*value.items[0], key, depth + 1);
  }

  /// Many views of one storage must not fill the memory.
  void spend(uint64_t bytes) {
    check_format(bytes <= allowance_, "its values are many times as large as the file");
    allowance_ -= bytes;
  }

  /// The arguments are a storage, the offset in it, the shape, the strides, and then what does not matter here.
  void add_tensor(const PickleValue& call, const std::string& key) {
    const PickleValue& storage = storage_of(item(call, 0, Kind::reference));
    const bool is_view = storage.items.size() > 5 && storage.items[5]->kind != Kind::none,
               has_flags = call.items.size() > 6 && !call.items[6]->items.empty();
    check_format(!is_view && !has_flags, "\"", key, "\" is a kind of view that cannot be read; clone it before saving");
    const auto found = storages_.find(item(storage, 2, Kind::text).text);
    check_format(found != storages_.end(), "the values of \"", key, "\" are missing");
    StoredTensor tensor{concat("\"", key, "\""), storage_type(item(storage, 1, Kind::global).text),
                        integers_in(item(call, 2, Kind::list))};
    spend(tensor.needed_bytes());
    if (tensor.needed_bytes() > 0)
      tensor.bytes =
          elements(tensor, found->second, item(call, 1, Kind::integer).integer, integers_in(item(call, 3, Kind::list)));
    file_.tensors.emplace_back(key, tensor);
  }

  /// Returns a view's elements in row-major order.
  Span elements(const StoredTensor& tensor, Span storage, int64_t offset, const IntList& strides) {
    const Shape& shape = tensor.shape;
    const auto size = static_cast<int64_t>(tensor.type.size), length = std::ssize(storage) / size;
    bool fits = strides.size() == shape.size() && offset >= 0 && offset < length, is_dense = true;
    for (int64_t d = std::ssize(shape), last = offset, inner = 1; fits && d-- > 0; inner *= shape[d]) {
      if (shape[d] == 1) continue;
      fits = strides[d] >= 0 && strides[d] <= (length - 1 - last) / (shape[d] - 1);
      last += fits ? strides[d] * (shape[d] - 1) : 0;
      is_dense = is_dense && strides[d] == inner;
    }
    check_format(fits, tensor.label, " reaches beyond its storage");
    if (is_dense) return storage.subspan(offset * size, tensor.needed_bytes());
    Bytes& copy = file_.buffers.emplace_back();
    for (int64_t i = 0, count = shape.product(); i < count; ++i) {
      int64_t place = offset;
      for (int64_t d = std::ssize(shape), rest = i; d-- > 0; rest /= shape[d]) place += rest % shape[d] * strides[d];
      append(copy, storage.subspan(place * size, size));
    }
    return copy;
  }

  std::map<std::string, Span> storages_;
  uint64_t allowance_;
  int64_t visited_ = 0;
  StoredFile file_{"pytorch"};
};

StoredFile parse_archive(Span bytes) {
  std::map<std::string, Span> storages;
  Cursor pickle{{}, "its pickle"};
  for (const ZipListing& listing : list_zip(bytes)) {
    const std::string name = listing.name.substr(listing.name.find('/') + 1);
    check_format(name != "constants.pkl", "it is a TorchScript program; export that to ONNX, or save its state_dict()");
    check_format(listing.method == 0, "it has been compressed again; use the file as torch.save wrote it");
    // PyTorch can be told to leave the checksums out.
    check_format(listing.crc == 0 || listing.crc == crc32(listing.data), listing.name, " is damaged");
    check_format(name != "byteorder" || as_text(listing.data) == "little", "it is big-endian");
    if (name == "data.pkl") pickle.rest = listing.data;
    if (name.starts_with("data/")) storages[name.substr(5)] = listing.data;
  }
  std::deque<PickleValue> arena;
  return Collector(std::move(storages), bytes.size()).collect(read_pickle(pickle, arena));
}

StoredFile parse_old_format(Span bytes) {
  Cursor cursor{bytes};
  std::deque<PickleValue> arena;
  // The magic number, the format's version, and the sizes of C's types.
  for (int i = 0; i < 3; ++i) read_pickle(cursor, arena);
  const PickleValue &root = read_pickle(cursor, arena), &keys = read_pickle(cursor, arena);
  std::map<std::string, size_t> widths;
  for (const PickleValue& value : arena) {
    if (value.kind != Kind::reference || item(storage_of(value), 0, Kind::text).text != "storage") continue;
    widths[item(storage_of(value), 2, Kind::text).text] =
        storage_type(item(storage_of(value), 1, Kind::global).text).size;
  }
  std::map<std::string, Span> storages;
  for (const PickleValue* key : keys.items) {
    const uint64_t length = cursor.number(8);
    check_format(widths.contains(key->text) && length <= bytes.size(),
                 "it is cut short, or its list of storages is damaged");
    storages[key->text] = cursor.take(length * widths.at(key->text));
  }
  return Collector(std::move(storages), bytes.size()).collect(root);
}

/// The pickle of the old format's magic number, after its protocol.
constexpr std::string_view kOldMagic = "\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";

}  // namespace

bool looks_like_pytorch(Span bytes) {
  const std::string_view start = as_text(bytes).substr(0, 1024);
  if (start.starts_with("\x80")) return start.substr(0, 32).find(kOldMagic) != start.npos;
  const auto is_pickle = [](const ZipListing& listing) { return listing.name.ends_with("/data.pkl"); };
  return start.starts_with("PK\3\4") &&
         (start.find("/data.pkl") != start.npos || std::ranges::any_of(list_zip(bytes), is_pickle));
}

StoredFile parse_pytorch(Span bytes) {
  return as_text(bytes).starts_with("PK") ? parse_archive(bytes) : parse_old_format(bytes);
}

}  // namespace everygrad::io
