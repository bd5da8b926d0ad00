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
