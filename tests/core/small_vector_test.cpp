// The list that holds a node's inputs.
#include "base/small_vector.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <vector>

namespace everygrad {
namespace {

template <class List>
bool is_inline(const List& list) {
  const auto start = reinterpret_cast<uintptr_t>(&list);
  const auto elements = reinterpret_cast<uintptr_t>(list.begin());
  return elements >= start && elements < start + sizeof list;
}

TEST(SmallVector, UsesTheHeapOnlyBeyondItsInlineCapacity) {
  SmallVector<int, 3> list;
  std::vector<int> expected;
  for (int count = 1; count <= 20; ++count) {
    list.emplace_back() = expected.emplace_back(10 * count);
    EXPECT_EQ(is_inline(list), count <= 3);
    const SmallVector<int, 3> copy = list;
    EXPECT_EQ(std::vector(copy.begin(), copy.end()), expected);
  }
}

TEST(SmallVector, ClearReleasesEveryElement) {
  const auto shared = std::make_shared<int>();
  SmallVector<std::shared_ptr<int>, 3> list;
  for (const int count : {2, 5, 3}) {
    for (int i = 0; i < count; ++i) list.emplace_back() = shared;
    EXPECT_EQ(shared.use_count(), 1 + count);
    list.clear();
    EXPECT_TRUE(list.empty());
    EXPECT_EQ(shared.use_count(), 1);
  }
}

}  // namespace
}  // namespace everygrad
