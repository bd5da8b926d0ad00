// libFuzzer's entry, for the parser that EVERYGRAD_FUZZ names. The last argument is the corpus, which gets its seeds.
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "support/parsers.h"

namespace {

const everygrad::testing::Parser* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const char* name = std::getenv("EVERYGRAD_FUZZ");
  for (const auto& parser : everygrad::testing::parsers()) {
    if (name == nullptr) std::cout << parser.name << '\n';
    if (name != nullptr && parser.name == name) chosen = &parser;
  }
  if (name == nullptr) std::exit(0);
  if (chosen == nullptr) {
    std::cerr << "there is no parser " << name << '\n';
    std::exit(2);
  }
  const std::filesystem::path corpus = (*argv)[*argc - 1];
  if (!is_directory(corpus)) return 0;
  int number = 0;
  for (const auto& seed : chosen->seeds()) everygrad::io::write_file(corpus / std::to_string(++number), seed);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen->read(std::as_bytes(std::span(data, size)));
  return 0;
}
