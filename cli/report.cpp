#include "report.h"

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "base/check.h"
#include "io/text/unicode.h"
#include "tasks/report/figures.h"

namespace everygrad::cli {
namespace {

/// Replaces each control character that a terminal would act on with U+FFFD, since much output comes from users' files.
std::string printable(std::string_view bytes) {
  const auto is_control = [](char32_t code) { return io::is_unprintable(code) && code != U'\n' && code != U'\t'; };
  std::u32string text = io::decode_utf8(bytes);
  std::ranges::replace_if(text, is_control, U'\ufffd');
  return io::to_utf8(text);
}

}  // namespace

void note(const std::string& line) {
  if (!is_quiet) std::fprintf(stderr, "%s\n", printable(line).c_str());
}

void note_device() {
  note(concat("device: ", default_device().name()));
  if (const std::string reason = default_device().reason(); !reason.empty()) note("passed over: " + reason);
}

void print(const Json& json, const std::string& text) {
  if (is_quiet) return;
  const std::string out =
      wants_json ? json.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n" : printable(text);
  if (std::fputs(out.c_str(), stdout) < 0 || std::fflush(stdout) != 0) fail(ErrorKind::io, "cannot write the result");
}

std::string describe_metrics(const Numbers& metrics, std::string_view prefix, std::string_view label) {
  std::string lines;
  for (const auto& [name, value] : metrics) {
    if (!name.starts_with(prefix) || name == "step" || name == "epoch") continue;
    lines += concat(label, name.substr(prefix.size()), ": ", tasks::format_metric(name, value), "\n");
  }
  return lines;
}

}  // namespace everygrad::cli
