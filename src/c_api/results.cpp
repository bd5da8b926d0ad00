#include "c_api/results.h"

#include <limits>
#include <new>

#include "base/check.h"
#include "c_api/names.h"

namespace everygrad::c_api {
namespace {

std::vector<std::shared_ptr<void>> kept;

template <class Container>
eg_value keep(eg_tag tag, Container container) {
  check(container.size() <= std::numeric_limits<uint32_t>::max(), "a result of 4 GiB or more cannot cross the C ABI");
  const auto stored = std::make_shared<Container>(std::move(container));
  kept.push_back(stored);
  return {.tag = tag, .size = static_cast<uint32_t>(stored->size()), .as = {.bytes = stored->data()}};
}

eg_status status_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::invalid_argument: return EG_INVALID_ARGUMENT;
    case ErrorKind::out_of_range: return EG_OUT_OF_RANGE;
    case ErrorKind::out_of_memory: return EG_OUT_OF_MEMORY;
    case ErrorKind::device: return EG_DEVICE_ERROR;
    case ErrorKind::format: return EG_FORMAT_ERROR;
    case ErrorKind::io: return EG_IO_ERROR;
  }
  return EG_INVALID_ARGUMENT;
}

eg_status describe_or_throw(eg_value& message) {
  try {
    throw;
  } catch (const Error& error) {
    message = to_value(with_host_names(error.what()));
    return status_of(error.kind());
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    message = to_value(error.what());
  } catch (...) {
    message = to_value("an unknown exception was thrown");
  }
  return EG_INVALID_ARGUMENT;
}

}  // namespace

void forget_results() { kept.clear(); }
std::shared_ptr<void> hold_results() { return std::make_shared<decltype(kept)>(kept); }
void keep_results(std::shared_ptr<void> hold) { kept.push_back(std::move(hold)); }

eg_status describe_exception(eg_value& message) {
  try {
    return describe_or_throw(message);
  } catch (...) {
    static constexpr char kText[] = "out of host memory";
    message = {.tag = EG_STRING, .size = sizeof kText - 1, .as = {.text = kText}};
    return EG_OUT_OF_MEMORY;
  }
}

eg_value collection(eg_tag tag, std::vector<eg_value> items) { return keep(tag, std::move(items)); }

eg_value record(eg_tag tag, std::initializer_list<std::pair<const char*, eg_value>> fields) {
  std::vector<eg_value> items;
  for (const auto& [name, value] : fields) items.insert(items.end(), {to_value(host_name(name)), value});
  return collection(tag, std::move(items));
}

eg_value to_value(std::string_view text) { return keep(EG_STRING, std::string(text)); }
eg_value to_value(DType dtype) { return to_value(to_string(dtype)); }
eg_value to_value(DeviceKind kind) { return to_value(to_string(kind)); }
eg_value to_value(const IntList& list) { return to_value(std::vector<int64_t>(list.begin(), list.end())); }
eg_value to_value(Tensor tensor) { return tensor.defined() ? handle(EG_TENSOR, new Box(std::move(tensor))) : kNone; }
eg_value to_value(const Device& device) { return handle(EG_DEVICE, new Box(device)); }
eg_value to_value(const StateDict& tensors) { return map_to_value(tensors); }
eg_value to_value(std::vector<std::byte> bytes) { return keep(EG_BYTES, std::move(bytes)); }

}  // namespace everygrad::c_api
