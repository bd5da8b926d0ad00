// safetensors as others write it, as we write it, and damaged.
#include <cmath>

#include "everygrad/everygrad.h"
#include "support/errors.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

using namespace std::string_literals;
using Doubles = std::vector<double>;

std::span<const std::byte> bytes_of(const std::string& text) { return std::as_bytes(std::span(text)); }

/// A file with this header, which is not padded.
std::string file_of(const std::string& header, const std::string& data = "") {
  std::string file(8, '\0');
  for (size_t i = 0; i < 4; ++i) file[i] = static_cast<char>(header.size() >> (8 * i));
  return file + header + data;
}

std::string entry(const std::string& dtype, const std::string& shape, size_t begin, size_t end) {
  return R"({"dtype":")" + dtype + R"(","shape":)" + shape + R"(,"data_offsets":[)" + std::to_string(begin) + "," +
         std::to_string(end) + "]}";
}

std::string one_tensor(const std::string& dtype, const std::string& shape, const std::string& data) {
  return file_of(R"({"x":)" + entry(dtype, shape, 0, data.size()) + "}", data);
}

Doubles load_values(const std::string& dtype, const std::string& shape, const std::string& data) {
  return io::load_safetensors(bytes_of(one_tensor(dtype, shape, data))).tensors.at("x").to_vector<double>();
}

TEST(Safetensors, KeepsEveryDtypeShapeAndTheMetadata) {
  const StateDict tensors = {{"mask", tensor({true, false, true})},
                             {"transposed", arange(6.0).reshape({2, 3}).t()},
                             {"päth \"/\"", tensor({-7, 1 << 30})},
                             {"empty", zeros({2, 0})},
                             {"scalar", full({}, 1.5)},
                             {"pixels", full({1, 2}, 255, {.dtype = DType::uint8})}};
  const io::Metadata metadata = {{"note", "line\nbreak ☃"}};
  const io::TensorFile loaded = io::load_safetensors(io::save_safetensors(tensors, metadata).get());
  EXPECT_EQ(loaded.metadata, metadata);
  EXPECT_EQ(loaded.tensors.size(), tensors.size());
  for (const auto& [name, expected] : tensors) {
    const Tensor actual = loaded.tensors.at(name);
    EXPECT_TRUE(actual.dtype() == expected.dtype() && actual.shape() == expected.shape()) << name;
    EXPECT_EQ(actual.to_vector<double>(), expected.to_vector<double>()) << name;
  }
  EXPECT_TRUE(io::load_safetensors(io::save_safetensors({}).get()).tensors.empty());
}

TEST(Safetensors, WritesAlignedData) {
  const std::vector<std::byte> saved = io::save_safetensors({{"a", tensor({true})}, {"b", tensor({1})}}).get();
  const std::string header = R"({"a":{"data_offsets":[4,5],"dtype":"BOOL","shape":[1]},)"
                             R"("b":{"data_offsets":[0,4],"dtype":"I32","shape":[1]}}    )";
  ASSERT_EQ(header.size() % 8, 0U);
  EXPECT_EQ(std::string(reinterpret_cast<const char*>(saved.data()), saved.size()), file_of(header, "\1\0\0\0\1"s));
}

TEST(Safetensors, ConvertsOtherTypes) {
  EXPECT_EQ(load_values("F16", "[5]", "\x00\x3e\x01\x00\x01\x80\xff\x7b\x00\xfc"s),
            (Doubles{1.5, 0x1p-24, -0x1p-24, 65504, -INFINITY}));
  EXPECT_TRUE(std::isnan(load_values("F16", "[]", "\x00\x7e"s)[0]));
  EXPECT_EQ(load_values("BF16", "[]", "\x20\xc0"), Doubles{-2.5});
  EXPECT_EQ(load_values("F64", "[]", "\0\0\0\0\0\0\xf8\x3f"s), Doubles{1.5});
  EXPECT_EQ(load_values("I64", "[]", "\0\0\0\x80\xff\xff\xff\xff"s), Doubles{-0x1p31});
  EXPECT_EQ(load_values("I8", "[2]", "\xff\x7f"), (Doubles{-1, 127}));
  EXPECT_EQ(load_values("U16", "[]", "\xff\xff"), Doubles{65535});
  EXPECT_EQ(load_values("BOOL", "[2]", "\0\7"s), (Doubles{0, 1}));
  EXPECT_EQ(load_values("I64", "[0,3]", ""), Doubles{});
}

TEST(Safetensors, ReadsDataAtAnyAddress) {
  for (size_t padding = 0; padding < 4; ++padding) {
    const std::string header = R"({"x":)" + entry("F32", "[1]", 0, 4) + "}" + std::string(padding, ' ');
    EXPECT_EQ(io::load_safetensors(bytes_of(file_of(header, "\0\0\xc0\x3f"s))).tensors.at("x").item<float>(), 1.5);
  }
}

TEST(Safetensors, NamesWhatIsWrongWithAFile) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "0 bytes"},
      {"\xff\xff\xff\xff\xff\xff\xff\xff{}", "claims a header"},
      {"\0\0\0\1\0\0\0\0{}"s, "cut short"},
      {"PK\3\4\0\0\x08\x08"s, "torch.save"},
      {"<!doctype html>", "web page"},
      {file_of("{"), "JSON"},
      {file_of(std::string(100'000, '[') + std::string(100'000, ']')), "nested"},
      {file_of(R"({"x":1})"), "dtype"},
      {file_of(R"({"__metadata__":{"a":1}})"), "not text"},
      {file_of("{}", "a"), "after its last tensor"},
      {file_of(R"({"x":)" + entry("F32", "[1000000000]", 0, 4'000'000'000) + "}"), "cut short"},
      {file_of(R"({"x":)" + entry("U8", "[1]", 1, 0) + "}", "a"), "data_offsets"},
      {file_of(R"({"x":)" + entry("U8", "[1]", 1, 2) + "}", "ab"), "gap"},
      {file_of(R"({"x":)" + entry("U8", "[2]", 0, 2) + R"(,"y":)" + entry("U8", "[1]", 1, 2) + "}", "ab"), "overlaps"},
      {one_tensor("F8_E4M3", "[1]", "a"), "F8_E4M3"},
      {one_tensor("U8", "[-1]", "a"), "shape"},
      {one_tensor("U8", "[2]", "a"), "needs 2 bytes"},
      {one_tensor("U8", "[1,1,1,1,1,1,1,1,1]", "a"), "9 dimensions"},
      {one_tensor("U8", "[65536,65536,65536,65536]", ""), "impossible shape"},
      {one_tensor("I64", "[]", "\0\0\0\x80\0\0\0\0"s), "2147483648"},
      {one_tensor("U64", "[]", std::string(8, '\xff')), "18446744073709551615"},
  };
  for (const auto& row : cases) {
    EXPECT_TRUE(throws(ErrorKind::format, {row.second}, [&] { io::load_safetensors(bytes_of(row.first)); }));
  }
}

TEST(Safetensors, AnyTruncationFailsAndAnyChangedByteIsSurvived) {
  const std::vector<std::byte> whole =
      io::save_safetensors({{"a", ones({2, 3})}, {"b", arange(2)}}, {{"k", "v"}}).get();
  for (size_t i = 0; i < whole.size(); ++i) {
    EXPECT_TRUE(throws(ErrorKind::format, {}, [&] { io::load_safetensors(std::span(whole).first(i)); })) << i;
    for (const char replacement : "9-\"]\xff") {
      std::vector<std::byte> changed = whole;
      changed[i] = static_cast<std::byte>(replacement);
      try {
        EXPECT_EQ(io::load_safetensors(changed).tensors.size(), 2U);
      } catch (const Error& error) {
        EXPECT_EQ(error.kind(), ErrorKind::format) << error.what();
      }
    }
  }
}

TEST(Safetensors, RefusesNamesThatItCannotHold) {
  for (const char* name : {"__metadata__", "\xff"}) {
    EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"save_safetensors"},
                       [&] { io::save_safetensors({{name, ones(1)}}).get(); }));
  }
}

TEST(Files, ErrorsNameThePath) {
  const Scratch scratch;
  scratch.write("short", "abc");
  EXPECT_TRUE(throws(ErrorKind::io, {"absent", "No such"}, [&] { io::read_file(scratch.path("absent")); }));
  EXPECT_TRUE(throws(ErrorKind::io, {"directory"}, [&] { io::read_file(scratch.path()); }));
  EXPECT_TRUE(throws(ErrorKind::io, {"absent/file"}, [&] { io::write_file(scratch.path("absent/file"), {}); }));
  EXPECT_TRUE(throws(ErrorKind::format, {"short", "3 bytes"}, [&] { io::load_file(scratch.path("short")); }));
}

}  // namespace
}  // namespace everygrad::testing
