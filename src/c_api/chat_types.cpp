// Converts a host's chat messages, which may have any further fields, to JSON.
#include "c_api/types.h"
#include "everygrad/io/text.h"
#include "io/json.h"

namespace everygrad::c_api {
namespace {

/// Writes a value as JSON, with a map's keys in their order.
std::string json_of(const eg_value& value, int depth) {
  check(depth <= 64, "a chat's data is nested too deeply");
  std::string inside;
  const auto add = [&](const std::string& item) { inside.append(inside.empty() ? "" : ",").append(item); };
  switch (value.tag) {
    case EG_ABSENT:
    case EG_NONE: return "null";
    case EG_BOOL: return value.as.integer != 0 ? "true" : "false";
    case EG_INT: return concat(value.as.integer);
    case EG_REAL: return io::dump(value.as.real);
    case EG_STRING: return io::dump(text(value));
    case EG_LIST:
      for (const eg_value& item : items(value)) add(json_of(item, depth + 1));
      return concat("[", inside, "]");
    case EG_MAP:
      for (size_t i = 1; i < value.size; i += 2) {
        const eg_value &key = items(value)[i - 1], &item = items(value)[i];
        if (item.tag != EG_ABSENT) add(concat(json_of(key, depth), ":", json_of(item, depth + 1)));
      }
      return concat("{", inside, "}");
    default: fail(ErrorKind::invalid_argument, "a chat may hold only texts, numbers, bools, lists and maps");
  }
}

}  // namespace

std::string Type<io::JsonObject>::name() { return "a map"; }
bool Type<io::JsonObject>::accepts(const eg_value& value) { return value.tag == EG_MAP; }
io::JsonObject Type<io::JsonObject>::read(const eg_value& value) { return {json_of(value, 0)}; }

std::string Type<io::ChatMessage>::name() { return "a map of role and content"; }

bool Type<io::ChatMessage>::accepts(const eg_value& value) {
  return field(value, "role").tag == EG_STRING &&
         (field(value, "content").tag != EG_ABSENT || field(value, "tool_calls").tag != EG_ABSENT);
}

io::ChatMessage Type<io::ChatMessage>::read(const eg_value& value) {
  io::ChatMessage message{.role = std::string(text(field(value, "role")))};
  std::vector<eg_value> others;
  for (size_t i = 1; i < value.size; i += 2) {
    const eg_value &key = items(value)[i - 1], &item = items(value)[i];
    if (text(key) == "content" && item.tag == EG_STRING) {
      message.content = text(item);
    } else {
      others.insert(others.end(), {key, item});
    }
  }
  message.fields = {
      json_of({.tag = EG_MAP, .size = static_cast<uint32_t>(others.size()), .as = {.items = others.data()}}, 0)};
  return message;
}

}  // namespace everygrad::c_api
