// The shader for Loop and Rows kernels. A "row" is the elements that reduce to one result. Without a reduction, each
// element is a row of its own.
//
// A workgroup takes some rows, and gives each to a "team" of threads. The team's threads stride along their row, and
// then combine their partial results through workgroup memory, in a fixed order. A team that fits in a subgroup
// combines them with shuffles instead, in the same order.
#include <algorithm>

#include "backends/orientation.h"
#include "backends/shader/scalar_forms.h"
#include "backends/webgpu/wgsl.h"
#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;
using Kind = Instruction::Kind;

constexpr int kThreads = 256;

/// How threads are assigned to a kernel's elements. Adjacent threads, and the lanes of one thread, take elements that
/// are adjacent in memory, so that their accesses coalesce.
struct ThreadLayout {
  explicit ThreadLayout(const Kernel& kernel) : by_columns(!kernel.reduces() || reduces_by_columns(kernel)) {
    for (size_t d = 0; d < kernel.dims.size(); ++d) {
      if (kernel.dims[d].role == (by_columns ? Role::kept : Role::reduced)) lane_dim = d;
    }
    if (!kernel.dims.empty() && kernel.dims[lane_dim].size % 4 == 0) width = 4;
    rows = kernel.rows() / row_width();
    length = kernel.extent(Role::reduced) / element_width();
    if (length <= (by_columns ? 16 : 2) || (by_columns && rows >= 16384)) {
      team_size = 1;
    } else if (by_columns) {
      team_size = rows > 4 ? 16 : 64;
    } else if (length <= 32) {
      team_size = 8;
    } else {
      team_size = length <= 256 || rows >= 4096 ? 32 : kThreads;
    }
  }

  int row_width() const { return by_columns ? width : 1; }
  int element_width() const { return by_columns ? 1 : width; }
  int per_workgroup() const { return kThreads / team_size; }
  int64_t workgroups() const { return ceil_div(rows, per_workgroup()); }

  /// Whether memory is contiguous from one row to the next. Otherwise it is contiguous along a row.
  bool by_columns;
  size_t lane_dim = 0;
  int width = 1;
  /// The number of rows and their length, with the lanes of one thread counted as one element.
  int64_t rows, length;
  /// The number of threads that share a row.
  int team_size;
};

class LoopWriter {
 public:
  LoopWriter(const Step& step, const Features& features)
      : kernel_(step.kernel),
        module_(step),
        shuffles_(layout_.team_size > 1 && !layout_.by_columns && layout_.team_size <= features.min_subgroup_size) {
    if (shuffles_) module_.use_subgroups();
  }

  Shader write() {
    find_row();
    const int last = std::ranges::max(placements_, {}, &Placement::stage).stage;
    for (int stage = 0; stage <= last; ++stage) {
      define([&](size_t i) { return !placements_[i].per_element && placements_[i].stage == stage; });
      along_row(stage);
    }
    body_ += layout_.team_size > 1 ? "if (is_live && member == 0) {\n" : "{\n";
    for (const Store& store : kernel_.stores) {
      if (!is_per_element(store)) body_ += writer_.store(store, kernel_.parts > 1 ? "part * rows" : "");
    }
    const std::string memory =
        layout_.team_size > 1 && !shuffles_ ? concat("var<workgroup> partial: array<I, ", kThreads, ">;\n") : "";
    return module_.finish(layout_.width, memory, kThreads, body_ + "}\n", layout_.workgroups() * kernel_.parts);
  }

 private:
  bool is_per_element(const Store& store) const { return kernel_.varies(store.address, Role::reduced); }
  /// The distance between the threads of one team.
  int spacing() const { return layout_.by_columns ? layout_.per_workgroup() : 1; }

  /// Declares the values of the instructions that `selected` accepts, except for reductions.
  template <class Selected>
  void define(Selected selected) {
    for (size_t i = 0; i < placements_.size(); ++i) {
      if (kernel_.program[i].kind != Kind::reduce && selected(i)) body_ += writer_.define(i);
    }
  }

  // Declares the thread's row, its indices, and the range of the row to reduce. A team past the last row computes that
  // row again and stores nothing, because every thread must reach every barrier.
  void find_row() {
    body_ += concat("let rows = ", module_.uniform(kernel_.rows()), ";\n");
    if (kernel_.parts > 1) {
      const std::string parts = module_.uniform(kernel_.parts);
      body_ += concat("let block = divide(group, ", parts, ");\nlet part = group - block * ", parts, ";\n");
    } else {
      body_ += "let block = group;\nlet part = 0;\n";
    }
    const std::string team =
        layout_.by_columns ? concat("thread % ", spacing()) : concat("thread / ", layout_.team_size);
    body_ += concat("let member = thread / ", spacing(), " % ", layout_.team_size, ";\n");
    body_ += concat("let wanted = (block * ", layout_.per_workgroup(), " + ", team, ") * ", layout_.row_width(), ";\n");
    body_ += "let is_live = within(wanted, rows);\n";
    body_ += layout_.team_size == 1 ? "if (!is_live) { return; }\nlet row = wanted;\n"
                                    : concat("let row = select(rows - ", layout_.row_width(), ", wanted, is_live);\n");
    body_ += writer_.unflatten(Role::kept, "row");
    if (!kernel_.reduces()) return;
    const int64_t length = kernel_.extent(Role::reduced);
    const std::string share = module_.uniform(round_up(ceil_div(length, kernel_.parts), 4));
    body_ += concat("let first = part * ", share, " + member * ", layout_.element_width(),
                    ";\nlet last = min((part + 1) * ", share, ", ", module_.uniform(length), ");\n");
  }

  /// Writes one loop along the row, with the stores and reductions whose inputs are available at `stage`.
  void along_row(int stage) {
    std::string before, each, after;
    for (size_t i = 0; i < placements_.size(); ++i) {
      const Instruction& reduce = kernel_.program[i];
      if (reduce.kind != Kind::reduce || placements_[i].stage != stage + 1) continue;
      const std::string name = value_name(static_cast<int>(i));
      before += concat("var ", name, " = ", identity(reduce.type, reduce.op), ";\n");
      each += concat(name, " = ", shader::apply(reduce.op, name, value_name(reduce.args[0])), ";\n");
      after += combine(reduce, name);
    }
    for (const Store& store : kernel_.stores) {
      if (is_per_element(store) && placements_[store.value].stage == stage)
        each += concat("if (is_live) {\n", writer_.store(store), "}\n");
    }
    if (each.empty()) return;
    body_ += concat(before, "for (var at = first; at < last; at += ", layout_.team_size * layout_.element_width(),
                    ") {\n", writer_.unflatten(Role::reduced, "at"));
    define([&](size_t i) { return placements_[i].per_element && placements_[i].stage <= stage; });
    body_ += concat(each, "}\n", after);
  }

  /// Combines the partial results `name` of a team's lanes and threads, and leaves the row's result in each of them.
  std::string combine(const Instruction& reduce, const std::string& name) const {
    const auto op = [&](const std::string& a, const std::string& b) { return shader::apply(reduce.op, a, b); };
    std::string text;
    if (layout_.element_width() > 1) {
      for (const char* swapped : {".zwxy", ".yxwz"}) text += concat(name, " = ", op(name, name + swapped), ";\n");
    }
    if (layout_.team_size == 1) return text;
    if (shuffles_) {
      for (int gap = layout_.team_size / 2; gap > 0; gap /= 2) {
        text += concat(name, " = ", op(name, concat("subgroupShuffleXor(", name, ", ", gap, "u)")), ";\n");
      }
      return text;
    }
    const bool real = reduce.type == Type::real;
    const auto get = [&](const std::string& index) { return concat(real ? "real" : "", "(partial[", index, "])"); };
    const auto put = [&](const std::string& value) {
      return concat("partial[thread] = ", real ? "bits" : "", "(", value, ");\n");
    };
    // A tree reduction: in each round, the lower half of the team takes in the upper half's results.
    const std::string merged = op(get("thread"), get(concat("thread + gap * ", spacing())));
    text += concat(put(name), "workgroupBarrier();\n");
    text += concat("for (var gap = ", layout_.team_size / 2, "; gap > 0; gap /= 2) {\n");
    text += concat("if (member < gap) { ", put(merged), "}\nworkgroupBarrier();\n}\n");
    text += concat(name, " = ", get(concat("thread - member * ", spacing())), ";\n");
    return text + "workgroupBarrier();\n";
  }

  const Kernel& kernel_;
  const std::vector<Placement> placements_ = place(kernel_);
  const ThreadLayout layout_{kernel_};
  Module module_;
  const ProgramWriter writer_{module_, kernel_, layout_.width, layout_.lane_dim};
  /// Whether teams combine their results by subgroup shuffles.
  const bool shuffles_;
  std::string body_;
};

}  // namespace

Shader loop_shader(const Step& step, const Features& features) { return LoopWriter(step, features).write(); }

// A long reduction with few results is split until there are enough workgroups for a large GPU. It is also split so
// that no thread loops for long, because the system resets a GPU that seems to hang.
int64_t loop_parts(const Kernel& kernel) {
  const ThreadLayout layout(kernel);
  const int64_t iterations = layout.length / layout.team_size;
  if (iterations <= 32) return 1;
  // An integer matrix product runs as a Loop. It must not need more partial results than a float GEMM of its size.
  const int64_t max_iterations = reduces_only_integers(kernel) ? kMaxGemmDepth : 4096;
  const int64_t wanted = std::min({1024 / layout.workgroups(), iterations / 8, int64_t{256}});
  return std::max({int64_t{1}, wanted, ceil_div(iterations, max_iterations)});
}

}  // namespace everygrad::webgpu
