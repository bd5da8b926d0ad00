// Regex on PCRE2. The tokenizer's fixtures compare it with JavaScript's engine.
#include "io/text/regex.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "support/errors.h"

namespace everygrad::testing {
namespace {

using Matches = std::vector<std::string>;

Matches find_all(std::string_view pattern, std::string_view text) {
  Matches matches;
  io::Regex(pattern).for_each_match(text, [&](std::string_view match) { matches.emplace_back(match); });
  return matches;
}

TEST(Regex, FindsEachNonEmptyMatch) {
  EXPECT_EQ(find_all(R"(\p{L}*)", "añ😀b 日本!"), (Matches{"añ", "b", "日本"}));
  EXPECT_EQ(find_all("a", ""), Matches{});
}

TEST(Regex, SpacesAreThoseOfUnicode) {
  EXPECT_EQ(find_all(R"(\s)", "\u0085\u180e\ufeff\u3000"), (Matches{"\u0085", "\u3000"}));
  EXPECT_EQ(find_all(R"([\S])", "\u0085\u180e"), Matches{"\u180e"});
  EXPECT_EQ(find_all(R"(\\s)", " \\s"), Matches{"\\s"});
}

TEST(Regex, AnInvalidPatternIsAnError) {
  EXPECT_TRUE(throws(ErrorKind::format, {"regular expression (a"}, [] { find_all("(a", ""); }));
}

}  // namespace
}  // namespace everygrad::testing
