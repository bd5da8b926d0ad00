#include "backends/webgl/executable.h"

#include <algorithm>
#include <utility>

#include "base/clock.h"
#include "base/integers.h"

namespace everygrad::webgl {
namespace {

using namespace backend;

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
  WebGlExecutable(std::shared_ptr<Host> host, std::shared_ptr<Pace> pace, std::vector<Pass> passes)
      : host_(std::move(host)), pace_(std::move(pace)), passes_(std::move(passes)) {}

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
    const std::shared_ptr<Pace> pace = pace_;
    DrawList list(*pace);
    uniforms_.clear();
    for (const Pass& pass : passes_) list.add(bind(pass, slots, params), pass.effort);
    const double started = now();
    co_await host_->draw(list.draws, uniforms_);  // This object may be gone from here on.
    pace->observe(list.total_effort, now() - started);
  }

 private:
  /// Returns the draw call for `pass` with this run's buffers and parameters, and appends its uniforms.
  Draw bind(const Pass& pass, std::span<Buffer* const> slots, std::span<const uint32_t> params) {
    const Shader& shader = pass.shader;
    const auto texture = [&](int buffer) { return static_cast<const Texture*>(slots[pass.slots[buffer]]); };
    const size_t start = uniforms_.size();
    const size_t count = round_up(std::ssize(shader.words), kUniformAlignment);
    uniforms_.resize(start + count);
    std::ranges::copy(shader.words, &uniforms_[start]);
    for (const auto& [word, param] : shader.params) uniforms_[start + word] = params[pass.params[param]];
    for (const auto& [word, buffer] : shader.widths) uniforms_[start + word] = texture(buffer)->log_width;

    const Texture* tiles = pass.tiles ? pass.tiles->texture.get() : nullptr;
    const Texture* target = pass.target == kNone ? tiles : texture(pass.target);
    Draw draw{.program = pass.program->id,
              .target = target->area(pass.texels),
              .uniforms_start = static_cast<uint32_t>(start),
              .uniforms_count = static_cast<uint32_t>(count),
              .tiles = tiles != nullptr && tiles != target ? tiles->id : 0};
    for (size_t unit = 0; unit < shader.sampled.size(); ++unit) draw.sources[unit] = texture(shader.sampled[unit])->id;
    return draw;
  }

  std::shared_ptr<Host> host_;
  std::shared_ptr<Pace> pace_;
  std::vector<Pass> passes_;
  /// The uniform blocks of all passes, in the latest run.
  std::vector<uint32_t> uniforms_;
};

}  // namespace

std::unique_ptr<Executable> make_executable(std::shared_ptr<Host> host, std::shared_ptr<Pace> pace,
                                            std::vector<Pass> passes) {
  return std::make_unique<WebGlExecutable>(std::move(host), std::move(pace), std::move(passes));
}

}  // namespace everygrad::webgl
