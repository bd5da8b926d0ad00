#include "backends/webgpu/gemm_tensor_cores.h"

#include <algorithm>

#include "base/check.h"

namespace everygrad::webgpu {
namespace {

/// WebGPU's default limit.
constexpr int kMaxThreads = 256;

std::string sum_name(int row, int column) { return concat("sum", row, "_", column); }

}  // namespace

std::string HalfTileLoader::line_offset(int chunk) const {
  return concat("i32(", operand_.name(), "_line) + ", chunk * lines_per_round_);
}

std::string HalfTileLoader::read_offset(int read) const {
  return concat("8 * i32(", operand_.name(), "_chunk) + ", read * operand_.width());
}

// Adjacent threads take adjacent chunks. A thread's chunks are at one position in different lines.
std::string HalfTileLoader::setup(const std::string& index) const {
  const char* name = operand_.name();
  std::string text =
      concat("let ", name, "_line = (", index, ") / ", tile_.line_chunks, " % ", lines_per_round_, ";\n");
  text += concat("let ", name, "_chunk = (", index, ") % ", tile_.line_chunks, ";\n");
  for (int i = 0; i < (tile_.along_depth ? chunks() : reads()); ++i) {
    const std::string offset = tile_.along_depth ? line_offset(i) : read_offset(i);
    text += concat("let ", name, "_point", i, " = ", name, "_outer(batch, ", name, "_first + ", offset, ");\n");
  }
  for (int chunk = 0; chunk < chunks(); ++chunk) text += concat("var ", name, "_next", chunk, " = vec4<u32>();\n");
  return text;
}

std::string HalfTileLoader::prefetch() const {
  const char* name = operand_.name();
  std::string text = "{\n";
  for (int i = 0; i < (tile_.along_depth ? reads() : chunks()); ++i) {
    text += concat("let k", i, " = k + ", tile_.along_depth ? read_offset(i) : line_offset(i), ";\n");
    text += concat("let depth", i, " = ", name, "_depth(k", i, ");\n");
  }
  for (int chunk = 0; chunk < chunks(); ++chunk) {
    // Narrower reads give floats, which `pack_eight` takes as two vec4s.
    std::string value;
    for (int read = 0; read < reads(); ++read) {
      const int outer = tile_.along_depth ? chunk : read;
      const int depth = tile_.along_depth ? read : chunk;
      if (read * operand_.width() == 4) value += "), vec4(";
      value += concat(name, "_load(", name, "_point", outer, " + depth", depth, ", k", depth, ", last_k), ");
    }
    text += concat(name, "_next", chunk, reads() == 1 ? " = vec4(" : " = pack_eight(vec4(", value,
                   reads() == 1 ? ");\n" : "));\n");
  }
  return text + "}\n";
}

std::string HalfTileLoader::store() const {
  const char* name = operand_.name();
  std::string text;
  for (int chunk = 0; chunk < chunks(); ++chunk) {
    const int first = tile_.first + chunk * lines_per_round_ * tile_.stride();
    text += concat("tiles[", first, " + ", name, "_line * ", tile_.stride(), " + ", name, "_chunk] = ", name, "_next",
                   chunk, ";\n");
  }
  return text;
}

// A GPU whose subgroups vary in size may make more of them than are needed. The extra ones repeat the work of others.
MatrixProduct::MatrixProduct(const Tiling& tiling, const Features& features, bool left_along_depth,
                             bool right_along_depth)
    : tiling_(tiling),
      matrices_(features),
      left_(left_along_depth, tiling.rows, tiling.depth, 0),
      right_(right_along_depth, tiling.columns, tiling.depth, left_.end()),
      threads_(subgroups_down() * subgroups_across() * features.max_subgroup_size) {}

int MatrixProduct::array_chunks() const {
  return std::max(right_.end(), subgroups_down() * matrices_.size() * sums_stride());
}

bool MatrixProduct::fits(const Features& features) const {
  return threads_ <= kMaxThreads && left_.divides_among(threads_) && right_.divides_among(threads_) &&
         16U * array_chunks() + kNf4TableBytes <= features.max_workgroup_bytes;
}

std::string MatrixProduct::declaration() const {
  return concat("var<workgroup> tiles: array<vec4<u32>, ", array_chunks(), R"(>;
fn pack_eight(a: vec4<f32>, b: vec4<f32>) -> vec4<u32> {
return vec4(pack2x16float(a.xy), pack2x16float(a.zw), pack2x16float(b.xy), pack2x16float(b.zw));
}
)");
}

// The remainders also bound the offsets of the matrices, so that the driver can drop their bounds checks.
std::string MatrixProduct::place_thread() const {
  std::string text = concat("let subgroup_row = subgroup / ", subgroups_across(), " % ", subgroups_down(), ";\n");
  text += concat("let left_corner = subgroup_row * ", tiling_.share_rows, ";\n");
  return concat(text, "let right_corner = subgroup % ", subgroups_across(), " * ", tiling_.share_columns, ";\n");
}

std::string MatrixProduct::declare_accumulators() const {
  std::string text;
  for (int row = 0; row < matrices_down(); ++row) {
    for (int column = 0; column < matrices_across(); ++column) {
      text += concat("var ", sum_name(row, column), " = ", matrices_.zeros(), ";\n");
    }
  }
  return text;
}

/// The chunk where a factor starts. It is the subgroup's factor number `matrix` along the outer axis, at `k`.
std::string MatrixProduct::factor_offset(const HalfTile& tile, const char* corner, int matrix, int k) const {
  const int outer = matrix * matrices_.size();
  if (tile.along_depth) return concat(corner, " * ", tile.stride(), " + ", tile.first + outer * tile.stride() + k / 8);
  return concat(corner, " / 8 + ", tile.first + k * tile.stride() + outer / 8);
}

std::string MatrixProduct::accumulate() const {
  std::string text;
  for (int k = 0; k < tiling_.depth; k += matrices_.size()) {
    text += "{\n";
    for (int column = 0; column < matrices_across(); ++column) {
      const std::string offset = factor_offset(right_, "right_corner", column, k);
      const std::string factor = matrices_.load_right("tiles", offset, right_.stride(), right_.along_depth);
      text += concat("let right", column, " = ", factor, ";\n");
    }
    for (int row = 0; row < matrices_down(); ++row) {
      const std::string offset = factor_offset(left_, "left_corner", row, k);
      const std::string factor = matrices_.load_left("tiles", offset, left_.stride(), !left_.along_depth);
      text += concat("let left", row, " = ", factor, ";\n");
      for (int column = 0; column < matrices_across(); ++column) {
        const std::string sum = sum_name(row, column);
        text += concat(sum, " = ", SubgroupMatrices::multiply_add(concat("left", row), concat("right", column), sum));
        text += ";\n";
      }
    }
    text += "}\n";
  }
  return text;
}

// In each round, every subgroup stores one row of its matrices, and the threads share out those sums. The rounds are a
// WGSL loop, so that a long epilogue is compiled only once.
std::string MatrixProduct::write_results(const Epilogue& epilogue) const {
  const int size = matrices_.size();
  std::string text = concat("for (var pass_row = 0u; pass_row < ", matrices_down(), "; pass_row++) {\n");
  text += "switch pass_row {\n";
  for (int row = 0; row < matrices_down(); ++row) {
    text += row == 0 ? "default {\n" : concat("case ", row, " {\n");
    for (int column = 0; column < matrices_across(); ++column) {
      const std::string offset =
          concat("subgroup_row * ", size * sums_stride(), " + right_corner / 4 + ", column * size / 4);
      text += SubgroupMatrices::store("tiles", offset, sums_stride(), sum_name(row, column));
    }
    text += "}\n";
  }
  const int width = epilogue.width();
  const int per_line = tiling_.columns / width;
  text += concat("}\nworkgroupBarrier();\nfor (var at = local; at < ", subgroups_down() * size * per_line,
                 "; at += ", threads_, ") {\n");
  text += concat("let line = at / ", per_line, ";\nlet across = at % ", per_line, " * ", width, ";\n");
  text += concat("let sums = bitcast<vec4<f32>>(tiles[line * ", sums_stride(), " + across / 4]);\n");
  text += concat("let row = left_first + i32(line / ", size, " * ", tiling_.share_rows, " + pass_row * ", size,
                 " + line % ", size, ");\nlet column = right_first + i32(across);\n");
  text += Epilogue::write("row", "column", width == 4 ? "sums" : "sums[across % 4]");
  return text + "}\nworkgroupBarrier();\n}\n";
}

}  // namespace everygrad::webgpu
