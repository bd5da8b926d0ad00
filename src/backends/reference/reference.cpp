#include "backends/reference/reference.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "backends/host_backend.h"
#include "platform/machine.h"

namespace everygrad::reference {
namespace {

using namespace backend;
using Kind = Instruction::Kind;

float real(uint32_t bits) { return std::bit_cast<float>(bits); }
uint32_t bits(float value) { return std::bit_cast<uint32_t>(value); }

uint32_t apply(ScalarOp op, uint32_t a, uint32_t b, uint32_t c) {
  const float x = real(a), y = real(b);
  const auto i = static_cast<int32_t>(a), j = static_cast<int32_t>(b);
  switch (op) {
    case ScalarOp::copy:
    case ScalarOp::to_bits: return a;
    case ScalarOp::select: return a != 0 ? b : c;
    case ScalarOp::neg: return bits(-x);
    case ScalarOp::abs: return bits(std::abs(x));
    case ScalarOp::floor: return bits(std::floor(x));
    case ScalarOp::sqrt: return bits(std::sqrt(x));
    case ScalarOp::exp: return bits(std::exp(x));
    case ScalarOp::log: return bits(std::log(x));
    case ScalarOp::sin: return bits(std::sin(x));
    case ScalarOp::cos: return bits(std::cos(x));
    case ScalarOp::tanh: return bits(std::tanh(x));
    case ScalarOp::erf: return bits(std::erf(x));
    case ScalarOp::round_float16: return bits(Float16(x));
    case ScalarOp::round_bfloat16: return bits(BFloat16(x));
    case ScalarOp::to_integer:
      return std::isnan(x) ? 0 : static_cast<int32_t>(std::clamp<double>(x, INT32_MIN, INT32_MAX));
    case ScalarOp::add: return bits(x + y);
    case ScalarOp::sub: return bits(x - y);
    case ScalarOp::mul: return bits(x * y);
    case ScalarOp::div: return bits(x / y);
    case ScalarOp::max: return x > y || std::isnan(x) ? a : b;
    case ScalarOp::min: return x < y || std::isnan(x) ? a : b;
    case ScalarOp::fmod: return bits(std::fmod(x, y));
    case ScalarOp::pow: return bits(std::pow(x, y));
    case ScalarOp::eq: return x == y ? 1 : 0;
    case ScalarOp::ne: return x != y ? 1 : 0;
    case ScalarOp::lt: return x < y ? 1 : 0;
    case ScalarOp::le: return x <= y ? 1 : 0;
    case ScalarOp::to_real: return bits(static_cast<float>(i));
    case ScalarOp::iadd: return a + b;
    case ScalarOp::isub: return a - b;
    case ScalarOp::imul: return a * b;
    case ScalarOp::idiv: return j == 0 ? 0 : static_cast<uint32_t>(int64_t{i} / j);
    case ScalarOp::imax: return std::max(i, j);
    case ScalarOp::imin: return std::min(i, j);
    case ScalarOp::iand: return a & b;
    case ScalarOp::ior: return a | b;
    case ScalarOp::ixor: return a ^ b;
    case ScalarOp::ieq: return i == j ? 1 : 0;
    case ScalarOp::ine: return i != j ? 1 : 0;
    case ScalarOp::ilt: return i < j ? 1 : 0;
    case ScalarOp::ile: return i <= j ? 1 : 0;
    case ScalarOp::random: return random_bits(a, b, c);
  }
  return 0;
}

/// Runs one step.
class Evaluator {
 public:
  Evaluator(const Step& step, std::span<Buffer* const> slots, std::span<const uint32_t> params)
      : step_(step), kernel_(step.kernel), slots_(slots), params_(params) {}

  void run() {
    const std::vector<Placement> placements = place(kernel_);
    std::vector<double> sums(values_.size());
    do {
      for (size_t i = 0; i < values_.size(); ++i) {
        if (kernel_.program[i].kind == Kind::reduce) values_[i] = identity_bits(kernel_.program[i].op);
        sums[i] = 0;
      }
      do {
        for (size_t i = 0; i < values_.size(); ++i) {
          const Instruction& instruction = kernel_.program[i];
          if (placements[i].stage == 0) {
            values_[i] = evaluate(instruction);
          } else if (instruction.kind == Kind::reduce && instruction.op == ScalarOp::add) {
            sums[i] += real(arg(instruction, 0));
            values_[i] = bits(static_cast<float>(sums[i]));
          } else if (instruction.kind == Kind::reduce) {
            values_[i] = apply(instruction.op, values_[i], arg(instruction, 0), 0);
          }
        }
        store(true);
      } while (advance(Role::reduced));
      for (size_t i = 0; i < values_.size(); ++i) {
        const Instruction& instruction = kernel_.program[i];
        if (placements[i].stage > 0 && instruction.kind != Kind::reduce) values_[i] = evaluate(instruction);
      }
      store(false);
    } while (advance(Role::kept));
  }

 private:
  /// Moves to the next point along the dimensions with `role`. Returns false when they have all wrapped around.
  bool advance(Role role) {
    for (size_t d = index_.size(); d-- > 0;) {
      if (kernel_.dims[d].role != role) continue;
      if (++index_[d] < kernel_.dims[d].size) return true;
      index_[d] = 0;
    }
    return false;
  }

  uint32_t param(int number) const { return number == kNone ? 0 : params_[step_.params[number]]; }
  uint32_t arg(const Instruction& instruction, int i) const {
    return instruction.args[i] == kNone ? 0 : values_[instruction.args[i]];
  }

  int64_t at(const Affine& affine) const {
    int64_t position = static_cast<int32_t>(param(affine.offset));
    for (size_t d = 0; d < index_.size(); ++d) position += index_[d] * affine.strides[d];
    return position;
  }

  /// Returns the start of a buffer. An address outside it means a bug in the planner.
  std::byte* checked_data(int buffer, int64_t address) const {
    if (address < 0 || address >= kernel_.buffers[buffer].size) {
      throw std::out_of_range("a kernel's address is outside its buffer");
    }
    return host_data(*slots_[step_.slots[buffer]]);
  }

  uint32_t load(int buffer, int64_t address) const {
    const Binding& binding = kernel_.buffers[buffer];
    const std::byte* data = checked_data(buffer, address);
    if (binding.is_quantized()) return bits(dequantize(binding.quantization, data, binding.size, address));
    return visit_host_type(binding.dtype, [&]<class T>(T /*zero*/) -> uint32_t {
      const T element = reinterpret_cast<const T*>(data)[address];
      if constexpr (std::integral<T>) {
        return element;
      } else {
        return bits(element);
      }
    });
  }

  void store(bool per_element) const {
    for (const Store& store : kernel_.stores) {
      if (kernel_.varies(store.address, Role::reduced) != per_element) continue;
      const int64_t address = at(store.address);
      const uint32_t value = values_[store.value];
      visit_host_type(kernel_.buffers[store.buffer].dtype, [&]<class T>(T /*zero*/) {
        T& element = reinterpret_cast<T*>(checked_data(store.buffer, address))[address];
        if constexpr (std::integral<T>) {
          element = static_cast<T>(value);
        } else {
          element = T(real(value));
          if (element < real(value) || element > real(value)) throw std::logic_error("a kernel's store is not exact");
        }
      });
    }
  }

  uint32_t evaluate(const Instruction& instruction) const {
    switch (instruction.kind) {
      case Kind::param: return param(instruction.param);
      case Kind::index: return static_cast<uint32_t>(at(instruction.address));
      case Kind::load:
        for (const Bound& bound : instruction.bounds) {
          const int64_t position = at(bound.position);
          if (position < 0 || position >= bound.limit) return param(instruction.param);
        }
        return load(instruction.buffer, at(instruction.address));
      case Kind::gather: {
        const auto [stride, limit] = instruction.lookup;
        const int64_t index = std::clamp<int64_t>(static_cast<int32_t>(arg(instruction, 0)), 0, limit - 1);
        return load(instruction.buffer, at(instruction.address) + index * stride);
      }
      default: return apply(instruction.op, arg(instruction, 0), arg(instruction, 1), arg(instruction, 2));
    }
  }

  const Step& step_;
  const Kernel& kernel_;
  std::span<Buffer* const> slots_;
  std::span<const uint32_t> params_;
  std::vector<int64_t> index_ = std::vector<int64_t>(kernel_.dims.size());
  std::vector<uint32_t> values_ = std::vector<uint32_t>(kernel_.program.size());
};

class ReferenceExecutable : public Executable {
 public:
  explicit ReferenceExecutable(std::vector<Step> steps) : steps_(std::move(steps)) {}

  Future<> run(std::span<Buffer* const> slots, std::span<const uint32_t> params,
               std::shared_ptr<Timings> /*timings*/) override {
    for (const Step& step : steps_) Evaluator(step, slots, params).run();
    co_return;
  }

 private:
  std::vector<Step> steps_;
};

class ReferenceBackend : public HostBackend {
 public:
  std::string name() const override { return "reference"; }
  Traits traits() const override {
    return {.min_element_bits = 8, .max_buffers = 8, .memory = platform::physical_memory()};
  }
  std::unique_ptr<Executable> compile(std::vector<Step> steps) override {
    return std::make_unique<ReferenceExecutable>(std::move(steps));
  }
};

}  // namespace

std::unique_ptr<Backend> open() { return std::make_unique<ReferenceBackend>(); }

}  // namespace everygrad::reference
