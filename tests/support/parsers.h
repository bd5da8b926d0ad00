// Each reader of bytes that come from outside, for the fuzzer and for the tests that replay what it has found.
#pragma once

#include "everygrad/io/files.h"

namespace everygrad::testing {

struct Parser {
  std::string name;
  /// Reads the bytes, and uses what they hold. Gives false if they are refused; any other exception is a fault.
  bool (*read)(std::span<const std::byte> bytes);
  /// Inputs that it takes.
  std::vector<io::Bytes> (*seeds)();
};

const std::vector<Parser>& parsers();

}  // namespace everygrad::testing
