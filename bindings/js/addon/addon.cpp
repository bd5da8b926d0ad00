// The Node-API addon. It gives JavaScript what a wasm instance does: functions that take and return numbers, imports
// that do the same, and a way to read and write memory. So call.ts and the hosts serve both without knowing which.
#include <node_api.h>

#include <array>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <span>
#include <tuple>
#include <utility>

#include "backends/js_call.h"
#include "base/check.h"
#include "exports.h"

namespace everygrad::js {
namespace {

/// Set while JavaScript is calling the addon. At other times, as when the process ends, it must not be called back.
thread_local napi_env caller = nullptr;
napi_ref imports = nullptr;

constexpr size_t kMostArguments = 10;
using Values = std::array<napi_value, kMostArguments>;

napi_value number(napi_env env, double value) {
  napi_value result = nullptr;
  napi_create_double(env, value, &result);
  return result;
}

/// Reads a number or a boolean. Anything else is 0, as it is to wasm.
double number_in(napi_env env, napi_value value) {
  double result = 0;
  if (napi_get_value_double(env, value, &result) == napi_ok) return std::isnan(result) ? 0 : result;
  bool flag = false;
  napi_get_value_bool(env, value, &flag);
  return flag ? 1 : 0;
}

std::span<std::byte> bytes_in(napi_env env, napi_value value) {
  auto type = napi_int8_array;
  size_t size = 0;
  void* data = nullptr;
  napi_get_typedarray_info(env, value, &type, &size, &data, nullptr, nullptr);
  check(type == napi_uint8_array, "the addon takes bytes as a Uint8Array");
  return {static_cast<std::byte*>(data), size};
}

/// The text of the pending exception, which this clears.
std::string take_exception(napi_env env) {
  napi_value exception = nullptr;
  std::array<char, 500> text = {};
  napi_get_and_clear_last_exception(env, &exception);
  napi_coerce_to_string(env, exception, &exception);
  napi_get_value_string_utf8(env, exception, text.data(), text.size(), nullptr);
  return text.data();
}

/// Makes a function that JavaScript can call out of `kBody`.
template <napi_value (*kBody)(napi_env, const Values&)>
napi_value entry(napi_env env, napi_callback_info info) {
  Values arguments = {};
  size_t count = 4;
  napi_get_cb_info(env, info, &count, arguments.data(), nullptr, nullptr);
  napi_env outer = std::exchange(caller, env);
  napi_value result = nullptr;
  try {
    result = kBody(env, arguments);
  } catch (const std::exception& error) {
    napi_throw_error(env, nullptr, error.what());
  }
  caller = outer;
  return result;
}

template <class Result, class... Arguments>
napi_value apply_to_numbers(Result (*function)(Arguments...), napi_env env, const Values& values) {
  size_t next = 0;
  const std::tuple<Arguments...> arguments{from_number<Arguments>(number_in(env, values.at(next++)))...};
  if constexpr (std::is_void_v<Result>) {
    std::apply(function, arguments);
    return nullptr;
  } else {
    return number(env, to_number(std::apply(function, arguments)));
  }
}

template <auto kFunction>
napi_value with_numbers(napi_env env, const Values& values) {
  return apply_to_numbers(kFunction, env, values);
}

/// attach(imports): whether the caller may use the library. Its state is the process's, so only the first caller may.
napi_value attach(napi_env env, const Values& values) {
  static std::atomic_flag is_taken;
  if (is_taken.test_and_set()) return number(env, 0);
  napi_create_reference(env, values[0], 1, &imports);
  return number(env, 1);
}

/// addressOf(bytes)
napi_value address_of(napi_env env, const Values& values) {
  return number(env, to_number(bytes_in(env, values[0]).data()));
}

/// read(address, bytes): fills the bytes.
napi_value read(napi_env env, const Values& values) {
  const std::span<std::byte> bytes = bytes_in(env, values[1]);
  if (!bytes.empty()) std::memcpy(bytes.data(), from_number<void*>(number_in(env, values[0])), bytes.size());
  return nullptr;
}

/// write(address, bytes)
napi_value write(napi_env env, const Values& values) {
  const std::span<std::byte> bytes = bytes_in(env, values[1]);
  if (!bytes.empty()) std::memcpy(from_number<void*>(number_in(env, values[0])), bytes.data(), bytes.size());
  return nullptr;
}

/// text(address): the string that ends with a zero.
napi_value text(napi_env env, const Values& values) {
  napi_value result = nullptr;
  napi_create_string_utf8(env, from_number<const char*>(number_in(env, values[0])), NAPI_AUTO_LENGTH, &result);
  return result;
}

void* allocate(size_t size) { return ::operator new(size, std::nothrow); }
void deallocate(void* block) { ::operator delete(block); }

constexpr std::pair<const char*, napi_callback> kExports[] = {
    {"attach", entry<attach>},
    {"addressOf", entry<address_of>},
    {"read", entry<read>},
    {"write", entry<write>},
    {"text", entry<text>},
    {"settle", entry<with_numbers<settle>>},
    {"_malloc", entry<with_numbers<allocate>>},
    {"_free", entry<with_numbers<deallocate>>},
    {"_eg_find", entry<with_numbers<eg_find>>},
    {"_eg_call", entry<with_numbers<eg_call>>},
    {"_eg_release", entry<with_numbers<eg_release>>},
    {"_eg_use_camel_case", entry<with_numbers<eg_use_camel_case>>},
    {"_eg_js_then", entry<with_numbers<eg_js_then>>},
    {"_eg_js_make_callback", entry<with_numbers<eg_js_make_callback>>},
    {"_eg_js_running_workers", entry<with_numbers<eg_js_running_workers>>},
};

}  // namespace

double call_import(const char* name, std::initializer_list<double> arguments, bool may_throw) {
  napi_env env = caller;
  if (env == nullptr) return 0;
  napi_handle_scope scope = nullptr;
  napi_open_handle_scope(env, &scope);
  Values values = {};
  size_t count = 0;
  for (const double argument : arguments) values.at(count++) = number(env, argument);
  napi_value object = nullptr;
  napi_value function = nullptr;
  napi_value result = nullptr;
  const bool has_returned = napi_get_reference_value(env, imports, &object) == napi_ok &&
                            napi_get_named_property(env, object, name, &function) == napi_ok &&
                            napi_call_function(env, object, function, count, values.data(), &result) == napi_ok;
  const double answer = has_returned ? number_in(env, result) : 0;
  const std::string failure = has_returned ? "" : take_exception(env);
  napi_close_handle_scope(env, scope);
  if (!has_returned && may_throw) fail(ErrorKind::device, "JavaScript failed in ", name, ": ", failure);
  return answer;
}

}  // namespace everygrad::js

NAPI_MODULE_INIT() {
  for (const auto& [name, callback] : everygrad::js::kExports) {
    napi_value function = nullptr;
    napi_create_function(env, name, NAPI_AUTO_LENGTH, callback, nullptr, &function);
    napi_set_named_property(env, exports, name, function);
  }
  return exports;
}
