// A fixture that runs the `everygrad` command as a user would. PATH holds only mocks, and downloads are turned off.
#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "support/scratch.h"

namespace everygrad::testing {

inline const std::string kTinyGpt = " --context 8 --layers 1 --heads 2 --width 16 --steps 150 --lr 0.02 --sample 60";

inline std::string repeat(const std::string& text, int times = 40) {
  std::string repeated;
  for (int i = 0; i < times; ++i) repeated += text;
  return repeated;
}

class Command : public ::testing::Test, public Scratch {
 protected:
  /// Runs the command. Succeeds if it exits with `status` and its output contains each of `parts`.
  ::testing::AssertionResult run(const std::string& arguments, int status, const std::vector<std::string>& parts = {}) {
    static const auto programs = std::filesystem::absolute(::testing::internal::GetArgvs()[0]).parent_path();
    const std::string line = "cd '" + path() + "' && unset HOME && PATH=$PWD/bin XDG_DATA_DIRS=$PWD/share " +
                             "HF_HUB_OFFLINE=1 EVERYGRAD_FASHION_MNIST_URL=none " + variables_ + " '" +
                             (programs / program_).string() + "' " + arguments + " >out 2>err";
    const int result = std::system(line.c_str());
    const std::string output = read("err") + read("out");
    if (!WIFEXITED(result) || WEXITSTATUS(result) != status) {
      return ::testing::AssertionFailure() << "status " << WEXITSTATUS(result) << ": " << output;
    }
    for (const std::string& part : parts) {
      if (output.find(part) == output.npos) return ::testing::AssertionFailure() << "no " << part << " in: " << output;
    }
    return ::testing::AssertionSuccess();
  }

  /// Writes train and test splits of 96 images of 8x8 pixels. An image's class, 0 to 2, determines which row is bright.
  void write_images(const std::string& folder, const std::string& extension = "") {
    using namespace std::string_literals;
    std::string images = "\0\0\x08\x03\0\0\0\x60\0\0\0\x08\0\0\0\x08"s;
    std::string labels = "\0\0\x08\x01\0\0\0\x60"s;
    for (int i = 0; i < 96; ++i) {
      labels += static_cast<char>(i % 3);
      for (int pixel = 0; pixel < 64; ++pixel)
        images += static_cast<char>(pixel / 8 == i % 3 * 3 ? 255 : i * pixel % 50);
    }
    for (const std::string& split : {folder + "/train", folder + "/t10k"}) {
      write(std::string(split).append("-images-idx3-ubyte").append(extension), images);
      write(std::string(split).append("-labels-idx1-ubyte").append(extension), labels);
    }
  }

  void mock(const std::string& program, const std::string& script) {
    write("bin/" + program, "#!/bin/sh\nPATH=/usr/bin:/bin\n" + script + "\n");
    std::filesystem::permissions(path("bin/" + program), std::filesystem::perms::owner_all);
  }

  std::string program_ = "everygrad";
  std::string variables_ = "XDG_CACHE_HOME=$PWD/cache";
};

}  // namespace everygrad::testing
