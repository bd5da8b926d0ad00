#include "backends/webgpu/gemm_inner_product.h"

#include "base/check.h"

namespace everygrad::webgpu {
namespace {

std::string sum_name(int row, int vector) { return concat("sum", row, "_", vector); }

}  // namespace

InnerProduct::InnerProduct(const Tiling& tiling, const WorkgroupTile& left, const WorkgroupTile& right)
    : left_{left, tiling.share_rows}, right_{right, tiling.share_columns}, is_unrolled_(tiling.is_unrolled) {}

std::string InnerProduct::Side::read(int k) const {
  std::string text;
  for (int i = 0; i < vectors(); ++i) {
    const std::string vector = concat(tile.name, "_thread + ", i * threads());
    text += concat("let ", tile.name, i, " = ", tile.at("q", k, vector), ";\n");
  }
  return text;
}

// Threads are laid out in rows of eight, so that the threads of one SIMD group read few different vec4s.
std::string InnerProduct::place_thread() const {
  std::string text = concat("let left_thread = local / 8 % ", left_.threads(), ";\n");
  text +=
      concat("let right_thread = local / ", 8 * left_.threads(), " % ", right_.threads() / 8, " * 8 + local % 8;\n");
  return text;
}

std::string InnerProduct::declare_accumulators() const {
  std::string text;
  for (int row = 0; row < left_.per_thread; ++row) {
    for (int vector = 0; vector < right_.vectors(); ++vector) {
      text += concat("var ", sum_name(row, vector), " = vec4<f32>();\n");
    }
  }
  return text;
}

/// Adds the outer products for the four values of k in the group `q`.
std::string InnerProduct::accumulate_group() const {
  std::string text;
  for (int k = 0; k < 4; ++k) {
    text += concat("{\n", left_.read(k), right_.read(k));
    for (int row = 0; row < left_.per_thread; ++row) {
      for (int vector = 0; vector < right_.vectors(); ++vector) {
        text += concat(sum_name(row, vector), " += left", row / 4, "[", row % 4, "] * right", vector, ";\n");
      }
    }
    text += "}\n";
  }
  return text;
}

std::string InnerProduct::accumulate() const {
  constexpr int kGroups = kTileDepth / 4;
  const std::string group = accumulate_group();
  if (!is_unrolled_) return concat("for (var q = 0u; q < ", kGroups, "; q++) {\n", group, "}\n");
  std::string text;
  for (int q = 0; q < kGroups; ++q) text += concat("{\nconst q = ", q, ";\n", group, "}\n");
  return text;
}

// The rows go through a WGSL loop, so that a long epilogue is compiled only once or twice. Each iteration writes row 0
// and then shifts the other rows up. An indexed array of accumulators would slow the whole shader by a sixth.
std::string InnerProduct::write_results(const Epilogue& epilogue) const {
  const bool takes_vectors = epilogue.width() == 4;
  std::string text = concat("for (var r = 0u; r < ", left_.per_thread, "; r++) {\n");
  text += concat("let row = left_first + i32(4 * (left_thread + r / 4 * ", left_.threads(), ") + r % 4);\n");
  for (int vector = 0; vector < right_.vectors(); ++vector) {
    text += takes_vectors ? "{\nlet c = 0u;\n" : "for (var c = 0u; c < 4; c++) {\n";
    text += concat("let column = right_first + i32(4 * (right_thread + ", vector * right_.threads(), ") + c);\n");
    text += Epilogue::write("row", "column", concat(sum_name(0, vector), takes_vectors ? "" : "[c]"));
    text += "}\n";
    for (int row = 1; row < left_.per_thread; ++row) {
      text += concat(sum_name(row - 1, vector), " = ", sum_name(row, vector), ";\n");
    }
  }
  return text + "}\n";
}

}  // namespace everygrad::webgpu
