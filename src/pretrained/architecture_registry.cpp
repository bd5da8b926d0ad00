// Finds the architecture for a configuration, among those of architectures/list.inc.
#include <algorithm>

#include "base/check.h"
#include "platform/lazy_code.h"
#include "pretrained/architecture.h"

namespace everygrad::pretrained {

#define EVERYGRAD_ARCHITECTURE(name, ...) std::shared_ptr<Architecture> make_##name(const HubConfig& config);
#include "pretrained/architectures/list.inc"
#undef EVERYGRAD_ARCHITECTURE

namespace {

struct Entry {
  const char* name;
  std::shared_ptr<Architecture> (*make)(const HubConfig&);
  std::array<std::string_view, 4> model_types;
};

constexpr Entry kEntries[] = {
#define EVERYGRAD_ARCHITECTURE(name, ...) {#name, make_##name, {__VA_ARGS__}},
#include "pretrained/architectures/list.inc"
#undef EVERYGRAD_ARCHITECTURE
};

const Entry& entry_for(const HubConfig& config) {
  const std::string type = config.text("model_type", config.text("architecture", "unnamed"));
  for (const Entry& entry : kEntries) {
    if (!type.empty() && std::ranges::count(entry.model_types, type) > 0) return entry;
  }
  fail(ErrorKind::format, "it is of a model of the kind \"", type,
       "\"; only these can be read: ", architecture_types());
}

}  // namespace

std::string architecture_types() {
  std::string list;
  for (const Entry& entry : kEntries) {
    for (const std::string_view type : entry.model_types)
      list += concat(list.empty() || type.empty() ? "" : ", ", type);
  }
  return list;
}

Future<> load_architecture_code(const HubConfig& config) { return platform::load_code(entry_for(config).name); }

std::shared_ptr<Architecture> build_architecture(const HubConfig& config) {
  Future<> loading = load_architecture_code(config);
  if (!loading.ready()) fail(ErrorKind::io, "the code of ", entry_for(config).name, " is still being downloaded");
  loading.get();
  return entry_for(config).make(config);
}

}  // namespace everygrad::pretrained
