#include "backends/webgl/executable.h"

#include <algorithm>
#include <utility>

#include "base/clock.h"
#include "base/integers.h"

namespace everygrad::webgl {
namespace {

using namespace backend;

/// What is needed to draw one step.
struct Pass {
  std::shared_ptr<Program> program;
  std::vector<int> slots;
  int64_t elements;
  size_t uniforms_start, uniforms_count;
  double effort;
};

/// A run's draw calls. They are grouped into submits, none with more estimated work than the pace allows (see
/// backends/pace.h).
class DrawList {
 public:
  explicit DrawList(const Pace& pace) : pace_(pace) {}

  /// Adds a draw. One that is too much work for a submit is split into bands of the target's rows.
  void add(Draw draw, double effort) {
    const uint32_t rows = draw.target.height;
    const auto band = static_cast<uint32_t>(pace_.shares_per_submit(effort, rows));
    for (; draw.first_row < rows; draw.first_row += band) {
      draw.target.height = std::min(band, rows - draw.first_row);
      const double share = effort * draw.target.height / rows;
      const bool is_full = unsubmitted_ + share > pace_.limit();
      draw.starts_submit = is_full ? 1 : 0;
      unsubmitted_ = is_full ? share : unsubmitted_ + share;
      draws.push_back(draw);
    }
    total_effort += effort;
  }

  std::vector<Draw> draws;
  double total_effort = 0;

 private:
  const Pace& pace_;
  double unsubmitted_ = 0;
};

class WebGlExecutable : public Executable {
 public:
  WebGlExecutable(std::shared_ptr<Host> host, std::shared_ptr<Pace> pace)
      : host_(std::move(host)), pace_(std::move(pace)) {}

  void add(Step step, const Shader& shader, std::shared_ptr<Program> program) {
    const size_t start = uniforms_.size(),
                 count = round_up(static_cast<int64_t>(shader.words.size()), kUniformAlignment);
    uniforms_.resize(start + count);
    std::ranges::copy(shader.words, &uniforms_[start]);
    for (const auto& [word, param] : shader.params) params_.emplace_back(start + word, step.params[param]);
    passes_.push_back({std::move(program), std::move(step.slots), step.kernel.buffers.back().size, start, count,
                       effort_of(step.kernel)});
  }

  bool is_ready() const override {
    return std::ranges::all_of(passes_, [](const Pass& pass) { return pass.program->linked; });
  }

  Future<> prepare() override {
    for (const Pass& pass : passes_) {
      if (!pass.program->linked) co_await host_->link(pass.program->id);
      pass.program->linked = true;
    }
  }

  Future<> run(std::span<Buffer* const> slots, std::span<const uint32_t> params,
               std::shared_ptr<Timings> /*timings*/) override {
    for (const auto& [word, param] : params_) uniforms_[word] = params[param];
    const std::shared_ptr<Pace> pace = pace_;
    DrawList list(*pace);
    for (const Pass& pass : passes_) {
      Draw draw{.program = pass.program->id,
                .uniforms_start = static_cast<uint32_t>(pass.uniforms_start),
                .uniforms_count = static_cast<uint32_t>(pass.uniforms_count)};
      for (size_t buffer = 0; buffer < pass.slots.size(); ++buffer) {
        const auto& texture = static_cast<const Texture&>(*slots[pass.slots[buffer]]);
        uniforms_[pass.uniforms_start + width_word(buffer)] = texture.log_width;
        if (buffer + 1 < pass.slots.size()) {
          draw.sources[buffer] = texture.id;
        } else {
          draw.target = texture.area(pass.elements);
        }
      }
      list.add(draw, pass.effort);
    }
    const double started = now();
    co_await host_->draw(list.draws, uniforms_);  // This object may be gone from here on.
    pace->observe(list.total_effort, now() - started);
  }

 private:
  std::shared_ptr<Host> host_;
  std::shared_ptr<Pace> pace_;
  std::vector<Pass> passes_;
  /// The uniform blocks of all passes.
  std::vector<uint32_t> uniforms_;
  /// Pairs of an index in `uniforms_` and the run's parameter that goes there.
  std::vector<std::pair<size_t, int>> params_;
};

}  // namespace

std::unique_ptr<Executable> make_executable(std::shared_ptr<Host> host, std::shared_ptr<Pace> pace,
                                            std::vector<CompiledStep> steps) {
  auto executable = std::make_unique<WebGlExecutable>(std::move(host), std::move(pace));
  for (CompiledStep& compiled : steps) {
    executable->add(std::move(compiled.step), compiled.shader, std::move(compiled.program));
  }
  return executable;
}

}  // namespace everygrad::webgl
