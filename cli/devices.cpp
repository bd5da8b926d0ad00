// `devices`: lists the WebGPU adapters and the CPU, and says which is the default.
#include <nlohmann/json.hpp>

#include "base/check.h"
#include "commands.h"
#include "report.h"

namespace everygrad::cli {

void list_devices() {
  Json devices = Json::array();
  std::string text = "DEVICE  API     NAME\n";
  const auto add = [&](std::string kind, std::string api, const std::string& name, bool is_software) {
    devices.push_back(
        {{"device", kind}, {"api", api.empty() ? Json() : Json(api)}, {"name", name}, {"is_software", is_software}});
    if (api.empty()) api = "-";
    kind.resize(8, ' ');
    api.resize(8, ' ');
    text += concat(kind, api, name, is_software ? ", in software\n" : "\n");
  };
  try {
    for (const AdapterInfo& adapter : list_adapters().get()) {
      add("webgpu", std::string(adapter.api ? to_string(*adapter.api) : ""), adapter.name, adapter.is_software);
    }
  } catch (const Error& error) {
    note(concat("there is no WebGPU: ", error.what()));
  }
  add("cpu", "", Device::open({.kind = DeviceKind::cpu}).name(), false);
  const Device best = Device::open();
  text += concat("\ndefault: ", best.name(), "\n");
  if (!best.reason().empty()) text += concat("passed over: ", best.reason(), "\n");
  print({{"devices", devices}, {"default", best.name()}, {"passed_over", best.reason()}}, text);
}

}  // namespace everygrad::cli
