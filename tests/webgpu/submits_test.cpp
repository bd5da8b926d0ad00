// How work is divided into submits, what happens when a submit fails, and which copy of wgpu-native is loaded.
#include <dlfcn.h>

#include <algorithm>
#include <utility>

#include "backends/webgpu/native/readback.h"
#include "backends/webgpu/webgpu.h"
#include "graph/engine.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/trainer.h"

namespace everygrad::testing {
namespace {

using backend::Pace;
using webgpu::Library;
using Floats = std::vector<float>;

/// Lets a test replace functions of wgpu-native, and puts them back.
class Submits : public ::testing::Test {
 protected:
  ~Submits() override { restore(); }

  static Library& api() { return const_cast<Library&>(webgpu::wgpu()); }
  static const Library& original() {
    static const Library library = api();
    return library;
  }
  static void restore() { api() = original(); }
  void SetUp() override { original(); }

  /// A device that puts at most `limit` of estimated work into one submit.
  static Device open_paced(double limit) {
    auto backend = webgpu::make_backend(webgpu::open_host({.default_limits = true}).get(), {}, false, Pace(limit, 0));
    return Device(std::make_shared<graph::Engine>(std::move(backend), 0, graph::Restrictions{}));
  }

  /// How many submits `work` makes.
  static int count_submits(const std::function<void()>& work) {
    static int count = 0;
    count = 0;
    api().QueueSubmitForIndex = [](WGPUQueue queue, size_t lists, const WGPUCommandBuffer* commands) {
      ++count;
      return original().QueueSubmitForIndex(queue, lists, commands);
    };
    work();
    restore();
    return count;
  }
};

TEST_F(Submits, SplittingThemChangesNoBit) {
  // Each form of kernel, a reduction in parts, and an update in place.
  const auto train = [](const Device& device, Floats& values) {
    const DefaultDevice use(device);
    const Tensor table = seeded(1, {301, 70}, true), weight = seeded(2, {70, 130}, true);
    optim::SGD sgd({table, weight}, {.lr = 0.1});
    for (int step = 0; step < 2; ++step) {
      sgd.zero_grad();
      embedding(arange(900).remainder(301), table).matmul(weight).softmax(1).square().sum().backward();
      sgd.step();
    }
    values = cat({table.flatten(), weight.flatten()}).to_vector<float>();
  };
  Floats whole, cut;
  const int few = count_submits([&] { train(open_paced(1e18), whole); });
  const int many = count_submits([&] { train(open_paced(1e5), cut); });
  EXPECT_TRUE(cut == whole);
  EXPECT_LT(few, 10);
  EXPECT_GT(many, 200);
}

TEST_F(Submits, SmallStepsShareOneUpToTheLimit) {
  // Each product has an effort of 64 * 64 * (64 + 8), so three fit.
  const DefaultDevice use(open_paced(1e6));
  const Tensor square = tensor(Floats(64 * 64, 1.0F / 64), {64, 64});
  Tensor power = square;
  for (int i = 0; i < 12; ++i) power = power.matmul(square);
  EXPECT_EQ(count_submits([] { synchronize().get(); }), 4);
  EXPECT_EQ(power.to_vector<float>(), square.to_vector<float>());
}

TEST_F(Submits, ASliceOfMoreWorkgroupsThanOneAxisHoldsEndsWhereTheNextStarts) {
  // With an odd count each thread takes one element, so this is 131,071 workgroups. Each element's estimated work is
  // 18.
  constexpr int64_t kCount = 131071 * 256 - 1;
  const DefaultDevice use(open_paced(10.0 * kCount));
  const Tensor x = tensor(Floats(kCount), {kCount});
  x.add_(1);
  EXPECT_EQ(count_submits([] { synchronize().get(); }), 3);
  EXPECT_EQ(std::ranges::count(x.to_vector<float>(), 1), kCount);
}

TEST_F(Submits, AProfileGivesEachKernelTheTimeOfAllItsSlices) {
  const DefaultDevice use(open_paced(1e5));
  const Tensor x = seeded(1, {100, 100});
  Profiler profiler;
  x.matmul(x).softmax(0).read_bytes().get();
  profiler.stop().get();
  ASSERT_FALSE(profiler.kernels().empty());
  for (const auto& kernel : profiler.kernels()) EXPECT_GT(kernel.ms.value_or(0), 0) << kernel.name;
}

TEST(Pace, RisesWithTheSpeedThatAGpuShowsAndNeverFalls) {
  Pace pace(1000, 0.1);
  EXPECT_EQ(pace.shares_per_submit(900, 10), 10);
  EXPECT_EQ(pace.shares_per_submit(4500, 10), 2);
  EXPECT_EQ(pace.shares_per_submit(1e9, 10), 1);
  pace.observe(80000, 2);
  EXPECT_DOUBLE_EQ(pace.limit(), 4000);
  pace.observe(80000, 60);
  EXPECT_DOUBLE_EQ(pace.limit(), 4000);
  // A clock that is too coarse to see a run must not lift the limit without bound.
  pace.observe(1000, 0);
  EXPECT_DOUBLE_EQ(pace.limit(), 10000);
}

TEST_F(Submits, WorkThatTheGpuDropsLosesTheDevice) {
  const Device device = open_webgpu();
  const Tensor x = tensor({1.0F, 2.0F}, {.device = device});
  EXPECT_EQ((x * 2).to_vector<float>(), (Floats{2, 4}));

  // The same plan, on a buffer that still holds the old result. Nothing of this pass runs, and no error is reported.
  api().ComputePassEncoderDispatchWorkgroups = [](WGPUComputePassEncoder, uint32_t, uint32_t, uint32_t) {};
  const Tensor tripled = x * 3;
  Future<> done = device.synchronize();
  restore();
  EXPECT_TRUE(throws(ErrorKind::device, {"did not finish"}, [&] { tripled.to_vector<float>(); }));
  EXPECT_TRUE(throws(ErrorKind::device, {"did not finish"}, [&] { done.get(); }));
  EXPECT_TRUE(device.is_lost());
  EXPECT_EQ(tensor({1.0F, 2.0F}, {.device = open_webgpu()}).sum().item<float>(), 3);
}

TEST_F(Submits, AReadWhoseCopyIsDroppedDoesNotGiveAnEarlierOnesBytes) {
  const DefaultDevice use(open_webgpu());
  const Tensor first = tensor({1.0F}), second = tensor({2.0F});
  EXPECT_EQ(first.item<float>(), 1);
  api().CommandEncoderCopyBufferToBuffer = [](WGPUCommandEncoder, WGPUBuffer, uint64_t, WGPUBuffer, uint64_t,
                                              uint64_t) {};
  EXPECT_TRUE(throws(ErrorKind::device, {"did not finish"}, [&] { second.item<float>(); }));
}

TEST_F(Submits, AGpuThatNeverAnswersIsLost) {
  const Device device = open_webgpu();
  const Tensor x = tensor({1.0F}, {.device = device});
  api().DevicePoll = [](WGPUDevice, WGPUBool, const WGPUSubmissionIndex*) -> WGPUBool { return 0; };
  const auto usual = std::exchange(webgpu::Readback::longest_wait, std::chrono::milliseconds(5));
  EXPECT_TRUE(throws(ErrorKind::device, {"stopped answering"}, [&] { x.item<float>(); }));
  webgpu::Readback::longest_wait = usual;
  EXPECT_TRUE(device.is_lost());
}

TEST(NativeLibrary, OnlySupportedVersionsAreAccepted) {
  for (const uint32_t version : {0x1b000400U, 0x1b000401U, 0x1b010000U, 0U})
    EXPECT_NO_THROW(webgpu::check_version(version));
  EXPECT_TRUE(throws(ErrorKind::device, {"version 27.0.2"}, [] { webgpu::check_version(0x1b000200); }));
  EXPECT_TRUE(throws(ErrorKind::device, {"version 28.0.0"}, [] { webgpu::check_version(0x1c000000); }));
  EXPECT_TRUE(throws(ErrorKind::device, {"version 25.0.9"}, [] { webgpu::check_version(0x19000900); }));
}

TEST(NativeLibrary, AnUnusableCopyIsSkipped) {
  const auto file_of = [](auto* function) {
    Dl_info found{};
    dladdr(reinterpret_cast<void*>(function), &found);
    return std::string(found.dli_fname);
  };
  const std::string good = file_of(webgpu::wgpu().CreateInstance), other = file_of(&dlerror);
  EXPECT_EQ(webgpu::load_first({"/absent/wgpu", other, good}).CreateInstance, webgpu::wgpu().CreateInstance);
  EXPECT_TRUE(throws(ErrorKind::device,
                     {"cannot load /absent/wgpu", "cannot use " + other, "no wgpuGetVersion", "27.0.4"},
                     [&] { webgpu::load_first({"/absent/wgpu", other}); }));
}

}  // namespace
}  // namespace everygrad::testing
