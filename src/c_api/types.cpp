#include "c_api/types.h"

#include <utility>

#include "base/check.h"
#include "base/dtype.h"
#include "c_api/names.h"
#include "nn/numbers.h"
#include "optim/muon.h"

namespace everygrad::c_api {
namespace {

using Bytes = std::span<const std::byte>;

std::optional<DType> dtype_named(std::string_view name) { return find_dtype(&DTypeInfo::name, name); }

}  // namespace

eg_value field(const eg_value& map, std::string_view name) {
  for (size_t i = 1; map.tag == EG_MAP && i < map.size; i += 2) {
    if (spells(text(items(map)[i - 1]), name)) return items(map)[i];
  }
  return {};
}

eg_value call_host(const HostFunction& function, std::initializer_list<eg_value> arguments) {
  eg_value result = kNone;
  const eg_status status = function.callback(function.context.get(), arguments.begin(), arguments.size(), &result);
  if (status != EG_OK) fail_callback(result.tag == EG_STRING ? text(result) : "it did not say why");
  return result;
}

void fail_callback(std::string_view message) { fail(ErrorKind::invalid_argument, "a callback failed: ", message); }
void refuse_host_result(const std::string& expected) {
  fail(ErrorKind::invalid_argument, "a callback must return ", expected);
}

std::string Type<eg_value>::name() { return "a value"; }
bool Type<eg_value>::accepts(const eg_value& /*value*/) { return true; }
eg_value Type<eg_value>::read(const eg_value& value) { return value; }

std::string Type<bool>::name() { return "true or false"; }
bool Type<bool>::accepts(const eg_value& value) { return value.tag == EG_BOOL; }
bool Type<bool>::read(const eg_value& value) { return value.as.integer != 0; }

std::string Type<int64_t>::name() { return "an integer"; }
bool Type<int64_t>::accepts(const eg_value& value) { return value.tag == EG_INT; }
int64_t Type<int64_t>::read(const eg_value& value) { return value.as.integer; }

std::string Type<uint64_t>::name() { return "an integer from 0 up"; }
bool Type<uint64_t>::accepts(const eg_value& value) { return value.tag == EG_INT && value.as.integer >= 0; }
uint64_t Type<uint64_t>::read(const eg_value& value) { return static_cast<uint64_t>(value.as.integer); }

std::string Type<double>::name() { return "a number"; }
bool Type<double>::accepts(const eg_value& value) { return value.tag == EG_INT || value.tag == EG_REAL; }
double Type<double>::read(const eg_value& value) {
  return value.tag == EG_REAL ? value.as.real : static_cast<double>(value.as.integer);
}

std::string Type<Scalar>::name() { return "a number"; }
bool Type<Scalar>::accepts(const eg_value& value) { return value.tag == EG_BOOL || Type<double>::accepts(value); }
Scalar Type<Scalar>::read(const eg_value& value) {
  if (value.tag == EG_BOOL) return value.as.integer != 0;
  // A host that cannot tell 1e10 from an integer must not have it taken for an int32.
  if (value.tag == EG_INT && std::in_range<int32_t>(value.as.integer)) return value.as.integer;
  return Type<double>::read(value);
}

std::string Type<std::string_view>::name() { return "a string"; }
bool Type<std::string_view>::accepts(const eg_value& value) { return value.tag == EG_STRING; }
std::string_view Type<std::string_view>::read(const eg_value& value) { return text(value); }

std::string Type<Bytes>::name() { return "bytes"; }
bool Type<Bytes>::accepts(const eg_value& value) { return value.tag == EG_BYTES; }
Bytes Type<Bytes>::read(const eg_value& value) { return {static_cast<const std::byte*>(value.as.bytes), value.size}; }

std::string Type<std::vector<std::byte>>::name() { return "bytes"; }
bool Type<std::vector<std::byte>>::accepts(const eg_value& value) { return value.tag == EG_BYTES; }
std::vector<std::byte> Type<std::vector<std::byte>>::read(const eg_value& value) {
  const Bytes bytes = Type<Bytes>::read(value);
  return {bytes.begin(), bytes.end()};
}

std::string Type<DType>::name() {
  std::string names;
  for (const DTypeInfo& info : kDTypes) {
    if (!names.empty()) names += &info == std::end(kDTypes) - 1 ? " or " : ", ";
    names += concat("\"", info.name, "\"");
  }
  return names;
}
bool Type<DType>::accepts(const eg_value& value) { return value.tag == EG_STRING && dtype_named(text(value)); }
DType Type<DType>::read(const eg_value& value) { return dtype_named(text(value)).value_or(DType::float32); }

std::string Type<IntList>::name() { return "an integer or a list of integers"; }
bool Type<IntList>::accepts(const eg_value& value) {
  return value.tag == EG_INT || Type<std::vector<int64_t>>::accepts(value);
}
IntList Type<IntList>::read(const eg_value& value) {
  if (value.tag == EG_INT) return value.as.integer;
  IntList list;
  for (const eg_value& item : items(value)) list.push_back(item.tag == EG_NONE ? kInputSize : item.as.integer);
  return list;
}

std::string Type<SizesOrNone>::name() { return "an integer, or a list of integers and nulls"; }
bool Type<SizesOrNone>::accepts(const eg_value& value) {
  return value.tag == EG_INT || Type<std::vector<std::optional<int64_t>>>::accepts(value);
}

std::string Type<std::vector<double>>::name() { return "a number or a list of numbers"; }
bool Type<std::vector<double>>::accepts(const eg_value& value) {
  return std::ranges::all_of(one_or_list(value), Type<double>::accepts);
}
std::vector<double> Type<std::vector<double>>::read(const eg_value& value) {
  std::vector<double> list;
  for (const eg_value& item : one_or_list(value)) list.push_back(Type<double>::read(item));
  return list;
}

std::string Type<Padding>::name() { return R"(an integer, a list of integers, "same" or "valid")"; }
bool Type<Padding>::accepts(const eg_value& value) {
  return value.tag == EG_STRING ? text(value) == "same" || text(value) == "valid" : Type<IntList>::accepts(value);
}
Padding Type<Padding>::read(const eg_value& value) {
  return value.tag == EG_STRING ? Padding(text(value)) : Padding(Type<IntList>::read(value));
}

std::string Type<Index>::name() {
  return R"(an integer, a slice such as "1:3", "...", null, a list of integers or a tensor)";
}
bool Type<Index>::accepts(const eg_value& value) {
  return value.tag == EG_NONE || value.tag == EG_STRING || value.tag == EG_TENSOR || Type<IntList>::accepts(value);
}
Index Type<Index>::read(const eg_value& value) {
  switch (value.tag) {
    case EG_NONE: return kNewAxis;
    case EG_INT: return value.as.integer;
    case EG_STRING: return text(value);
    case EG_TENSOR: return Type<Tensor>::read(value);
    default: return Type<std::vector<int64_t>>::read(value);
  }
}

std::string Type<TensorList>::name() { return "a tensor or a list of tensors"; }
bool Type<TensorList>::accepts(const eg_value& value) {
  return value.tag == EG_TENSOR || Type<std::vector<std::optional<Tensor>>>::accepts(value);
}
TensorList Type<TensorList>::read(const eg_value& value) {
  TensorList list;
  for (const eg_value& item : one_or_list(value)) list.push_back(Type<Tensor>::read(item));
  return list;
}

std::string Type<Tensor>::name() { return "a tensor"; }
bool Type<Tensor>::accepts(const eg_value& value) { return value.tag == EG_TENSOR; }
const Tensor& Type<Tensor>::read(const eg_value& value) {
  static const Tensor none;
  return value.tag == EG_TENSOR ? unbox<Tensor>(value.as.object) : none;
}

std::string Type<Operand>::name() { return "a tensor or a number"; }
bool Type<Operand>::accepts(const eg_value& value) { return value.tag == EG_TENSOR || Type<Scalar>::accepts(value); }
Operand Type<Operand>::read(const eg_value& value) {
  return value.tag == EG_TENSOR ? Operand(Type<Tensor>::read(value)) : Operand(Type<Scalar>::read(value));
}

std::string Type<Device>::name() { return "an open device"; }
bool Type<Device>::accepts(const eg_value& value) { return value.tag == EG_DEVICE; }
const Device& Type<Device>::read(const eg_value& value) { return unbox<Device>(value.as.object); }

std::string Type<StateDict>::name() { return "a map from names to tensors"; }
bool Type<StateDict>::accepts(const eg_value& value) {
  return Type<std::map<std::string, Tensor, std::less<>>>::accepts(value);
}
StateDict Type<StateDict>::read(const eg_value& value) {
  StateDict tensors;
  for (size_t i = 1; i < value.size; i += 2)
    tensors.set(text(items(value)[i - 1]), Type<Tensor>::read(items(value)[i]));
  return tensors;
}

std::string Type<optim::ParamGroup>::name() { return "a map of params and their options"; }
bool Type<optim::ParamGroup>::accepts(const eg_value& value) {
  return Type<std::vector<Tensor>>::accepts(field(value, "params"));
}
optim::ParamGroup Type<optim::ParamGroup>::read(const eg_value& value) {
  optim::ParamGroup group{Type<std::vector<Tensor>>::read(field(value, "params"))};
  for (size_t i = 1; i < value.size; i += 2) {
    const std::string key = cpp_name(text(items(value)[i - 1]));
    const eg_value& option = items(value)[i];
    if ((key == "betas" || key == "ns_coefficients") && Type<std::vector<double>>::accepts(option)) {
      int number = 0;
      for (const double item : Type<std::vector<double>>::read(option)) {
        group.options[concat(key.substr(0, key.size() - 1), ++number)] = item;
      }
    } else if (key == "adjust_lr_fn" && option.tag == EG_STRING) {
      group.options["match_rms_adamw"] = optim::matches_adamw(text(option));
    } else if (key != "params" && option.tag != EG_ABSENT) {
      check(Type<Scalar>::accepts(option), "the option ", key, " of a parameter group must be a number");
      group.options[key] = Type<Scalar>::read(option).value();
    }
  }
  return group;
}

}  // namespace everygrad::c_api
