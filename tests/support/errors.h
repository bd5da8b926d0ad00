#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <initializer_list>
#include <string_view>

#include "everygrad/error.h"

namespace everygrad::testing {

/// Succeeds if `action` throws an Error of `kind` whose message contains each of `parts`.
inline ::testing::AssertionResult throws(ErrorKind kind, std::initializer_list<std::string_view> parts,
                                         const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    const std::string_view message = error.what();
    if (error.kind() != kind) return ::testing::AssertionFailure() << "the wrong kind of error: " << message;
    for (std::string_view part : parts) {
      if (message.find(part) == message.npos)
        return ::testing::AssertionFailure() << "no " << part << " in: " << message;
    }
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace everygrad::testing
