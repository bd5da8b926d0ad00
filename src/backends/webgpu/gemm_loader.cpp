#include "backends/webgpu/gemm_loader.h"

#include "base/check.h"

namespace everygrad::webgpu {

// A tile has 4 groups of k by `extent / 4` vectors, which makes `extent` fragments. Adjacent threads take fragments
// that are adjacent in memory.
std::string OperandLoader::setup(const std::string& index) const {
  const char* name = operand_.name();
  const int vectors = tile_.extent / 4;
  const std::string fragment = concat(name, "_fragment");
  const std::string k_group = operand_.along_depth() ? fragment : concat(fragment, " / ", vectors);
  const std::string vector = operand_.along_depth() ? concat(fragment, " / 4") : fragment;
  std::string text = concat("let ", fragment, " = ", index, ";\n");
  text += concat("let ", name, "_k_group = ", k_group, " % 4;\n");
  text += concat("let ", name, "_vector = ", vector, " % ", vectors, ";\n");

  const std::string first = concat(name, "_first + 4 * i32(", name, "_vector)");
  const int outer_terms = operand_.width() == 4 && !operand_.along_depth() ? 1 : 4;
  for (int i = 0; i < 4; ++i) {
    text += concat("var ", name, "_next", i, " = vec4<f32>();\n");
    if (i < outer_terms)
      text += concat("let ", name, "_point", i, " = ", name, "_outer(batch, ", first, " + ", i, ");\n");
  }
  return text;
}

/// Wraps `statements` in a block that is skipped by the threads that have no fragment.
std::string OperandLoader::if_has_fragment(const std::string& statements) const {
  if (threads_ <= tile_.extent) return concat("{\n", statements, "}\n");
  return concat("if (", operand_.name(), "_fragment < ", tile_.extent, ") {\n", statements, "}\n");
}

std::string OperandLoader::prefetch() const {
  const char* name = operand_.name();
  std::string text = concat("let from_k = k + 4 * i32(", name, "_k_group);\n");
  const int depth_terms = operand_.width() == 4 && operand_.along_depth() ? 1 : 4;
  for (int i = 0; i < depth_terms; ++i) text += concat("let depth", i, " = ", name, "_depth(from_k + ", i, ");\n");

  const int reads_per_vector = operand_.width() == 4 ? 1 : 4;
  for (int vector = 0; vector < 4; ++vector) {
    text += concat(name, "_next", vector, " = vec4(");
    for (int lane = 0; lane < reads_per_vector; ++lane) {
      const int outer = operand_.along_depth() ? vector : lane;
      const int depth = operand_.along_depth() ? lane : vector;
      text += concat(name, "_load(", name, "_point", outer, " + depth", depth, ", from_k + ", depth, ", last_k), ");
    }
    text += ");\n";
  }
  return if_has_fragment(text);
}

std::string OperandLoader::store() const {
  const char* name = operand_.name();
  std::string text;
  for (int k = 0; k < 4; ++k) {
    std::string value = concat(name, "_next", k);
    if (operand_.along_depth()) {
      // Transpose: take lane k of each of the four vectors.
      value = "vec4(";
      for (int outer = 0; outer < 4; ++outer) value += concat(name, "_next", outer, "[", k, "], ");
      value += ")";
    }
    text += concat(tile_.at(concat(name, "_k_group"), k, concat(name, "_vector")), " = ", value, ";\n");
  }
  return if_has_fragment(text);
}

}  // namespace everygrad::webgpu
