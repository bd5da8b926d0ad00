#include "tokenizers/settings.h"

#include "io/json_fields.h"

namespace everygrad::io::tokenizers {

Settings read_settings(const Json& config) {
  Settings settings;
  if (config.is_null()) return settings;
  for (const auto& [name, value] : config.get_ref<const Json::object_t&>()) {
    // A special token is a text, or an object that has one.
    const Json& token = value.is_object() ? field_of(value, "content") : value;
    if (name.ends_with("_token") && token.is_string()) settings.special_tokens[name] = token.get<std::string>();
  }
  const Json& templates = field_of(config, "chat_template");
  if (templates.is_string()) {
    settings.chat_templates["default"] = templates.get<std::string>();
  } else {
    for (const Json& named : templates) {
      settings.chat_templates[named.at("name").get<std::string>()] = named.at("template").get<std::string>();
    }
  }
  // transformers writes 1e30 for no limit.
  const double length = value_or(config, "model_max_length", 0.0);
  if (length >= 1 && length <= INT32_MAX) settings.model_max_length = static_cast<int64_t>(length);
  settings.pads_left = field_of(config, "padding_side") == "left";
  settings.truncates_left = field_of(config, "truncation_side") == "left";
  return settings;
}

}  // namespace everygrad::io::tokenizers
