// IDX, NumPy's files and DistML.js's, whole and damaged. bindings/js/test/python.test.ts holds them against Python.
#include "everygrad/everygrad.h"
#include "io/tensors/stored.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

using namespace std::string_literals;
using namespace std::string_view_literals;
using io::bytes_of;
using Ints = std::vector<int32_t>;

Tensor idx(std::string_view bytes) { return io::load_idx(bytes_of(bytes)); }

std::string npy(std::string header, const std::string& values, size_t header_size = 118) {
  header.resize(header_size, ' ');
  return "\x93NUMPY\1\0"s + static_cast<char>(header_size) + static_cast<char>(header_size >> 8) + header + values;
}

StateDict every_kind() {
  return {
      {"weight", arange(6.0).view({2, 3}).t()}, {"größe", tensor({3, -1, 7})}, {"pixels", tensor<uint8_t>({0, 255})},
      {"mask", tensor({true, false})},          {"scalar", full({}, 1.5)},     {"empty", zeros({0, 2})}};
}

TEST(Idx, ReadsEveryType) {
  const Tensor pixels = idx("\0\0\x08\x02\0\0\0\x01\0\0\0\x03\x00\x07\xff"sv);
  EXPECT_EQ(pixels.dtype(), DType::uint8);
  EXPECT_EQ(pixels.shape(), (Shape{1, 3}));
  EXPECT_EQ(pixels.to_vector<int32_t>(), (Ints{0, 7, 255}));
  EXPECT_EQ(idx("\0\0\x09\0\xfe"sv).item<double>(), -2);
  EXPECT_EQ(idx("\0\0\x0b\0\xfe\xff"sv).item<double>(), -257);
  EXPECT_EQ(idx("\0\0\x0c\0\0\x01\0\x02"sv).item<double>(), 65538);
  EXPECT_EQ(idx("\0\0\x0d\0\x3f\xc0\0\0"sv).item<double>(), 1.5);
  EXPECT_EQ(idx("\0\0\x0e\0\xc0\x04\0\0\0\0\0\0"sv).item<double>(), -2.5);
}

TEST(Idx, NamesWhatIsWrongWithAFile) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"", "0 bytes"},
      {"\x1f\x8b\x08\0"sv, "gzip"},
      {"<html>", "not an IDX file"},
      {"\0\0\x07\0\0"sv, "type code 7"},
      {"\0\0\x08\x02\0\0\0\x01"sv, "cut short"},
      {"\0\0\x08\x01\x7f\xff\xff\xff\x01"sv, "cut short"},
      {"\0\0\x08\x01\0\0\0\x01\x01\x02"sv, "too long"},
      {"\0\0\x08\x03\x40\0\0\0\x40\0\0\0\x40\0\0\0"sv, "impossible shape"},
  };
  for (const auto& row : cases) {
    EXPECT_TRUE(throws(ErrorKind::format, {"load_idx", row.second}, [&] { idx(row.first); }));
  }
}

TEST(Npy, ReadsFortranOrderBigEndianALongHeaderAndAScalar) {
  const std::string file =
      npy("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }", "\0\1\0\4\0\2\0\5\0\3\xff\xfa"s, 300);
  const Tensor matrix = io::load_npy(bytes_of(file));
  EXPECT_EQ(matrix.shape(), (Shape{2, 3}));
  EXPECT_EQ(matrix.add_(0).to_vector<int32_t>(), (Ints{1, 2, 3, 4, 5, -6}));
  const Tensor scalar = io::load_npy(bytes_of(npy(R"({"shape":(),"descr":"<f2","fortran_order":False})", "\0\x3e"s)));
  EXPECT_EQ(scalar.dim(), 0);
  EXPECT_EQ(scalar.item<double>(), 1.5);
}

TEST(Npy, NamesWhatIsWrongWithAFile) {
  const auto described = [](const std::string& type, const std::string& shape) {
    return npy("{'descr': " + type + ", 'fortran_order': False, 'shape': " + shape + "}", "12345678");
  };
  const std::pair<std::string, std::string_view> cases[] = {
      {"<html>", "web page"},
      {described("'|O'", "(1,)"), "Python's objects"},
      {described("'<c8'", "(1,)"), "<c8"},
      {described("[('a', '<f4')]", "(2,)"), "records"},
      {described("'<f4'", "(1000000000,)"), "cut short"},
      {described("'<f4'", "(-2,)"), "impossible shape"},
      {described("'<f4'", "(99999999999999999999,)"), "impossible shape"},
      {described("'<i8'", "(1,)"), "does not fit in int32"},
      {"\x93NUMPY\2\0\xff\xff\xff\xff{"s, "cut short"},
  };
  for (const auto& row : cases) {
    EXPECT_TRUE(throws(ErrorKind::format, {"load_npy", row.second}, [&] { io::load_npy(bytes_of(row.first)); }));
  }
}

TEST(Distml, ReadsAndWritesTheLayoutOfItsSpecification) {
  const std::string chunk =
      "TENS\x1c\0\0\0"
      "\0"
      "\x08\0\0\0"
      "\x06"
      "\x01"
      "\x02\0\0\0"
      "\x01\0\0\0"
      "a"
      "\0\0\0\0"
      "\x03\0\0\0\xff\xff\xff\xff"s;
  const std::string end = "CLOS\0\0\0\0"s;
  EXPECT_EQ(io::as_text(io::save_distml({{"a", tensor({3, -1})}}).get()), "WDN2" + chunk + end);
  EXPECT_EQ(io::load_distml(bytes_of("WDN2NOTE\2\0\0\0hi"s + chunk + end)).at("a").to_vector<int32_t>(), (Ints{3, -1}));

  std::string compressed = "WDN2" + chunk + end;
  compressed[12] = 1;
  EXPECT_TRUE(throws(ErrorKind::format, {"\"a\" is compressed"}, [&] { io::load_distml(bytes_of(compressed)); }));
  EXPECT_TRUE(
      throws(ErrorKind::format, {"two tensors"}, [&] { io::load_distml(bytes_of("WDN2" + chunk + chunk + end)); }));
}

TEST(Formats, EachKeepsEveryDtypeAndIsToldFromTheOthers) {
  const StateDict tensors = every_kind();
  for (const auto& [format, bytes] : {std::pair{"npz", io::save_npz(tensors).get()},
                                      {"distml", io::save_distml(tensors).get()},
                                      {"safetensors", io::save_safetensors(tensors).get()}}) {
    const StateDict loaded = io::load(bytes).get().tensors;
    EXPECT_EQ(io::inspect(bytes).get().format, format);
    EXPECT_EQ(loaded.size(), tensors.size());
    for (const auto& [name, tensor] : tensors)
      EXPECT_TRUE(matches(loaded.at(name), summarize(tensor), 0)) << format << name;
  }
  EXPECT_TRUE(
      equal(io::load(io::save_npy(tensors.at("weight")).get()).get().tensors.at("default"), tensors.at("weight"))
          .get());
  EXPECT_EQ(io::inspect(bytes_of("\0\0\x0b\0\xfe\xff"sv)).get().tensors.at(0).dtype, "int16");
}

TEST(Formats, AnyTruncationFailsAndAnyChangedByteIsSurvived) {
  const StateDict tensors = every_kind();
  for (io::Bytes bytes :
       {io::save_npz(tensors).get(), io::save_distml(tensors).get(), io::save_npy(ones({2, 2})).get()}) {
    // A zip archive's last two bytes only say that it has no comment.
    for (size_t size = 0; size + 2 < bytes.size(); ++size) {
      EXPECT_TRUE(throws(ErrorKind::format, {}, [&] { io::load(std::span(bytes).first(size)).get(); })) << size;
    }
    for (std::byte& byte : bytes) {
      byte = ~byte;
      try {
        io::load(bytes).get();
      } catch (const Error& error) {
        EXPECT_EQ(error.kind(), ErrorKind::format) << error.what();
      }
      byte = ~byte;
    }
  }
}

TEST(Onnx, TakesWhatFollowsTheBatchAtEverySize) {
  const DefaultDevice use(fast_backends()[0].open());
  const std::function<Tensor(const Tensor&)> functions[] = {
      [](const Tensor& x) { return x.index({"1:"}) - x.index({":-1"}); },
      [](const Tensor& x) { return x[0] + x[-1]; },
      [](const Tensor& x) { return x[3] * 2; },
      [](const Tensor& x) { return x.roll(1, 0).flip(0); },
      [](const Tensor& x) { return (x - x.mean(0)) / x.size(0); },
      [](const Tensor& x) { return matmul(x, x.t()).softmax(1); },
      [](const Tensor& x) { return cat({x, x}).t().reshape(-1); },
      [](const Tensor& x) { return x.sum(1, true).squeeze().sigmoid(); },
      [](const Tensor& x) { return x.clone().index_put_({0}, 1); },
      [](const Tensor& x) { return x.cumsum(0) + arange(x.size(0)).unsqueeze(1); }};
  for (const auto& forward : functions) {
    const auto of_list = [&](const std::vector<Tensor>& inputs) { return forward(inputs[0]); };
    EXPECT_FALSE(io::export_onnx(of_list, ones({7, 3})).get().empty()) << &forward - functions;
  }
  EXPECT_LT(default_device().memory().peak_bytes, 1 << 28);
}

TEST(Onnx, RefusesWhatItCannotFollow) {
  const auto refuses = [](std::string_view cause, const std::function<Tensor(const Tensor&)>& forward) {
    return throws(ErrorKind::invalid_argument, {cause}, [&] {
      io::export_onnx([&](const std::vector<Tensor>& inputs) { return forward(inputs[0]); }, ones({2, 3})).get();
    });
  };
  nn::BatchNorm1d norm(3);
  EXPECT_TRUE(refuses("dropout draws random numbers", [](const Tensor& x) { return dropout(x); }));
  EXPECT_TRUE(refuses("eval()", [&](const Tensor& x) { return norm.forward(x); }));
  EXPECT_TRUE(refuses("size of the batch", [](const Tensor& x) { return matmul(x, x.t()).flatten(); }));
  EXPECT_TRUE(refuses("size of the batch", [](const Tensor& x) { return stack(x.unbind()); }));
  EXPECT_TRUE(refuses("size of the batch", [](const Tensor& x) { return x + tensor({x.size(0)}); }));
  for (const char* rows : {":50", ":5", "-3:", "100:", ":100000"}) {
    const auto sliced = [&](const Tensor& x) { return x.index({std::string_view(rows)}) * 2; };
    EXPECT_TRUE(refuses("size of the batch", sliced)) << rows;
  }
  EXPECT_TRUE(refuses("size of the batch", [](const Tensor& x) { return x.split(64)[0]; }));
  EXPECT_TRUE(refuses("size of the batch", [](const Tensor& x) { return x / std::min<int64_t>(x.size(0), 500); }));
  EXPECT_TRUE(refuses("size of the batch", [](const Tensor& x) { return x[std::min<int64_t>(x.size(0) - 1, 50)]; }));
  EXPECT_TRUE(refuses("batch of 1,", [](const Tensor& x) { return x.size(0) == 1 ? x : x - x.mean(0); }));
  EXPECT_TRUE(refuses("size of the batch", [](const Tensor& x) { return x.size(0) % 2 == 0 ? x.exp() : x.sin(); }));
  EXPECT_TRUE(refuses("size of the batch", [](const Tensor& x) { return x.size(0) > 300 ? x.flip(1) : x; }));

  const io::Bytes file = io::export_onnx(norm, ones({2, 3})).get();
  EXPECT_NE(io::as_text(file).find("running_mean"), std::string::npos);
  EXPECT_TRUE(norm.training());
  EXPECT_EQ(norm.running_mean.sum().item<double>(), 0);
}

}  // namespace
}  // namespace everygrad::testing
