// Calls an op by its name, through the C ABI's table, so that a new op needs no line here.
#include <deque>

#include "c_api/object.h"
#include "support/replay.h"

namespace everygrad::testing {
namespace {

/// Turns JSON into tagged values, and owns what they point to.
class Arguments {
 public:
  explicit Arguments(const std::vector<Tensor>& tensors) : tensors_(tensors) {}

  eg_value convert(const Json& json) {
    if (json.is_null()) return {.tag = EG_NONE};
    if (json.is_boolean()) return {.tag = EG_BOOL, .as = {.integer = json.get<bool>()}};
    if (json.is_number_integer()) return {.tag = EG_INT, .as = {.integer = json}};
    if (json.is_number()) return {.tag = EG_REAL, .as = {.real = json}};
    if (json.is_string()) return text(json.get_ref<const std::string&>());
    if (json.contains("number")) return {.tag = EG_REAL, .as = {.real = to_number(json["number"])}};
    if (json.contains("tensor")) {
      return {.tag = EG_TENSOR, .as = {.object = &boxes_.emplace_back(tensors_.at(json["tensor"]))}};
    }
    std::vector<eg_value>& items = lists_.emplace_back();
    for (auto item = json.begin(); item != json.end(); ++item) {
      if (json.is_object()) items.push_back(text(item.key()));
      items.push_back(convert(*item));
    }
    return {json.is_object() ? EG_MAP : EG_LIST, static_cast<uint32_t>(items.size()), {.items = items.data()}};
  }

 private:
  static eg_value text(const std::string& string) {
    return {EG_STRING, static_cast<uint32_t>(string.size()), {.text = string.data()}};
  }

  const std::vector<Tensor>& tensors_;
  std::deque<c_api::Box<Tensor>> boxes_;
  std::deque<std::vector<eg_value>> lists_;
};

void take_tensors(const eg_value& value, std::vector<Tensor>& tensors) {
  if (value.tag == EG_TENSOR) {
    tensors.push_back(c_api::unbox<Tensor>(value.as.object));
    eg_release(value.as.object);
  } else if (value.tag == EG_LIST || value.tag == EG_TUPLE) {
    for (const eg_value& item : std::span(value.as.items, value.size)) take_tensors(item, tensors);
  }
}

}  // namespace

void apply_call(const Json& call, std::vector<Tensor>& tensors) {
  const std::string op = call.at("op");
  const int32_t function = std::max(eg_find(op.c_str()), eg_find(("F." + op).c_str()));
  Arguments converter(tensors);
  std::vector<eg_value> arguments;
  for (const Json& argument : call.at("args")) arguments.push_back(converter.convert(argument));
  if (call.contains("named")) arguments.push_back(converter.convert(call["named"]));
  eg_value result;
  const eg_status status = eg_call(function, arguments.data(), arguments.size(), &result);
  if (status != EG_OK) throw Error(static_cast<ErrorKind>(status - 1), std::string(result.as.text, result.size));
  take_tensors(result, tensors);
}

}  // namespace everygrad::testing
