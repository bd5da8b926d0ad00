// Every row of the op table, on every backend, against PyTorch's results and against finite differences.
#include <algorithm>
#include <cmath>
#include <regex>
#include <set>

#include "everygrad/c_api.h"
#include "everygrad/operators.h"
#include "everygrad/random.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/replay.h"

namespace everygrad::testing {
namespace {

constexpr uint32_t kDirectionSeed = 2000;
constexpr double kStep = 1.0 / 256;

struct Row {
  /// The file, the line and the first op, such as "conv_17_conv2d".
  std::string id;
  std::shared_ptr<const Json> a_case;
};

void PrintTo(const Row& row, std::ostream* out) { *out << row.a_case->at("name").get<std::string>(); }

const std::vector<Row>& rows() {
  static const std::vector<Row> all = [] {
    std::vector<Row> list;
    const std::filesystem::directory_iterator folder(source_path("tests/fixtures/ops"));
    for (const auto& file : std::set<std::filesystem::path>(begin(folder), end(folder))) {
      if (file.extension() != ".jsonl") continue;
      int line = 0;
      for (Json& record : read_records(file)) {
        std::string op = record.at("calls").at(0).at("op");
        std::ranges::replace(op, '.', '_');
        const std::string id = file.stem().string() + "_" + std::to_string(++line) + "_" + op;
        list.push_back({id, std::make_shared<Json>(std::move(record))});
      }
    }
    return list;
  }();
  return all;
}

/// Returns the case's loss after moving each input that has a gradient by `step`, along a seeded direction.
double loss_at(const Json& a_case, double step) {
  std::vector<Tensor> inputs = make_inputs(a_case);
  for (const Json& grad : a_case["grads"]) {
    const uint32_t k = grad["tensor"];
    inputs[k] = inputs[k] + step * weights(kDirectionSeed + k, inputs[k].shape());
  }
  const std::vector<Tensor> tensors = replay(a_case, std::move(inputs));
  double loss = 0;
  uint32_t seed = kOutputSeed;
  for (const Json& output : a_case["outputs"]) {
    if (output.value("requires_grad", false)) loss += project(tensors[output["tensor"]].to_vector<double>(), seed);
    ++seed;
  }
  return loss;
}

void expect_slope_of_gradients(const Json& a_case, const std::vector<Tensor>& tensors) {
  double slope = 0, squares = 0;
  for (const Json& summary : a_case["grads"]) {
    const uint32_t k = summary["tensor"];
    const std::vector<double> grad = tensors[k].grad().to_vector<double>();
    for (size_t i = 0; i < grad.size(); ++i) {
      const double term = grad[i] * weight(kDirectionSeed + k, i);
      slope += term;
      squares += term * term;
    }
  }
  const double difference = (loss_at(a_case, kStep) - loss_at(a_case, -kStep)) / (2 * kStep);
  EXPECT_NEAR(difference, slope, 0.01 * std::sqrt(squares));
}

using OpTable = ::testing::TestWithParam<std::tuple<Backend, Row>>;

TEST_P(OpTable, Row) {
  const auto& [backend, row] = GetParam();
  const Json& a_case = *row.a_case;
  const DefaultDevice use(shared_device(backend.name));
  manual_seed(0);
  if (a_case.contains("throws")) {
    const std::string op = a_case["calls"].back()["op"], name = op.substr(op.find('.') + 1) + ": ";
    EXPECT_TRUE(throws(ErrorKind::invalid_argument, {name}, [&] { replay(a_case, make_inputs(a_case)); }));
    return;
  }
  const std::vector<Tensor> tensors = replay(a_case, make_inputs(a_case));
  for (const Json& output : a_case["outputs"]) {
    EXPECT_EQ(tensors[output["tensor"]].requires_grad(), output.value("requires_grad", false));
  }
  backward(a_case, tensors);
  ASSERT_TRUE(results_match(a_case, tensors, backend.tolerance));
  if (a_case.contains("smooth")) expect_slope_of_gradients(a_case, tensors);
}

INSTANTIATE_TEST_SUITE_P(, OpTable,
                         ::testing::Combine(::testing::ValuesIn(all_backends()), ::testing::ValuesIn(rows())),
                         [](const auto& info) {
                           return std::get<Backend>(info.param).name + "_" + std::get<Row>(info.param).id;
                         });

void note_ops(const Json& json, std::set<std::string>& ops) {
  if (json.contains("op")) ops.insert(json["op"].get<std::string>());
  if (!json.is_structured()) return;
  for (const Json& item : json) note_ops(item, ops);
}

TEST(OpTableRows, CoverEveryFunctionAndModule) {
  std::set<std::string> called;
  for (const Row& row : rows()) {
    if (!row.a_case->contains("throws")) note_ops(row.a_case->at("calls"), called);
  }
  const std::regex op(R"(((F|linalg|special|autograd)\.)?[a-z]\w*|nn\.[A-Z]\w*)");
  // These take or give no tensors, or take a function or a module.
  const std::regex other("[gs]et_.*|is_grad_enabled|manual_seed|synchronize|memory|checkpoint|nn.LoRA");
  int count = 0;
  for (int32_t id = 0; eg_function_name(id) != nullptr; ++id) {
    const std::string name = eg_function_name(id);
    if (!std::regex_match(name, op) || std::regex_match(name, other)) continue;
    // A row may leave out "F." if no other function has the short name.
    const bool is_short = name.starts_with("F.") && name != "F.unfold" && called.contains(name.substr(2));
    EXPECT_TRUE(is_short || called.contains(name)) << name << " has no row in tests/fixtures/ops";
    ++count;
  }
  EXPECT_GT(count, 300);
}

}  // namespace
}  // namespace everygrad::testing
