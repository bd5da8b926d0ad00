#include "io/hub.h"

#include <algorithm>

#include "base/check.h"

namespace everygrad::io {
namespace {

bool is_plain_word(std::string_view word) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_' ||
           c == '.';
  };
  return !word.empty() && word[0] != '.' && word[0] != '-' && std::ranges::all_of(word, is_plain);
}

}  // namespace

HubPlace hub_place(const std::string& name, const std::string& revision, const std::string& endpoint) {
  const size_t slash = name.find('/');
  check(slash != std::string::npos && is_plain_word(name.substr(0, slash)) && is_plain_word(name.substr(slash + 1)),
        "\"", name, R"(" is not the name of a model on the hub, such as "distilbert/distilgpt2")");
  check(is_plain_word(revision), "\"", revision, "\" is not the name of a revision");
  const std::string host = endpoint.empty() ? "https://huggingface.co" : endpoint;
  check(host.starts_with("https://") || host.starts_with("http://"), "the hub's endpoint is no URL: ", host);
  return {concat(host, host.ends_with('/') ? "" : "/", name, "/resolve/", revision, "/"),
          concat(name, "/", revision, "/")};
}

}  // namespace everygrad::io
