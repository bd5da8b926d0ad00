#include "backends/webgpu/attention_loader.h"

#include <utility>

#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgpu {

using backend::kNone;

AttentionLoader::AttentionLoader(AttentionPass& pass, const AttentionPass::Input& input, Tile tile, int threads)
    : pass_(pass),
      module_(pass.module()),
      input_(input),
      load_(pass.kernel().program[input.operand]),
      tile_(std::move(tile)),
      threads_(threads),
      size_(module_.uniform(input.size)) {
  const backend::Affine& address = load_.address;
  may_be_aligned_ = (address.strides[0] | address.strides[1] | address.strides[2] | input.size) % tile_.width == 0;
  is_aligned_ =
      address.offset == kNone ? "true" : concat("(", module_.param(address.offset), " & ", tile_.width - 1, ") == 0");
}

int AttentionLoader::vectors_per_thread() const {
  return static_cast<int>(ceil_div(tile_.lines * tile_.vectors, threads_));
}

/// A block that runs `statements` with the `line` and `vector` of the thread's vector `number`, if the tile has it.
/// Adjacent threads take vectors that are adjacent in memory.
std::string AttentionLoader::for_vector(const std::string& number, const std::string& statements) const {
  const std::string index = concat("(local + ", number, " * ", threads_, "u)");
  const int count = tile_.lines * tile_.vectors;
  std::string text = count % threads_ == 0 ? "{\n" : concat("if (", index, " < ", count, ") {\n");
  text += concat("let line = ", index, " / ", tile_.vectors, ";\nlet vector = ", index, " % ", tile_.vectors, ";\n");
  return concat(text, statements, "}\n");
}

std::string AttentionLoader::declare() const {
  std::string text;
  for (int i = 0; may_be_aligned_ && i < vectors_per_thread(); ++i) {
    text += concat("var ", input_.name, "_next", i, " = ", tile_.width == 4 ? "R" : "U", "();\n");
  }
  return text;
}

// No read has a branch of its own, so that a thread's reads are all under way at once. Padding reads the last vector.
std::string AttentionLoader::fetch(const std::string& position, const std::string& feature) const {
  if (!may_be_aligned_) return "";
  const std::string address = concat(input_.name, "_line(", position, " + i32(line)) + min(", feature,
                                     " + i32(vector) * ", tile_.width, ", ", size_, " - ", tile_.width, ")");
  const std::string value = tile_.width == 4 ? module_.load_four(load_.buffer, address, true)
                                             : module_.load_eight(load_.buffer, address, true);
  std::string text = concat("if (", is_aligned_, ") {\n");
  for (int i = 0; i < vectors_per_thread(); ++i) {
    text += for_vector(concat(i), concat(input_.name, "_next", i, " = ", value, ";\n"));
  }
  return text + "}\n";
}

std::string AttentionLoader::store(const std::string& position, const std::string& feature) const {
  const std::string first_feature = concat(feature, " + i32(vector) * ", tile_.width);
  const std::string gather = concat(input_.name, "_gather(", position, " + i32(line), ", first_feature);
  std::string statements = concat("let x = ", gather, ");\n");
  if (tile_.width == 8) statements += concat("let y = ", gather, " + 4);\n");
  statements += concat(tile_.element, " = ", tile_.width == 4 ? "x" : "pack_eight(x, y)", ";\n");
  std::string by_elements = pass_.loop("n", concat(vectors_per_thread()), for_vector("n", statements));
  if (!may_be_aligned_) return by_elements;

  std::string by_vectors;
  for (int i = 0; i < vectors_per_thread(); ++i) {
    by_vectors += for_vector(concat(i), concat(tile_.element, " = select(", tile_.width == 4 ? "R" : "U", "(), ",
                                               input_.name, "_next", i, ", ", first_feature, " < ", size_, ");\n"));
  }
  if (load_.address.offset == kNone) return by_vectors;
  return concat("if (", is_aligned_, ") {\n", by_vectors, "} else {\n", by_elements, "}\n");
}

std::string AttentionLoader::copy(const std::string& position, const std::string& feature) const {
  return concat("{\n", declare(), fetch(position, feature), store(position, feature), "}\n");
}

}  // namespace everygrad::webgpu
