#include "c_api/names.h"

#include "everygrad/c_api.h"

namespace everygrad::c_api {
namespace {

constexpr char kToUpper = 'A' - 'a';
bool camel_case = false;

// Returns the next character in the host's spelling, and removes what it stands for from the front of `name`.
char take(std::string_view& name) {
  const bool joins = camel_case && name.size() > 1 && name[0] == '_' && name[1] >= 'a' && name[1] <= 'z';
  const char next = joins ? static_cast<char>(name[1] + kToUpper) : name[0];
  name.remove_prefix(joins ? 2 : 1);
  return next;
}

}  // namespace

std::string host_name(std::string_view name) {
  std::string spelled;
  while (!name.empty()) spelled += take(name);
  return spelled;
}

std::string with_host_names(std::string_view message) {
  const std::string_view first = message.substr(0, message.find_first_of(": "));
  // A message may also begin with the name of a user's file, which must stay as it is.
  bool is_function = false;
  for (int32_t id = 0; !is_function && eg_function_name(id) != nullptr; ++id) {
    const std::string_view name = eg_function_name(id);
    is_function = name.substr(name.rfind('.') + 1) == first;
  }
  if (!is_function) return std::string(message);
  const bool has_more = message.substr(first.size()).starts_with(": ");
  return has_more ? host_name(first) + ": " + with_host_names(message.substr(first.size() + 2))
                  : host_name(first).append(message.substr(first.size()));
}

std::string cpp_name(std::string_view given) {
  std::string name;
  for (const char letter : given) {
    if (camel_case && letter >= 'A' && letter <= 'Z') {
      name += {'_', static_cast<char>(letter - kToUpper)};
    } else {
      name += letter;
    }
  }
  return name;
}

bool spells(std::string_view given, std::string_view name) {
  for (const char letter : given) {
    if (name.empty() || take(name) != letter) return false;
  }
  return name.empty();
}

}  // namespace everygrad::c_api

void eg_use_camel_case() { everygrad::c_api::camel_case = true; }
