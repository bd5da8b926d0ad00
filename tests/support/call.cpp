// Calls ops by name through the C ABI, so a new op needs no change here.
#include <deque>

#include "base/dtype.h"
#include "c_api/types.h"
#include "everygrad/nn/losses.h"
#include "everygrad/nn/stateless.h"
#include "everygrad/ops.h"
#include "support/replay.h"

namespace everygrad::testing {
namespace {

template <class Class>
bool is(const nn::Module& module) {
  return dynamic_cast<const Class*>(&module) != nullptr;
}

/// Converts JSON to `eg_value`s, and owns the memory that they point to.
class Arguments {
 public:
  explicit Arguments(std::vector<Tensor>& tensors) : tensors_(tensors) {}

  eg_value invoke(const Json& call);

  eg_value convert(const Json& json) {
    if (json.is_null()) return {.tag = EG_NONE};
    if (json.is_boolean()) return {.tag = EG_BOOL, .as = {.integer = json.get<bool>()}};
    if (json.is_number_integer()) return {.tag = EG_INT, .as = {.integer = json}};
    if (json.is_number()) return {.tag = EG_REAL, .as = {.real = json}};
    if (json.is_string()) return text(json.get_ref<const std::string&>());
    if (json.contains("number")) return {.tag = EG_REAL, .as = {.real = to_number(json["number"])}};
    if (json.contains("module")) {
      return c_api::handle(EG_INSTANCE, modules_.emplace_back(invoke(json["module"]).as.object).get());
    }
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

  std::vector<Tensor>& tensors_;
  std::vector<std::unique_ptr<eg_object>> modules_;
  std::deque<c_api::Box<Tensor>> boxes_;
  std::deque<std::vector<eg_value>> lists_;
};

void take_tensors(const eg_value& value, std::vector<Tensor>& tensors) {
  if (value.tag == EG_TENSOR) {
    tensors.push_back(c_api::unbox<Tensor>(value.as.object));
    eg_release(value.as.object);
  } else if (value.tag == EG_BOOL) {
    tensors.push_back(full({}, value.as.integer, {.dtype = DType::boolean}));
  } else if (value.tag == EG_LIST || value.tag == EG_TUPLE) {
    for (const eg_value& item : std::span(value.as.items, value.size)) take_tensors(item, tensors);
  }
}

void take_when_ready(eg_object* future, std::vector<Tensor>& tensors) {
  struct Waiter {
    std::vector<Tensor>& tensors;
    Promise<eg_status> done;
  } waiter{tensors};
  const eg_completion completion = [](void* context, eg_status status, const eg_value* value) {
    take_tensors(*value, static_cast<Waiter*>(context)->tensors);
    static_cast<Waiter*>(context)->done.resolve(status);
  };
  eg_then(future, completion, &waiter);
  ASSERT_EQ(waiter.done.future().get(), EG_OK);
}

/// Loads a module's state strictly, then replaces the source tensors in `tensors` with the module's own.
void load(nn::Module& module, const Json& call, std::vector<Tensor>& tensors) {
  StateDict state;
  for (const auto& [key, entry] : call["state"].items()) state.set(key, tensors.at(entry["tensor"]));
  for (const auto& [key, tensor] : state) {
    if (is_half(tensor.dtype())) module.to(tensor.dtype());
  }
  module.load_state_dict(state);
  module.train(call["training"]);
  for (const StateDict& own : {module.named_parameters(), module.named_buffers()}) {
    for (const auto& [key, tensor] : own) tensors.at(call["state"].at(key)["tensor"]) = tensor;
  }
}

eg_value Arguments::invoke(const Json& call) {
  std::vector<eg_value> arguments;
  for (const Json& argument : call.at("args")) arguments.push_back(convert(argument));
  if (call.contains("named")) arguments.push_back(convert(call["named"]));
  const std::string op = call.at("op");
  int32_t function = std::max(eg_find(op.c_str()), eg_find(("F." + op).c_str()));
  if (op == "forward") {
    nn::Module& module = c_api::Type<nn::Module>::read(arguments[0]);
    load(module, call, tensors_);
    const std::string owner = is<nn::Layer>(module)        ? "nn.Layer"
                              : is<nn::Loss>(module)       ? "nn.Loss"
                              : is<nn::Comparison>(module) ? "nn.Comparison"
                              : is<nn::MaxUnpool>(module)  ? "nn.MaxUnpool"
                                                           : call["args"][0]["module"]["op"].get<std::string>();
    function = eg_find((owner + ".forward").c_str());
  }
  eg_value result;
  const eg_status status = eg_call(function, arguments.data(), arguments.size(), &result);
  if (status != EG_OK) throw Error(static_cast<ErrorKind>(status - 1), std::string(result.as.text, result.size));
  return result;
}

}  // namespace

void apply_call(const Json& call, std::vector<Tensor>& tensors) {
  const eg_value result = Arguments(tensors).invoke(call);
  if (result.tag == EG_FUTURE) return take_when_ready(result.as.object, tensors);
  take_tensors(result, tensors);
}

}  // namespace everygrad::testing
