// The C ABI's entry points. A call goes to the first overload that accepts its arguments; when none does, the error
// is that of the overload which accepted the most.
#include "base/check.h"
#include "c_api/names.h"
#include "c_api/table.h"

namespace everygrad::c_api {
namespace {

// Collects the leading arguments that are items of a variadic parameter into `list`, and returns their number. Returns
// 0 for a single argument that the parameter accepts as it is.
size_t gather(const Parameter& parameter, std::span<const eg_value> given, eg_value& list) {
  if (!parameter.variadic) return 0;
  const auto is_item = [&](const eg_value& value) { return parameter.accepts({EG_LIST, 1, {.items = &value}}); };
  list = {EG_LIST,
          static_cast<uint32_t>(std::ranges::find_if_not(given, is_item) - given.begin()),
          {.items = given.data()}};
  return list.size == 1 && parameter.accepts(given[0]) ? 0 : list.size;
}

// The result of matching the arguments to one overload: how many were accepted, and the first fault.
struct Match {
  enum class Fault : uint8_t { none, too_many, unknown, repeated, missing, wrong_type };
  Fault fault = Fault::none;
  size_t accepted = 0;
  const Parameter* parameter = nullptr;
  const eg_value* value = nullptr;

  bool failed(Fault why, const Parameter* where, const eg_value* what = nullptr) {
    *this = {why, accepted, where, what};
    return false;
  }

  bool take(const Parameter& target, const eg_value& given, const eg_value*& slot) {
    if (given.tag == EG_ABSENT) return true;
    if (slot != nullptr) return failed(Fault::repeated, &target);
    if (target.accepts(given)) {
      slot = &given;
    } else if (given.tag != EG_NONE || target.required || target.accepts == Type<bool>::accepts) {
      // None selects an optional parameter's default, as in PyTorch. Not for a flag, since PyTorch reads that as false.
      return failed(Fault::wrong_type, &target, &given);
    }
    ++accepted;
    return true;
  }

  bool bind(std::span<const Parameter> parameters, std::span<const eg_value> given, Arguments& arguments) {
    std::span<const eg_value> named;
    const eg_value* map = nullptr;
    // The required parameter in whose position the map of named arguments stands, if any.
    const Parameter* displaced = nullptr;
    if (!given.empty() && given.back().tag == EG_MAP &&
        (given.size() > parameters.size() || !parameters[given.size() - 1].accepts(given.back()))) {
      named = items(given.back());
      map = &given.back();
      given = given.first(given.size() - 1);
      if (given.size() < parameters.size() && parameters[given.size()].required) displaced = &parameters[given.size()];
    }
    for (size_t i = 0; !given.empty(); ++i) {
      if (i >= parameters.size() && given[0].tag != EG_ABSENT) return failed(Fault::too_many, nullptr);
      const size_t count = i < parameters.size() ? gather(parameters[i], given, arguments.gathered) : 0;
      if (i < parameters.size() &&
          !take(parameters[i], count > 0 ? arguments.gathered : given[0], arguments.values[i])) {
        return false;
      }
      given = given.subspan(std::max<size_t>(count, 1));
    }
    for (size_t key = 0; key + 1 < named.size(); key += 2) {
      size_t i = 0;
      while (i < parameters.size() && !spells(text(named[key]), parameters[i].name)) ++i;
      // The map was meant as a positional argument, such as a state dict, and was rejected for one of its values.
      if (i == parameters.size() && key == 0 && displaced != nullptr && displaced->accepts({EG_MAP, 0, {}})) {
        return failed(Fault::wrong_type, displaced, map);
      }
      if (i == parameters.size()) return failed(Fault::unknown, nullptr, &named[key]);
      if (!take(parameters[i], named[key + 1], arguments.values[i])) return false;
    }
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (parameters[i].required && arguments.values[i] == nullptr) return failed(Fault::missing, &parameters[i]);
    }
    return true;
  }
};

std::string describe(const eg_value& value) {
  switch (value.tag) {
    case EG_NONE: return "null";
    case EG_BOOL: return value.as.integer != 0 ? "true" : "false";
    case EG_INT: return concat(value.as.integer);
    case EG_REAL: return concat(value.as.real);
    case EG_STRING: return concat("\"", text(value).substr(0, 40), "\"");
    case EG_BYTES: return "bytes";
    case EG_LIST: return "this list";
    case EG_TENSOR: return "a tensor";
    case EG_DEVICE: return "a device";
    case EG_CALLBACK: return "a function";
    default: return "this object";
  }
}

std::string explain(const Match& match, const Overload& overload) {
  std::string names;
  for (const Parameter& parameter : overload.parameters) {
    if (std::string_view(parameter.name) != "self") names += (names.empty() ? "" : ", ") + host_name(parameter.name);
  }
  const std::string name = match.parameter != nullptr ? host_name(match.parameter->name) : "";
  switch (match.fault) {
    case Match::Fault::none:
    case Match::Fault::too_many: break;
    case Match::Fault::unknown: return concat("unknown argument ", describe(*match.value), "; it takes (", names, ")");
    case Match::Fault::repeated: return concat(name, " is given twice");
    case Match::Fault::missing: return concat(name, " is missing; it takes (", names, ")");
    case Match::Fault::wrong_type:
      return concat(name, " must be ", match.parameter->expected(), ", not ", describe(*match.value));
  }
  return concat("too many arguments; it takes (", names, ")");
}

eg_value dispatch(const Function& function, std::span<const eg_value> given) {
  Match closest;
  const Overload* closest_overload = nullptr;
  for (const Overload& overload : function.overloads) {
    Arguments arguments;
    Match match;
    if (match.bind(overload.parameters, given, arguments)) return overload.thunk(arguments);
    if (closest_overload == nullptr || match.accepted > closest.accepted || closest.fault == Match::Fault::too_many) {
      closest = match;
      closest_overload = &overload;
    }
  }
  throw Error(ErrorKind::invalid_argument, concat(host_name(function.name), ": ", explain(closest, *closest_overload)));
}

void collect_owners(const eg_value& value, std::vector<std::shared_ptr<void>>& owners) {
  for (const eg_value& item : one_or_list(value)) {
    if (item.tag == EG_INSTANCE) owners.push_back(static_cast<Instance*>(item.as.object)->owner);
  }
}

// Waits for a future, passes its result or its error to `completion`, and then releases it.
Future<> complete(std::unique_ptr<AnyFuture> future, eg_completion completion, void* context) {
  struct Awaiter {
    AnyFuture* future;
    bool await_ready() const { return future->ready(); }
    void await_suspend(std::coroutine_handle<> waiter) const { future->resume_when_ready(waiter); }
    eg_value await_resume() const { return future->get(); }
  };
  eg_value value = kNone;
  eg_status status = EG_OK;
  try {
    value = co_await Awaiter{future.get()};
  } catch (...) {
    status = describe_exception(value);
  }
  completion(context, status, &value);
}

}  // namespace

std::shared_ptr<void> Arguments::owner(const std::shared_ptr<void>& object) const {
  struct Owner {
    std::vector<std::shared_ptr<void>> needed;
    std::shared_ptr<void> object;
  };
  Owner owner{.object = object};
  for (const eg_value* value : values) {
    if (value != nullptr) collect_owners(*value, owner.needed);
  }
  return std::make_shared<Owner>(std::move(owner));
}

}  // namespace everygrad::c_api

namespace api = everygrad::c_api;

int32_t eg_find(const char* name) {
  const auto table = api::functions();
  const auto name_of = [](const api::Function& function) { return std::string_view(function.name); };
  const auto found = std::ranges::lower_bound(table, std::string_view(name), {}, name_of);
  return found != table.end() && name_of(*found) == name ? static_cast<int32_t>(found - table.begin()) : -1;
}

const char* eg_function_name(int32_t function) {
  const auto index = static_cast<size_t>(function);
  return index < api::functions().size() ? api::functions()[index].name : nullptr;
}

eg_status eg_call(int32_t function, const eg_value* arguments, size_t count, eg_value* result) {
  try {
    api::forget_results();
    everygrad::check(eg_function_name(function) != nullptr, "eg_call: no function has the id ", function);
    *result = api::dispatch(api::functions()[static_cast<size_t>(function)], {arguments, count});
    return EG_OK;
  } catch (...) {
    return api::describe_exception(*result);
  }
}

void eg_release(eg_object* object) { delete object; }

eg_object* eg_make_callback(eg_callback callback, void (*release)(void* context), void* context) {
  try {
    const std::shared_ptr<void> shared(context, release != nullptr ? release : [](void* /*context*/) {});
    return new api::Box(api::HostFunction{callback, shared});
  } catch (...) {
    return nullptr;
  }
}

void eg_then(eg_object* future, eg_completion completion, void* context) {
  std::unique_ptr<api::AnyFuture> owned(static_cast<api::AnyFuture*>(future));
  try {
    // The coroutine runs to its end even though nothing keeps its future.
    static_cast<void>(api::complete(std::move(owned), completion, context));
  } catch (...) {
    eg_value message;
    const eg_status status = api::describe_exception(message);
    completion(context, status, &message);
  }
}

eg_status eg_wait(eg_object* future, eg_value* result) {
  struct Outcome {
    bool done = false;
    eg_status status = EG_OK;
    eg_value value = {};
    // Keeps what `value` points to. Other work that finishes during the wait may make calls, which free results.
    std::shared_ptr<void> results;
  };
  using Shared = std::shared_ptr<Outcome>;
  std::unique_ptr<eg_object> owned(future);
  try {
    // The completion co-owns the outcome, since it runs after this function returns if the host cannot block.
    const Shared outcome = std::make_shared<Outcome>();
    auto share = std::make_unique<Shared>(outcome);
    const auto complete = [](void* context, eg_status status, const eg_value* value) {
      const std::unique_ptr<Shared> shared(static_cast<Shared*>(context));
      **shared = {true, status, *value, api::hold_results()};
    };
    eg_then(owned.release(), complete, share.release());
    everygrad::detail::block_until(outcome->done);
    api::keep_results(outcome->results);
    *result = outcome->value;
    return outcome->status;
  } catch (...) {
    return api::describe_exception(*result);
  }
}
