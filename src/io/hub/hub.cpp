// Validates names and reads settings for the hub client. The protocol is in hub_fetch.cpp.
#include "io/hub/hub.h"

#include <algorithm>
#include <initializer_list>

#include "base/check.h"
#include "base/text.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

bool is_plain(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_' || c == '.';
}

bool is_model_name(std::string_view name) {
  // In the cache, "--" stands for the slash.
  const size_t slash = name.find('/');
  return slash != name.npos && is_plain_word(name.substr(0, slash)) && is_plain_word(name.substr(slash + 1)) &&
         name.find("--") == name.npos;
}

class Environment {
 public:
  explicit Environment(const Metadata& variables) : variables_(variables) {}

  /// Returns the first of these variables that is set and not empty, or "".
  std::string text(std::initializer_list<const char*> names) const {
    for (const char* name : names) {
      const auto found = variables_.find(name);
      if (found != variables_.end() && !found->second.empty()) return found->second;
    }
    return "";
  }

  bool flag(std::initializer_list<const char*> names) const {
    const std::string value = text(names);
    return value == "1" || same_but_for_case(value, "on") || same_but_for_case(value, "yes") ||
           same_but_for_case(value, "true");
  }

  /// Returns the path in one of these variables, with "~" expanded. If none is set, returns `parent`/`below`, or "" if
  /// `parent` is empty.
  std::string path(std::initializer_list<const char*> names, const std::string& parent, const char* below) const {
    std::string value = text(names);
    if (value.empty()) return parent.empty() ? "" : concat(parent, "/", below);
    if ((value == "~" || value.starts_with("~/")) && !text({"HOME"}).empty()) value.replace(0, 1, text({"HOME"}));
    return value;
  }

 private:
  const Metadata& variables_;
};

}  // namespace

bool is_plain_word(std::string_view word) {
  return !word.empty() && word[0] != '.' && word[0] != '-' && std::ranges::all_of(word, is_plain);
}

bool is_relative_path(std::string_view path) {
  const std::string enclosed = concat("/", path, "/");
  const auto has = [&](std::string_view part) { return enclosed.find(part) != std::string::npos; };
#ifdef _WIN32
  // "C:" would leave the folder, and "name:stream" would hide in another file.
  if (has(":")) return false;
#endif
  return !has("//") && !has("/./") && !has("/../") && !has("\\") && !has({"\0", 1});
}

Future<HubPlace> hub_place(const std::string& name, const Metadata& environment, const HubHost& host,
                           const HubOptions& options) {
  check(is_model_name(name), "\"", name, R"(" is not the name of a model on the hub, such as "distilbert/distilgpt2")");
  check(is_relative_path(options.revision), "\"", options.revision, "\" is not the name of a revision");
  const Environment variables(environment);
  HubPlace place{.name = name, .endpoint = options.endpoint, .revision = options.revision};

  if (place.endpoint.empty()) place.endpoint = variables.text({"HF_ENDPOINT"});
  if (place.endpoint.empty()) place.endpoint = "https://huggingface.co";
  check(place.endpoint.starts_with("https://") || place.endpoint.starts_with("http://"),
        "the hub's endpoint is no URL: ", place.endpoint);
  if (!place.endpoint.ends_with('/')) place.endpoint += '/';
  if (place.revision.size() == 40 && place.revision.find_first_not_of("0123456789abcdef") == std::string::npos) {
    place.commit = place.revision;
  }
  place.is_offline = variables.flag({"HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"});

  const std::string caches = variables.path({"XDG_CACHE_HOME"}, variables.text({"HOME"}), ".cache");
  const std::string home = variables.path({"HF_HOME"}, caches, "huggingface");
  const std::string cache =
      options.cache.empty() ? variables.path({"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"}, home, "hub") : options.cache;
  const size_t slash = name.find('/');
  if (!cache.empty()) place.folder = concat(cache, "/models--", name.substr(0, slash), "--", name.substr(slash + 1));

  if (variables.flag({"HF_HUB_DISABLE_IMPLICIT_TOKEN"})) co_return place;
  place.token = variables.text({"HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"});
  const std::string token_file = variables.path({"HF_TOKEN_PATH"}, home, "token");
  if (place.token.empty() && !token_file.empty()) {
    // The reference arguments may be destroyed during this co_await.
    const std::optional<Bytes> saved = co_await host.read_small(token_file);
    if (saved) place.token = as_text(*saved);
  }
  std::erase_if(place.token, [](unsigned char c) { return c <= ' '; });
  co_return place;
}

}  // namespace everygrad::io
