#include "backends/cpu/simd.h"

#include <gtest/gtest.h>

#include <string_view>

namespace everygrad::cpu {
namespace {

TEST(Simd, TheTileFillsTheRegistersOfItsInstructionSet) {
  const Simd simd = best_simd();
  const std::string_view name = simd.name;
#ifdef __aarch64__
  EXPECT_EQ(name, "NEON");
#endif
  const int registers = name == "NEON" || name.starts_with("AVX3") ? 32 : 16;
  const int vectors = simd.microkernel.columns / simd.lanes, sums = simd.microkernel.rows * vectors;
  EXPECT_EQ(sums, registers * 3 / 4);
  EXPECT_LE(sums + vectors + 1, registers);
}

}  // namespace
}  // namespace everygrad::cpu
