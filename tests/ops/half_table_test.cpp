// The op table in float16 and bfloat16, and under autocast, with no fixtures of its own.
//
// Each call of a row is tested alone. Its floats are rounded to the 16-bit dtype, and it runs twice: in that dtype, and
// in float32, which op_table_test.cpp holds to PyTorch's results. A row of second derivatives runs whole.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/dtype.h"
#include "everygrad/autocast.h"
#include "everygrad/operators.h"
#include "everygrad/ops.h"
#include "everygrad/random.h"
#include "support/backends.h"
#include "support/replay.h"

namespace everygrad::testing {
namespace {

using Tensors = std::vector<Tensor>;

/// Returns how far the roundings within an op may move its result, in units of one rounding's largest error. As in
/// PyTorch, a layer rounds the result of each of its ops, and a product may be rounded before the next step.
double roundings_within(const std::string& op) {
  if (op == "forward" || op == "autograd.grad") return 16;
  const bool has_product =
      op.starts_with("conv") || op.find("linear") != op.npos || op == "einsum" || op == "scaled_dot_product_attention";
  return has_product ? 8 : 0;
}

/// A draw that rounds up to the end of its range wraps around. half_test.cpp tests these.
const std::set<std::string> kUniform = {"rand_like", "uniform_"};

std::vector<std::string> tables() {
  std::set<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(source_path("tests/fixtures/ops"))) {
    if (file.path().extension() == ".jsonl") names.insert(file.path().stem().string());
  }
  names.erase("errors");
  names.erase("promotion");
  return {names.begin(), names.end()};
}

void note_arguments(const Json& json, std::set<size_t>& ids) {
  if (json.contains("tensor")) ids.insert(json["tensor"].get<size_t>());
  if (!json.is_structured()) return;
  for (const Json& item : json) note_arguments(item, ids);
}

/// Replaces each argument "float32" by the name of `dtype`.
Json with_dtype(Json json, DType dtype) {
  if (json.is_string() && json == "float32") return to_string(dtype);
  if (!json.is_structured()) return json;
  for (Json& item : json) item = with_dtype(std::move(item), dtype);
  return json;
}

/// Some calls of a row, with the tensors that the row has made before them.
struct Sample {
  std::string row;
  Json calls;
  Tensors tensors;
  /// The ids of the tensors that the calls take.
  std::set<size_t> arguments = {};

  std::string op() const { return calls.back()["op"]; }
};

/// Passes `visit` each sample of every `step`th row of a table that takes floats, or asks for them.
void for_each_sample(const std::string& table, size_t step, const std::function<void(const Sample&)>& visit) {
  const std::vector<Json> rows = read_records(source_path("tests/fixtures/ops/" + table + ".jsonl"));
  const auto offer = [&](Sample sample) {
    note_arguments(sample.calls, sample.arguments);
    std::erase_if(sample.arguments, [&](size_t id) { return id >= sample.tensors.size(); });
    const auto is_float = [&](size_t id) { return is_floating(sample.tensors[id].dtype()); };
    if (std::ranges::any_of(sample.arguments, is_float) || with_dtype(sample.calls, DType::float16) != sample.calls) {
      visit(sample);
    }
  };
  for (size_t i = 0; i < rows.size(); i += step) {
    const Json& row = rows[i];
    Tensors tensors = make_inputs(row);
    if (table == "second" || row["calls"].back()["op"] == "autograd.grad") {
      offer({row["name"], row["calls"], tensors});
      continue;
    }
    for (const Json& call : row["calls"]) {
      offer({row["name"], Json::array({call}), tensors});
      apply_call(call, tensors);
    }
  }
}

struct Results {
  Tensors outputs;
  /// The arguments, as leaves.
  Tensors leaves;
};

/// Runs a sample in `dtype` on the default device, after rounding its floats to `rounded`.
Results run(const Sample& sample, DType rounded, DType dtype) {
  Tensors tensors = sample.tensors;
  std::map<size_t, Tensor> leaves;
  for (const size_t id : sample.arguments) {
    Tensor leaf = tensors[id].detach().to(default_device());
    if (is_floating(leaf.dtype())) leaf = leaf.to(rounded).to(dtype);
    leaves[id] = leaf.clone().requires_grad_(tensors[id].requires_grad());
    // An in-place op cannot change a leaf.
    tensors[id] = leaves[id].clone();
  }
  manual_seed(0);
  size_t first_output = 0;
  for (const Json& call : with_dtype(sample.calls, dtype)) {
    first_output = tensors.size();
    apply_call(call, tensors);
  }
  Results results{{tensors.begin() + static_cast<ptrdiff_t>(first_output), tensors.end()}, {}};
  // A module has put its own parameters in the place of some arguments.
  for (const auto& [id, leaf] : leaves) results.leaves.push_back(tensors[id].is_leaf() ? tensors[id] : leaf);
  return results;
}

void backpropagate(const Tensors& outputs) {
  Tensor loss;
  uint32_t seed = kOutputSeed;
  for (const Tensor& output : outputs) {
    if (!output.requires_grad()) continue;
    const Tensor term = (output.to(DType::float32) * weights(seed++, output.shape())).sum();
    loss = loss.defined() ? loss + term : term;
  }
  if (loss.defined()) loss.backward();
}

/// Succeeds if `actual` is `exact` rounded to `dtype`, but for an error of `slack` times the size of its values.
::testing::AssertionResult is_rounded(const Tensor& actual, const Tensor& exact, DType dtype, double slack) {
  const DType wanted = is_floating(exact.dtype()) ? dtype : exact.dtype();
  if (actual.dtype() != wanted || actual.shape() != exact.shape() || actual.requires_grad() != exact.requires_grad()) {
    return ::testing::AssertionFailure() << "it is " << to_string(actual.dtype()) << to_string(actual.shape());
  }
  const std::vector<double> values = actual.to_vector<double>();
  const std::vector<double> expected = exact.to_vector<double>();
  double squares = 0;
  for (const double value : expected) squares += std::isfinite(value) ? value * value : 0;
  const double scale = std::max(std::sqrt(squares / static_cast<double>(expected.size())), 0.25);
  for (size_t i = 0; i < values.size(); ++i) {
    const double nearest = is_floating(wanted) ? round_to(dtype, expected[i]) : expected[i];
    if (values[i] == nearest || (std::isnan(values[i]) && std::isnan(nearest))) continue;
    const double allowed = std::abs(nearest - expected[i]) + slack * (std::abs(expected[i]) + scale);
    if (is_floating(wanted) && std::isfinite(nearest) && std::abs(values[i] - expected[i]) <= allowed) continue;
    return ::testing::AssertionFailure() << "element " << i << " is " << values[i] << ", not " << expected[i];
  }
  return ::testing::AssertionSuccess();
}

void expect_half_matches(const Sample& sample, DType dtype, const Backend& backend) {
  const std::string where = sample.op() + " in " + std::string(to_string(dtype)) + ", of " + sample.row;
  const Results exact = run(sample, dtype, DType::float32);
  backpropagate(exact.outputs);
  const DefaultDevice use(shared_device(backend.name));
  const Results half = run(sample, dtype, dtype);
  backpropagate(half.outputs);

  // The largest relative error of one rounding. A gradient may come from a rounded output, or sum rounded terms.
  const double rounding = dtype == DType::float16 ? 0x1p-11 : 0x1p-8;
  const double output_slack = backend.tolerance + roundings_within(sample.op()) * rounding;
  const DType result = sample.op() == "linear_cross_entropy" ? DType::float32 : dtype;
  for (size_t i = 0; i < exact.outputs.size(); ++i) {
    EXPECT_TRUE(is_rounded(half.outputs.at(i), exact.outputs[i], result, output_slack))
        << "output " << i << ": " << where;
  }
  for (size_t i = 0; i < exact.leaves.size(); ++i) {
    const Tensor expected = exact.leaves[i].grad();
    ASSERT_EQ(half.leaves[i].grad().defined(), expected.defined()) << where;
    if (!expected.defined()) continue;
    EXPECT_TRUE(is_rounded(half.leaves[i].grad(), expected, dtype, output_slack + 4 * rounding))
        << "gradient " << i << ": " << where;
  }
}

/// The CPU and the reference run every row. A GPU runs a sample, since each row compiles shaders.
std::vector<Backend> half_backends() {
  std::vector<Backend> backends = all_backends();
  std::erase_if(backends, [](const Backend& backend) { return backend.name.starts_with("cpu_"); });
  return backends;
}

using HalfTable = ::testing::TestWithParam<std::tuple<Backend, std::string>>;

TEST_P(HalfTable, RoundsTheFloat32Result) {
  const Backend& backend = std::get<Backend>(GetParam());
  const DefaultDevice use(shared_device("cpu"));
  const bool is_gpu = shared_device(backend.name).kind() != DeviceKind::cpu;
  int count = 0;
  for_each_sample(std::get<std::string>(GetParam()), is_gpu ? 37 : 1, [&](const Sample& sample) {
    const bool tests_float32_range = sample.row.find("3.4e38") != sample.row.npos;
    if (kUniform.contains(sample.op()) || tests_float32_range) return;
    ++count;
    // Only the CPU runs both dtypes. The others take turns.
    for (const DType dtype : {DType::float16, DType::bfloat16}) {
      if (backend.name != "cpu" && (dtype == DType::float16) != (count % 2 == 0)) continue;
      EXPECT_NO_THROW(expect_half_matches(sample, dtype, backend)) << sample.row;
    }
  });
  EXPECT_GT(count, 0);
}

INSTANTIATE_TEST_SUITE_P(, HalfTable,
                         ::testing::Combine(::testing::ValuesIn(half_backends()), ::testing::ValuesIn(tables())),
                         [](const auto& info) {
                           return std::get<Backend>(info.param).name + "_" + std::get<std::string>(info.param);
                         });

// The lists of PyTorch's ATen/autocast_mode.h, with the functions that PyTorch composes from those ops.
// clang-format off
const std::set<std::string> kLowerPrecision = {
    "addbmm", "addmm", "addmv", "addr", "baddbmm", "bmm", "conv1d", "conv2d", "conv3d", "conv_transpose1d",
    "conv_transpose2d", "conv_transpose3d", "einsum", "linear", "matmul", "mm", "mv", "prelu",
    "scaled_dot_product_attention"};
const std::set<std::string> kFloat32 = {
    "acos", "asin", "binary_cross_entropy_with_logits", "cdist", "cosh", "cosine_embedding_loss", "cosine_similarity",
    "cross_entropy", "ctc_loss", "cumprod", "cumsum", "dist", "erfinv", "exp", "expm1", "gaussian_nll_loss",
    "group_norm", "hinge_embedding_loss", "huber_loss", "interpolate", "kl_div", "l1_loss", "layer_norm",
    "linalg.vector_norm", "log", "log10", "log1p", "log2", "log_softmax", "logsumexp", "margin_ranking_loss",
    "mse_loss", "multi_margin_loss", "multilabel_soft_margin_loss", "nll_loss", "norm", "normalize",
    "poisson_nll_loss", "pow", "prod", "reciprocal", "renorm", "rms_norm", "rsqrt", "sinh", "smooth_l1_loss",
    "soft_margin_loss", "softmax", "softmin", "softplus", "special.erfinv", "special.expm1", "special.log1p",
    "square", "sum", "tan", "triplet_margin_loss"};
// clang-format on

// With bfloat16 arguments under float16 autocast, each of the three outcomes has its own dtype. Nothing is computed.
TEST(AutocastTable, GivesEachOpTheDtypeOfPyTorchsLists) {
  const DefaultDevice use(shared_device("cpu"));
  std::set<std::string> seen;
  for (const std::string& table : tables()) {
    if (table == "second" || table == "modules") continue;
    for_each_sample(table, 1, [&](const Sample& sample) {
      const std::string op = sample.op(), text = sample.calls.dump();
      const bool names_dtype = text.find("\"float32\"") != text.npos;
      if (names_dtype || op == "binary_cross_entropy" || op == "forward" || op == "autograd.grad") return;
      const bool is_float32 =
          (kFloat32.contains(op) && text.find("\"area\"") == text.npos) || op == "linear_cross_entropy";
      const DType expected = is_float32                     ? DType::float32
                             : kLowerPrecision.contains(op) ? DType::float16
                                                            : DType::bfloat16;
      const AutocastGuard autocast(DType::float16);
      for (const Tensor& output : run(sample, DType::bfloat16, DType::bfloat16).outputs) {
        if (is_floating(output.dtype()))
          EXPECT_EQ(to_string(output.dtype()), to_string(expected)) << op << " of " << sample.row;
      }
      seen.insert(op);
    });
  }
  EXPECT_TRUE(std::ranges::includes(seen, kLowerPrecision));
  EXPECT_TRUE(std::ranges::includes(seen, kFloat32));
}

}  // namespace
}  // namespace everygrad::testing
