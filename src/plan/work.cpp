#include "plan/work.h"

#include <algorithm>

#include "backends/attention_sizes.h"
#include "base/check.h"

namespace everygrad::plan {
namespace {

using namespace backend;
using Kind = Instruction::Kind;

std::string label_of(const Kernel& kernel) {
  if (kernel.shader) return "shader " + kernel.shader->name;
  if (const Attention* sizes = kernel.attention.get()) {
    return concat(sizes->pass == Attention::Pass::forward ? "attention " : "attention gradient ",
                  int64_t{sizes->batch} * sizes->heads, " of ", sizes->queries, "x", sizes->keys, "x", sizes->key_size);
  }
  const int64_t batch = kernel.extent(Role::kept);
  const int64_t depth = kernel.extent(Role::reduced);
  const std::string parts = kernel.parts > 1 ? concat(" in ", kernel.parts, " parts") : "";
  if (kernel.form == Form::gemm) {
    return concat("gemm ", batch > 1 ? concat(batch, " of ") : "", kernel.extent(Role::row), "x",
                  kernel.extent(Role::column), "x", depth, parts);
  }
  const char* form = kernel.form == Form::loop ? "loop " : kernel.form == Form::rows ? "rows " : "scatter ";
  return concat(form, batch, depth > 1 ? concat("x", depth) : "", parts);
}

double flops_of(const Kernel& kernel) {
  if (kernel.shader) return 0;
  if (kernel.attention) return 2 * attention_multiply_adds(kernel);
  const auto rows = static_cast<double>(kernel.rows());
  const auto length = static_cast<double>(kernel.extent(Role::reduced));
  if (kernel.form == Form::scatter) return rows;
  const std::vector<Placement> placements = place(kernel);
  double flops = 0;
  for (size_t i = 0; i < placements.size(); ++i) {
    const Instruction& instruction = kernel.program[i];
    if (instruction.kind == Kind::reduce || (instruction.kind == Kind::scalar && placements[i].per_element)) {
      flops += rows * length;
    } else if (instruction.kind == Kind::scalar) {
      flops += rows;
    }
  }
  return flops;
}

/// An upper bound on the number of elements of `array` that an address reaches.
int64_t reach(const Kernel& kernel, const Affine& address, const Entry& array) {
  double count = 1;
  for (size_t d = 0; d < address.strides.size(); ++d) {
    count *= address.strides[d] != 0 ? static_cast<double>(kernel.dims[d].size) : 1;
  }
  return static_cast<int64_t>(std::min(count, static_cast<double>(array.size)));
}

bool has(const std::vector<int>& list, int value) { return std::ranges::find(list, value) != list.end(); }

}  // namespace

Work work_of(const Kernel& kernel, const std::vector<Entry>& arrays, const Traits& traits) {
  Work work{label_of(kernel), flops_of(kernel)};
  const auto count = [&](std::vector<int>& list, int array, bool whole, const Affine& address) {
    if (array == kNone || has(list, array)) return;
    list.push_back(array);
    const Entry& entry = arrays[array];
    const int64_t elements = whole || kernel.is_opaque() ? entry.size : reach(kernel, address, entry);
    work.bytes += static_cast<double>(traits.bytes(entry.dtype, elements, entry.quantization));
  };
  for (const Instruction& load : kernel.program)
    count(work.loaded, load.buffer, load.kind == Kind::gather, load.address);
  for (const Store& store : kernel.stores) {
    count(work.stored, store.buffer, !store.is_patch(), store.address);
    if (store.is_patch()) work.loaded.push_back(store.base);
  }
  return work;
}

// A kernel computes the entries between those that it loads and those that it stores. A kernel that stores only arrays
// that the planner added, such as partial sums, takes the name of the kernel that reads them.
std::vector<std::string> name_kernels(const std::vector<Work>& works, const Trace& trace) {
  std::vector<std::string> names(works.size());
  std::vector<std::vector<int>> members(works.size());
  const auto is_added = [&](int array) { return array >= std::ssize(trace.entries); };
  for (size_t k = works.size(); k-- > 0;) {
    std::vector<int> ends = works[k].loaded;
    std::vector<int>& found = members[k];
    if (std::ranges::any_of(ends, is_added) && k > 0) {
      ends.insert(ends.end(), works[k - 1].loaded.begin(), works[k - 1].loaded.end());
    }
    std::ranges::copy_if(works[k].stored, std::back_inserter(found), std::not_fn(is_added));
    for (size_t i = 0; i < found.size(); ++i) {
      for (const int input : trace.entries[found[i]].inputs) {
        if (input != kNone && !has(ends, input) && !has(found, input)) found.push_back(input);
      }
    }
    if (std::ranges::any_of(works[k].stored, is_added) && k + 1 < works.size()) {
      found.insert(found.end(), members[k + 1].begin(), members[k + 1].end());
    }
    std::ranges::sort(found);
    std::vector<std::string> ops;
    for (const int entry : found) {
      const Caller& caller = trace.entries[entry].caller;
      if (caller.name == nullptr || trace.entries[entry].operation == nullptr) continue;
      const std::string op = concat(caller.name, caller.backward ? ".backward" : "");
      if (std::ranges::find(ops, op) != ops.end()) continue;
      names[k] += ops.empty() ? op : " + " + op;
      ops.push_back(op);
    }
    if (ops.empty()) names[k] = "copy";
  }
  return names;
}

}  // namespace everygrad::plan
