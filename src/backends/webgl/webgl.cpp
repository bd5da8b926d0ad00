#include "backends/webgl/webgl.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <new>
#include <optional>
#include <utility>

#include "backends/pace.h"
#include "backends/software.h"
#include "backends/webgl/executable.h"
#include "backends/webgl/glsl.h"
#include "backends/webgl/host.h"
#include "backends/webgl/tiling.h"
#include "base/check.h"
#include "base/integers.h"
#include "base/text.h"

namespace everygrad::webgl {
namespace {

using namespace backend;

/// Limits on a texture's side. Nearly every GPU allows the first. The second makes a texture of 1 GiB, beyond which
/// browsers fail.
constexpr uint32_t kDefaultSide = 4096, kMaxSide = 8192;
/// Once the cache has more programs than this, it drops those that no plan uses.
constexpr size_t kMaxPrograms = 1024;

/// Returns how many textures the GPU can draw into at once. Some allow fewer bits for a pixel than their outputs make.
int count_layers(Host& host) {
  for (uint32_t layers = std::bit_floor(std::min<uint32_t>(host.limits.max_outputs, kMaxLayers)); layers > 1;
       layers /= 2) {
    if (const Id probe = host.create_layers(1, 1, layers)) {
      host.destroy(probe);
      return static_cast<int>(layers);
    }
  }
  return 1;
}

class WebGlBackend : public Backend {
 public:
  WebGlBackend(std::shared_ptr<Host> host, uint32_t max_side)
      : host_(std::move(host)), side_(std::bit_floor(std::min(host_->limits.max_side, max_side))) {}

  DeviceKind kind() const override { return DeviceKind::webgl; }
  std::string name() const override { return concat(host_->renderer, " (WebGL2)"); }
  bool is_lost() const override { return host_->is_lost(); }

  Traits traits() const override {
    return {.gemm = true,
            .min_element_bits = 16,
            .max_buffers = kMaxSources + 1,
            .max_stores = 1,
            .max_buffer_bytes = uint64_t{side_} * side_ * kTexelBytes};
  }

  std::unique_ptr<Buffer> allocate(uint64_t bytes) override {
    const int64_t texels = ceil_div(static_cast<int64_t>(bytes), kTexelBytes);
    const int log_width = log_width_for(texels);
    const Id id = host_->create_texture(1U << log_width, ceil_div(texels, int64_t{1} << log_width));
    return id == 0 ? nullptr : std::make_unique<Texture>(host_, id, log_width);
  }

  void write(Buffer& buffer, DType dtype, std::span<const std::byte> elements) override {
    const auto count = static_cast<int64_t>(elements.size() / element_size(dtype));
    host_->write(static_cast<Texture&>(buffer).area(texels_for(dtype, count)), elements, element_size(dtype));
  }

  Future<std::vector<std::byte>> read(Buffer& buffer, DType dtype, int64_t count) override {
    const std::shared_ptr<Host> keep_alive = host_;
    std::vector<std::byte> elements(static_cast<size_t>(count) * element_size(dtype));
    co_await host_->read(static_cast<Texture&>(buffer).area(texels_for(dtype, count)), elements, element_size(dtype));
    co_return elements;
  }

  // The two passes of a large Gemm split its sums by themselves.
  int64_t parts(const Kernel& kernel) const override { return tiling(kernel) ? 1 : loop_parts(kernel); }

  std::unique_ptr<Executable> compile(std::vector<Step> steps) override {
    if (programs_.size() > kMaxPrograms) {
      std::erase_if(programs_, [](const auto& entry) { return entry.second.use_count() == 1; });
    }
    std::vector<Pass> passes;
    for (const Step& step : steps) add_passes(step, passes);
    return make_executable(host_, pace_, std::move(passes));
  }

 private:
  std::optional<Tiling> tiling(const Kernel& kernel) const {
    return tiling_of(kernel, layers_, int64_t{side_} * side_);
  }

  void add_passes(const Step& step, std::vector<Pass>& passes) {
    const Kernel& kernel = step.kernel;
    const std::optional<Tiling> tiled = tiling(kernel);
    const std::shared_ptr<TileStore> tiles = tiled ? reserve_tiles(*tiled) : nullptr;
    const auto add = [&](Shader shader, int target, int64_t texels, double effort) {
      std::shared_ptr<Program> program = program_for(std::exchange(shader.source, {}));
      passes.push_back({step.slots, step.params, std::move(shader), std::move(program), target, texels, effort, tiles});
    };
    const int result = kernel.stores[0].buffer;
    const int64_t texels = texels_for(kernel.buffers[result].dtype, kernel.buffers[result].size);
    if (tiled) {
      add(tile_shader(kernel, *tiled), kNone, tiled->fragments(), effort_of(kernel));
      add(epilogue_shader(kernel, *tiled), result, texels, effort_of(epilogue_of(kernel)));
    } else {
      add(loop_shader(kernel), result, texels, effort_of(kernel));
    }
  }

  std::shared_ptr<Program> program_for(const std::string& source) {
    std::shared_ptr<Program>& program = programs_[source];
    if (!program) program = std::make_shared<Program>(host_, host_->create_program(source));
    return program;
  }

  /// Returns the store whose width suits `tiling`, after making it large enough. One store for all sizes would be slow
  /// on a phone's GPU, which copies the whole target of a draw in and out.
  std::shared_ptr<TileStore> reserve_tiles(const Tiling& tiling) {
    const int log_width = log_width_for(tiling.fragments());
    std::shared_ptr<TileStore> store = tile_stores_[log_width].lock();
    if (!store) tile_stores_[log_width] = store = std::make_shared<TileStore>();
    if (store->capacity >= tiling.fragments()) return store;
    const int64_t height = ceil_div(tiling.fragments(), int64_t{1} << log_width);
    const Id id = host_->create_layers(1U << log_width, height, layers_);
    if (id == 0) throw std::bad_alloc();
    *store = {std::make_unique<Texture>(host_, id, log_width), height << log_width};
    return store;
  }

  std::shared_ptr<Host> host_;
  uint32_t side_;
  int layers_ = count_layers(*host_);
  std::shared_ptr<Pace> pace_ = std::make_shared<Pace>();
  /// The program cache, keyed by source.
  std::map<std::string, std::shared_ptr<Program>> programs_;
  /// By the logarithm of their width. The plans that use a store own it.
  std::array<std::weak_ptr<TileStore>, std::bit_width(kMaxSide)> tile_stores_;
};

/// Checks that the GPU really has float32, because drivers overstate their precision. It negates numbers that need all
/// of float32's digits and range. Textures hold integers, so this also checks that integers have 32 bits.
Future<bool> holds_float32(Backend& backend) {
  static constexpr float kNumbers[] = {1.0000001F, 16777215.0F, 3e38F, 2e-38F};
  const Affine each{IntList::filled(1, 1)};
  std::vector<Step> steps(1);
  steps[0].slots = {0, 1};
  steps[0].kernel = {.dims = {{kLanes, Role::kept}},
                     .program = {{.kind = Instruction::Kind::load, .type = Type::real, .buffer = 0, .address = each},
                                 {Instruction::Kind::scalar, Type::real, ScalarOp::neg, {0, kNone, kNone}}},
                     .stores = {{1, 1, each}},
                     .buffers = {{DType::float32, kLanes, false}, {DType::float32, kLanes, true}}};
  const std::unique_ptr<Executable> negate = backend.compile(std::move(steps));
  const std::unique_ptr<Buffer> from = backend.allocate(kTexelBytes), to = backend.allocate(kTexelBytes);
  if (!from || !to) co_return false;
  Buffer* const slots[] = {from.get(), to.get()};
  backend.write(*from, DType::float32, std::as_bytes(std::span(kNumbers)));
  co_await negate->prepare();
  co_await negate->run(slots, {}, nullptr);
  const std::vector<std::byte> bytes = co_await backend.read(*to, DType::float32, kLanes);
  float negated[kLanes];
  std::memcpy(negated, bytes.data(), sizeof negated);
  co_return std::ranges::equal(negated, kNumbers, {}, std::negate());
}

template <class... Parts>
void require(bool condition, const Host& host, const Parts&... parts) {
  if (!condition) throw Error(ErrorKind::device, concat("WebGL2's renderer, ", host.renderer, ", ", parts...));
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): a coroutine outlives its caller's arguments.
Future<std::unique_ptr<Backend>> open(DeviceOptions options, bool allow_software) {
  const std::shared_ptr<Host> host = open_host(options.power_preference);
  require(mentions(host->renderer, options.adapter), *host, "is not \"", options.adapter, "\"");
  require(allow_software || !names_software(host->renderer), *host, "is software");
  require(host->limits.float_bits >= 23, *host, "lacks the highp precision that float32 needs");
  auto backend = std::make_unique<WebGlBackend>(host, options.default_limits ? kDefaultSide : kMaxSide);
  const bool is_exact = co_await holds_float32(*backend);
  require(is_exact, *host, "cannot hold float32 exactly");
  co_return std::move(backend);
}

}  // namespace everygrad::webgl
