#include <nlohmann/json.hpp>

#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/errors.h"

namespace everygrad::testing {
namespace {

using Profiling = BackendTest;

std::vector<std::string> names_of(const Profiler& profiler) {
  std::vector<std::string> names;
  for (const KernelEvent& event : profiler.kernels()) names.push_back(event.name);
  return names;
}

TEST_P(Profiling, CountsTheWorkOfEachKernel) {
  const Tensor a = randn({8, 16}), b = randn({16, 4});
  Profiler profiler;
  const Tensor product = a.matmul(b).exp();
  profiler.stop().get();
  const std::vector<KernelEvent> events = profiler.kernels();
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].name, "matmul + exp");
  EXPECT_EQ(events[0].kernel, "gemm 8x4x16");
  EXPECT_EQ(events[0].flops, 2 * 8 * 4 * 16 + 8 * 4);
  EXPECT_EQ(events[0].bytes, 4 * (8 * 16 + 16 * 4 + 8 * 4));
  EXPECT_TRUE(events[0].ms.has_value());
}

TEST_P(Profiling, NamesGradientsAndTheOpsOfThisRun) {
  const Tensor x = randn({64}).requires_grad_();
  Profiler profiler;
  x.sin().backward(ones({64}));
  synchronize().get();
  // These two share a plan.
  static_cast<void>(x.detach().mul(x.detach()).to_vector<float>());
  static_cast<void>(x.detach().square().to_vector<float>());
  profiler.stop().get();
  const std::vector<std::string> names = names_of(profiler);
  ASSERT_EQ(names.size(), 3U);
  EXPECT_NE(names[0].find("sin.backward"), std::string::npos) << names[0];
  EXPECT_EQ(names[1], "mul");
  EXPECT_EQ(names[2], "square");
}

TEST_P(Profiling, ChangesNoResultOfAPlanWithManyKernels) {
  constexpr size_t kKernels = 1100;
  const Tensor turn = eye(4).roll(1, 0);
  Tensor x = eye(4);
  Profiler profiler;
  for (size_t i = 0; i < kKernels; ++i) x = x.matmul(turn);
  profiler.stop().get();
  EXPECT_EQ(x.to_vector<float>(), eye(4).to_vector<float>());
  const std::vector<KernelEvent> events = profiler.kernels();
  ASSERT_EQ(events.size(), kKernels);
  EXPECT_TRUE(std::ranges::all_of(events, [](const KernelEvent& event) { return event.ms.has_value(); }));
  EXPECT_TRUE(std::ranges::is_sorted(events, {}, &KernelEvent::start_ms));
}

TEST_P(Profiling, GivesATableAndATrace) {
  nn::Linear layer(5, 3);
  optim::Adam adam(layer.parameters());
  Profiler profiler;
  for (int step = 0; step < 3; ++step) {
    adam.zero_grad();
    layer.forward(ones({7, 5})).square().sum().backward();
    adam.step();
  }
  profiler.stop().get();
  const std::string table = profiler.table(), two = profiler.table(2);
  for (const std::string& part : {std::string("GFLOP/s"), std::string("linear.backward"), device_.name()}) {
    EXPECT_NE(table.find(part), std::string::npos) << table;
  }
  EXPECT_EQ(std::ranges::count(two, '\n'), 4) << two;

  const nlohmann::json trace = nlohmann::json::parse(profiler.chrome_trace());
  std::vector<std::string> kernels, plans;
  for (const nlohmann::json& event : trace.at("traceEvents")) {
    if (event.at("ph") == "X") (event.at("args").contains("flops") ? kernels : plans).push_back(event.at("name"));
  }
  EXPECT_EQ(kernels, names_of(profiler));
  EXPECT_EQ(plans, (std::vector<std::string>{"build plan", "build plan", "find plan"}));
}

TEST_P(Profiling, RefusesMisuseAndCarriesOn) {
  {
    const Profiler abandoned;
    EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"another profiler"}, [] { Profiler(); }));
    EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"stop()"}, [&] { abandoned.table(); }));
  }
  Profiler profiler;
  profiler.stop().get();
  static_cast<void>(ones({3}).to_vector<float>());
  profiler.stop().get();
  EXPECT_TRUE(profiler.kernels().empty());
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"row_limit"}, [&] { profiler.table(-1); }));
}

std::vector<Backend> fusing_backends() {
  std::vector<Backend> backends = fast_backends();
  std::erase_if(backends, [](const Backend& backend) { return backend.name == "cpu_unfused"; });
  return backends;
}

INSTANTIATE_TEST_SUITE_P(, Profiling, ::testing::ValuesIn(fusing_backends()), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace everygrad::testing
