// The tuning of matrix kernels, and its cache.
#include <algorithm>
#include <filesystem>

#include "support/backends.h"
#include "support/scratch.h"
#include "support/trainer.h"

namespace everygrad::testing {
namespace {

namespace fs = std::filesystem;

class Tuning : public ::testing::Test, public Scratch {
 protected:
  /// Repeats a product that is large enough to be tuned, for as long as `more` returns true. Each result must have the
  /// same bits as without tuning.
  static void multiply(const DeviceOptions& options, const std::function<bool(int)>& more) {
    const auto product = [] { return seeded(1, {160, 170}).matmul(seeded(2, {170, 180})).read_bytes().get(); };
    static const std::vector<std::byte> untuned = [&] {
      const DefaultDevice use(open_webgpu({.autotune = false}));
      return product();
    }();
    const DefaultDevice use(open_webgpu(options));
    for (int run = 0; more(run); ++run) ASSERT_TRUE(product() == untuned) << "run " << run;
  }

  static void multiply(const DeviceOptions& options) {
    multiply(options, [](int run) { return run < 100; });
  }

  /// The one file in the cache, or nothing.
  std::string tuning() const {
    std::error_code absent;
    const std::vector files(fs::directory_iterator(path("cache"), absent), {});
    return files.size() == 1 && files[0].path().extension().empty() ? "cache/" + files[0].path().filename().string()
                                                                    : "";
  }

  /// A trial waits until its pipeline has compiled, so the number of runs that tuning takes varies.
  void tune_until(const std::function<bool()>& done) {
    multiply({.cache = path("cache")}, [&](int run) { return run < 100000 && !done(); });
    ASSERT_TRUE(done());
  }
};

TEST_F(Tuning, ChangesNoBitAndIsRemembered) {
  tune_until([&] { return !tuning().empty(); });
  const std::string saved = read(tuning());
  EXPECT_EQ(std::ranges::count(saved, '\n'), 1) << saved;
  const auto written = fs::last_write_time(path(tuning()));
  multiply({.cache = path("cache")});
  EXPECT_TRUE(fs::last_write_time(path(tuning())) == written);

  const std::string name = tuning();
  write(name, std::string("\xff\0\t\t\n", 5) + saved.substr(0, saved.size() - 4) + "?\n\t");
  tune_until([&] { return read(name).find('\xff') == std::string::npos; });
}

TEST_F(Tuning, TurnedOffItKeepsNothing) {
  multiply({.autotune = false, .cache = path("cache")});
  EXPECT_FALSE(fs::exists(path("cache")));
}

TEST_F(Tuning, GoesOnWithNowhereToWrite) {
  multiply({});
  // Permissions would not stop root.
  write("file", "not a folder");
  multiply({.cache = path("file/cache")});
  EXPECT_EQ(read("file"), "not a folder");
}

}  // namespace
}  // namespace everygrad::testing
