// The shaders for Scatter kernels. They use no atomics. Instead each thread scans the indices for those that concern
// it.
#include "backends/webgpu/wgsl.h"
#include "base/check.h"
#include "base/integers.h"

namespace everygrad::webgpu {
namespace {

using namespace backend;

constexpr int kThreads = 256;
constexpr int kScanBatch = 8;

/// Declares a Scatter's sizes, and returns from the threads whose index `at` is `size` or more.
std::string scatter_sizes(Module& module, const Kernel& kernel, int64_t size) {
  std::string text;
  for (const auto& [name, value] : {std::pair("size", size),
                                    {"count", kernel.dims[1].size},
                                    {"inner", kernel.dims[2].size},
                                    {"limit", kernel.stores[0].lookup.limit}}) {
    text += concat("let ", name, " = ", module.uniform(value), ";\n");
  }
  return text + "if (!within(at, size)) { return; }\n";
}

/// Assignment at indices. Each update has a thread, which writes it unless a later update has the same index.
Shader scatter_patch_shader(const Step& step) {
  const Kernel& kernel = step.kernel;
  const Store& store = kernel.stores[0];
  Module module(step);
  const ProgramWriter writer(module, kernel, 1, 2);
  std::string body =
      concat("let at = group * ", kThreads, " + thread;\n", scatter_sizes(module, kernel, kernel.rows()));
  body += "let i2 = at % inner;\nlet i1 = at / inner % count;\nlet i0 = at / inner / count;\n";
  body += writer.define(0);
  body += writer.define(1);
  body += "let place = clamp(v1, 0, limit - 1);\nfor (var later = i1 + 1; later < count; later++) {\nlet i1 = later;\n";
  body += concat(writer.define(1), "if (clamp(v1, 0, limit - 1) == place) { return; }\n}\n",
                 module.store(store.buffer, "(i0 * limit + place) * inner + i2", "v0"));
  return module.finish(1, "", kThreads, body, ceil_div(kernel.rows(), kThreads));
}

}  // namespace

// WGSL has no atomic add for floats, and with one the order of the sum would vary. So each element of the result has a
// thread, which scans all the indices. `Traits` sends scatters that are too large for this through a sort.
Shader scatter_shader(const Step& step) {
  const Kernel& kernel = step.kernel;
  const Store& store = kernel.stores[0];
  if (store.is_patch()) return scatter_patch_shader(step);
  const int width = kernel.dims[2].size % 4 == 0 ? 4 : 1;
  const int64_t size = kernel.buffers[store.buffer].size;
  Module module(step);
  const ProgramWriter writer(module, kernel, width, 2);
  std::string body = concat("let at = (group * ", kThreads, " + thread) * ", width, ";\n");
  body += scatter_sizes(module, kernel, size);
  body += "let i2 = at % inner;\nlet place = at / inner % limit;\nlet i0 = at / inner / limit;\n";
  body += concat("var sum = ", kernel.program[0].type == Type::real ? "R" : "I", "(0);\n");
  // Few indices are hits, so the thread first looks at a batch of them, with all of those reads in flight at once.
  const std::string find_hits = writer.define(1) + "let hits = clamp(v1, I(0), I(limit - 1)) == I(place);\n";
  body += concat("for (var first = 0; first < count; first += ", kScanBatch, ") {\nvar has_hit = false;\n");
  for (int i = 0; i < kScanBatch; ++i) {
    body +=
        concat("{\nlet i1 = min(first + ", i, ", count - 1);\n", find_hits, "has_hit |= any(vec4<bool>(hits));\n}\n");
  }
  body += concat("for (var i1 = first; has_hit && i1 < min(first + ", kScanBatch, ", count); i1++) {\n", find_hits);
  body += concat(writer.define(0), "sum = select(sum, sum + v0, hits);\n}\n}\n");
  body += width == 4 ? module.store_four(store.buffer, "at", "sum") : module.store(store.buffer, "at", "sum");
  return module.finish(width, "", kThreads, body, ceil_div(size / width, kThreads));
}

}  // namespace everygrad::webgpu
