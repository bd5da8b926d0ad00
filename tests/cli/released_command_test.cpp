// What the first release's command stored: its models answer as they did, and its runs go on with the preprocessing and
// the split that they began with. tests/released/1/command/expected.json has what that release gave.
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/command.h"
#include "support/fixtures.h"

namespace everygrad::testing {
namespace {

class ReleasedCommand : public Command {
 protected:
  ReleasedCommand() {
    std::filesystem::copy(source_path("tests/released/1/command"), path(), std::filesystem::copy_options::recursive);
    expected_ = nlohmann::json::parse(read("expected.json"));
  }

  /// The lines that the command printed, which have that key.
  std::vector<nlohmann::json> lines_with(const std::string& key) const {
    std::vector<nlohmann::json> found;
    std::istringstream lines(read("out"));
    for (std::string line; std::getline(lines, line);) {
      if (nlohmann::json json = nlohmann::json::parse(line); json.contains(key)) found.push_back(std::move(json));
    }
    return found;
  }

  void expect_to_resume(const std::string& name, const std::string& flags) {
    write("model.checkpoints/last.safetensors", read(name + "-checkpoint.safetensors"));
    ASSERT_TRUE(run("train " + flags + " --out model --resume --json --device cpu", 0));
    const nlohmann::json& then = expected_.at(name);
    const std::vector<nlohmann::json> lines = lines_with("metrics");
    const auto now = std::ranges::find_if(lines, [&](const nlohmann::json& line) {
      return line.at("type") == "evaluation" && line.at("step") == then.at("step");
    });
    ASSERT_NE(now, lines.end());
    for (const char* metric : {"loss", "val_loss"})
      EXPECT_NEAR(now->at("metrics").at(metric).get<double>(), then.at(metric).get<double>(), 1e-4) << metric;
    EXPECT_TRUE(run("inspect model --json", 0, {R"("version":"1")"}));
  }

  nlohmann::json expected_;
};

TEST_F(ReleasedCommand, ATablesRunGoesOn) { expect_to_resume("table", "--table table.csv --target rent --epochs 100"); }

TEST_F(ReleasedCommand, ARunOnPicturesGoesOn) {
  expect_to_resume("pictures", "--images pictures --epochs 40 --batch-size 4");
}

TEST_F(ReleasedCommand, ATablesModelAnswersAsItDid) {
  ASSERT_TRUE(run("predict table-model.safetensors new.csv --json --device cpu", 0));
  const std::vector<double> then = expected_.at("table").at("answers");
  const std::vector<nlohmann::json> now = lines_with("value");
  ASSERT_EQ(now.size(), then.size());
  for (size_t i = 0; i < now.size(); ++i) EXPECT_NEAR(now[i].at("value").get<double>() / then[i], 1, 1e-5) << i;
}

TEST_F(ReleasedCommand, AModelOfPicturesAnswersAsItDid) {
  std::filesystem::copy(source_path("tests/released/1/images.safetensors"), path("model"));
  ASSERT_TRUE(run("predict model pictures --json --device cpu", 0));
  const std::vector<double> then = expected_.at("pictures").at("answers");
  const std::vector<nlohmann::json> now = lines_with("probabilities");
  ASSERT_EQ(now.size(), then.size());
  for (size_t i = 0; i < now.size(); ++i) EXPECT_NEAR(now[i].at("probabilities")[0].get<double>(), then[i], 1e-5) << i;
}

}  // namespace
}  // namespace everygrad::testing
