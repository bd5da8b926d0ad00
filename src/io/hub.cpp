#include "io/hub.h"

#include <algorithm>

#include "base/check.h"

namespace everygrad::io {
namespace {

bool is_plain(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_' || c == '.';
}

bool is_plain_word(std::string_view word) {
  return !word.empty() && word[0] != '.' && word[0] != '-' && std::ranges::all_of(word, is_plain);
}

}  // namespace

std::string percent_encoded(std::string_view text, std::string_view kept) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string encoded;
  for (const char c : text) {
    const auto code = static_cast<uint8_t>(c);
    const bool stays = is_plain(c) || kept.find(c) != kept.npos;
    encoded += stays ? std::string(1, c) : std::string{'%', kDigits[code >> 4], kDigits[code & 15]};
  }
  return encoded;
}

HubPlace hub_place(const std::string& name, const std::string& revision, const std::string& endpoint) {
  const size_t slash = name.find('/');
  check(slash != std::string::npos && is_plain_word(name.substr(0, slash)) && is_plain_word(name.substr(slash + 1)),
        "\"", name, R"(" is not the name of a model on the hub, such as "distilbert/distilgpt2")");
  check(!revision.empty() && revision[0] != '.', "\"", revision, "\" is not the name of a revision");
  const std::string segment = percent_encoded(revision);
  const std::string host = endpoint.empty() ? "https://huggingface.co" : endpoint;
  check(host.starts_with("https://") || host.starts_with("http://"), "the hub's endpoint is no URL: ", host);
  return {concat(host, host.ends_with('/') ? "" : "/", name, "/resolve/", segment, "/"),
          concat(name, "/", segment, "/")};
}

}  // namespace everygrad::io
