// Input past the stated limits is refused, and what the fuzzer has found stays mended.
#include "support/parsers.h"

#include "everygrad/everygrad.h"
#include "io/tensors/stored.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

using io::bytes_of;

std::string repeated(std::string_view text, size_t times) {
  std::string all;
  for (size_t i = 0; i < times; ++i) all += text;
  return all;
}

void load_header(const std::string& header) {
  io::Bytes file;
  io::append_number(file, header.size(), 8);
  io::append(file, bytes_of(header));
  io::load_safetensors(file);
}

TEST(Parsers, TakeTheirSeedsAndOutliveWhatWasFound) {
  for (const Parser& parser : parsers()) {
    for (const io::Bytes& seed : parser.seeds()) EXPECT_TRUE(parser.read(seed)) << parser.name;
    std::error_code none;
    for (const auto& found : std::filesystem::directory_iterator(source_path("tests/fuzz/found") / parser.name, none)) {
      EXPECT_NO_THROW(parser.read(io::read_file(found.path().string()))) << found.path();
    }
  }
}

TEST(Limits, JsonIsAtMost64Deep) {
  const auto nested = [](size_t depth) {
    return R"({"a\"[":)" + repeated("[", depth - 1) + repeated("]", depth - 1) + "}";
  };
  EXPECT_TRUE(throws(ErrorKind::format, {"has no \"dtype\""}, [&] { load_header(nested(64)); }));
  EXPECT_TRUE(throws(ErrorKind::format, {"more than 64 deep"}, [&] { load_header(nested(65)); }));
  EXPECT_TRUE(throws(ErrorKind::format, {"more than 64 deep"}, [&] { io::load_tokenizer(bytes_of(nested(1 << 20))); }));
}

TEST(Limits, ATensorHasAtMost8DimensionsAnd31BitsOfElements) {
  const auto of_shape = [](const std::string& sizes) {
    load_header(R"({"a":{"dtype":"U8","data_offsets":[0,0],"shape":[0)" + sizes + "]}}");
  };
  of_shape(repeated(",1", 7));
  EXPECT_TRUE(throws(ErrorKind::format, {"9 dimensions", "8"}, [&] { of_shape(repeated(",1", 8)); }));
  EXPECT_TRUE(throws(ErrorKind::format, {"impossible shape"}, [&] { of_shape(",2147483648"); }));
  EXPECT_TRUE(throws(ErrorKind::out_of_memory, {"zeros", "2147483647"}, [] { zeros({1 << 16, 1 << 15}); }));
}

TEST(Limits, ATableHasAtMost65536ColumnsAndRowsThatFillThem) {
  std::string names = "c0";
  for (int i = 1; i < 1 << 16; ++i) names += concat(",c", i);
  const auto read = [](const std::string& text) { return io::read_table(bytes_of(text), {.delimiter = ","}); };
  EXPECT_EQ(read(names + "\n1" + repeated(",1", (1 << 16) - 1)).columns().size(), 1U << 16);
  EXPECT_TRUE(throws(ErrorKind::format, {"65537 columns"}, [&] { read(names + ",d\n1" + repeated(",1", 1 << 16)); }));
  EXPECT_TRUE(
      throws(ErrorKind::format, {"far fewer"}, [&] { read("a,b" + repeated(",", 60000) + repeated("\n1,2", 1000)); }));
}

TEST(Limits, ATokenizerHasAtMost65536AddedTokens) {
  const std::string file =
      R"({"model":{"vocab":{},"merges":[]},"added_tokens":[)" + repeated(R"({"id":0,"content":"a"},)", 65536) + "{}]}";
  EXPECT_TRUE(throws(ErrorKind::format, {"65536 added tokens"}, [&] { io::load_tokenizer(bytes_of(file)); }));
}

}  // namespace
}  // namespace everygrad::testing
