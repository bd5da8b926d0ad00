// libFuzzer's entry, for the parser that EVERYGRAD_FUZZ names. The last argument is the corpus, which gets its seeds.
#include <bit>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <random>

#include "support/parsers.h"

namespace {

const everygrad::testing::Parser* chosen = nullptr;

/// Numbers at the edges of what a reader holds, and values of other types.
constexpr std::string_view kAwkward[] = {"0",
                                         "1",
                                         "-1",
                                         "9",
                                         "65536",
                                         "2147483647",
                                         "2147483648",
                                         "4294967296",
                                         "9007199254740992",
                                         "9223372036854775807",
                                         "-9223372036854775808",
                                         "18446744073709551615",
                                         "0.5",
                                         "1e37",
                                         "-1e300",
                                         "1e-320",
                                         "null",
                                         "true",
                                         "[]",
                                         "{}",
                                         "[1,1]"};
/// The same in binary, as the bits of a u32, a u64 or a double.
constexpr uint64_t kAwkwardBits[] = {0,
                                     1,
                                     0x7FFFFFFF,
                                     0x80000000,
                                     0xFFFFFFFF,
                                     INT64_MAX,
                                     UINT64_MAX,
                                     std::bit_cast<uint64_t>(-1.0),
                                     std::bit_cast<uint64_t>(0.5),
                                     std::bit_cast<uint64_t>(0x1p31),
                                     std::bit_cast<uint64_t>(0x1p53),
                                     std::bit_cast<uint64_t>(1e300),
                                     0x7FF0000000000000,
                                     0x7FF8000000000000};

/// Replaces some bytes, and mends whatever before them looks like the length of a part that holds them.
void splice(std::string& input, size_t at, size_t count, std::string_view text) {
  for (size_t field = 0; field + 4 <= at; ++field) {
    uint32_t length = 0;
    std::memcpy(&length, &input[field], 4);
    if (field + 8 + length < at + count || field + 4 + length > input.size()) continue;
    length += text.size() - count;
    std::memcpy(&input[field], &length, 4);
    field += 3;
  }
  input.replace(at, count, text);
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

// Half of the changes are libFuzzer's own. Those seldom get past a length, or hit on a number that overflows.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  std::minstd_rand random(seed);
  if (size < 8 || random() % 2 == 0) return LLVMFuzzerMutate(data, size, most);
  std::string input(data, data + size);
  // Headers come first, so early places are the likelier.
  const size_t place = random() % (1 + random() % (size - 7)), digit = input.find_first_of("0123456789", place);
  if (digit == input.npos || random() % 2 == 0) {
    std::memcpy(data + place, &kAwkwardBits[random() % std::size(kAwkwardBits)], random() % 2 == 0 ? 4 : 8);
    return size;
  }
  const size_t end = std::min(input.find_first_not_of("0123456789.", digit), size);
  splice(input, digit, end - digit, kAwkward[random() % std::size(kAwkward)]);
  return input.copy(reinterpret_cast<char*>(data), most);
}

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
