// Every parser of untrusted bytes, for the fuzzer and for the tests that replay its findings.
#pragma once

#include "everygrad/io/files.h"

namespace everygrad::testing {

struct Parser {
  std::string name;
  /// Parses the bytes and uses the result. Returns false if they are rejected. Any exception that escapes is a bug.
  bool (*read)(std::span<const std::byte> bytes);
  /// Returns valid inputs to start from.
  std::vector<io::Bytes> (*seeds)();
};

const std::vector<Parser>& parsers();

}  // namespace everygrad::testing
