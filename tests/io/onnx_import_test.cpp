// Models that tests/fixtures/onnx_files.py has exported from PyTorch. ONNX's own tests of each operator are in
// bindings/js/test/onnx_import.test.ts.
#include "everygrad/everygrad.h"
#include "io/tensors/stored.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/fixtures.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

const std::filesystem::path kFolder = source_path("tests/fixtures/onnx_files");

io::Bytes file_named(const std::string& name) { return io::read_file((kFolder / name).string()); }
std::shared_ptr<io::OnnxModule> imported(const std::string& name) {
  return io::import_onnx(file_named(name + ".onnx")).get();
}
StateDict case_of(const std::string& name) { return io::load_file((kFolder / (name + ".npz")).string()).tensors; }

class OnnxImport : public BackendTest {};
INSTANTIATE_TEST_SUITE_P(Backends, OnnxImport, ::testing::ValuesIn(fast_backends()),
                         ::testing::PrintToStringParamName());

TEST_P(OnnxImport, HasPyTorchsOutputsParametersAndGradients) {
  for (const std::string name : {"layers", "transformer", "functions", "control"}) {
    SCOPED_TRACE(name);
    const StateDict expected = case_of(name);
    const auto model = imported(name);
    const Tensor output = model->run({expected.at("x")}).get().at(0);
    EXPECT_TRUE(matches(output, summarize(expected.at("output")), 1e-4));
    output.square().sum().backward();
    // The exporter renames and reshapes some weights, so gradients are compared by their norms.
    std::vector<Tensor> found, wanted;
    for (const Tensor& parameter : model->parameters()) found.push_back(parameter.grad().norm());
    for (const auto& [key, tensor] : expected) {
      if (key.starts_with("grad.")) wanted.push_back(tensor.norm());
    }
    EXPECT_TRUE(matches(stack(found).sort().values, summarize(stack(wanted).sort().values), 1e-4));
  }
}

TEST(OnnxModule, KeepsPyTorchsNamesAndHoldsStatisticsAsBuffers) {
  const auto model = imported("layers");
  for (const char* key : {"conv.weight", "norm.bias", "scale", "fc.weight"})
    EXPECT_TRUE(model->named_parameters().contains(key)) << key;
  EXPECT_TRUE(model->named_buffers().contains("norm.running_var"));
  EXPECT_EQ(model->input_names(), std::vector<std::string>{"x"});
  EXPECT_TRUE(
      throws(ErrorKind::invalid_argument, {"\"x\"", "[1, 2, 8, 8]"}, [&] { model->forward(ones({1, 2, 8, 8})); }));
}

TEST(OnnxModule, NeedsRunOnlyWhereAShapeOrABranchDependsOnTheData) {
  const StateDict expected = case_of("transformer");
  EXPECT_TRUE(matches(imported("transformer")->forward(expected.at("x")), summarize(expected.at("output")), 1e-5));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"If", "`run`"}, [] { imported("control")->forward(ones({2, 3})); }));
}

TEST(OnnxModule, TakesLoraAndAutocastAndExportsAgain) {
  for (const std::string name : {"layers", "transformer"}) {
    SCOPED_TRACE(name);
    const Tensor x = case_of(name).at("x");
    const auto model = imported(name);
    nn::LoRA lora(*model, {.r = 2});
    optim::Adam adam(lora.parameters(), {.lr = 0.02});
    const auto loss = [&] { return model->forward(x).to(DType::float32).square().mean(); };
    const double before = loss().item<double>();
    for (int step = 0; step < 10; ++step) {
      adam.zero_grad();
      const AutocastGuard autocast(DType::bfloat16);
      loss().backward();
      adam.step();
    }
    EXPECT_LT(loss().item<double>(), 0.95 * before);
    const auto again = io::import_onnx(io::export_onnx(*model, x).get()).get();
    EXPECT_TRUE(matches(again->forward(x.narrow(0, 0, 2)), summarize(model->forward(x).narrow(0, 0, 2)), 1e-5));
  }
}

TEST(OnnxModule, ListsAllThatIsNotImplemented) {
  EXPECT_TRUE(throws(ErrorKind::format, {"Unheard", "com.example.Mul", "Conv's flavour"}, [] { imported("unknown"); }));
}

TEST(OnnxModule, ReadsExternalDataOnlyFromItsFolder) {
  const StateDict expected = case_of("layers");
  const io::Bytes file = file_named("external.onnx");
  EXPECT_TRUE(matches(io::import_onnx(file, io::open_folder(kFolder.string())).get()->forward(expected.at("x")),
                      summarize(expected.at("output")), 1e-5));
  EXPECT_TRUE(throws(ErrorKind::format, {"external.data", "folder"}, [&] { io::import_onnx(file).get(); }));

  const Scratch scratch;
  scratch.write("other.data", std::string(io::as_text(file_named("external.data"))));
  scratch.write("model/empty", "");
  std::string climbing(io::as_text(file));
  for (size_t at = 0; (at = climbing.find("external.data", at)) != std::string::npos;)
    climbing.replace(at, 13, "../other.data");
  EXPECT_TRUE(throws(ErrorKind::format, {"../other.data"},
                     [&] { io::import_onnx(io::bytes_of(climbing), io::open_folder(scratch.path("model"))).get(); }));
}

}  // namespace
}  // namespace everygrad::testing
