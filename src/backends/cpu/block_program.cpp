#include "backends/cpu/block_program.h"

#include <algorithm>
#include <utility>

#include "base/integers.h"

namespace everygrad::cpu {
namespace {

using namespace backend;
using Kind = Action::Kind;
using Source = Instruction::Kind;

/// Translates a kernel into actions. For each store and reduction, it emits the actions that this needs and that have
/// not been emitted yet.
class Translator {
 public:
  Translator(const Kernel& kernel, BlockProgram& program) : kernel_(kernel), program_(program) {
    for (const Instruction& instruction : kernel.program) {
      for (const int arg : instruction.args) {
        if (arg != kNone) ++uses_[arg];
      }
    }
    for (const Store& store : kernel.stores) ++uses_[store.value];
  }

  /// Returns the number of values.
  int translate() {
    const int last = std::ranges::max(placements_, {}, &Placement::stage).stage;
    program_.stages.resize(last + 1);
    for (; stage_ <= last; ++stage_) {
      // A row that spans several blocks cannot keep its elements in registers, so each stage computes them again.
      for (size_t i = 0; program_.along_rows.blocks() > 1 && i < placements_.size(); ++i) {
        if (placements_[i].per_element) element_values_[i] = kNone;
      }
      for (size_t i = 0; i < placements_.size(); ++i) {
        if (kernel_.program[i].kind == Source::reduce && placements_[i].stage == stage_ + 1)
          reduce(static_cast<int>(i));
      }
      store(true, [&](const Store& store) { return placements_[store.value].stage == stage_; });
      if (stage_ == last) store(false, [](const Store&) { return true; });
    }
    return values_;
  }

 private:
  std::vector<Action>& actions(bool per_element) {
    return per_element ? program_.stages[stage_].per_element : program_.stages[stage_].per_row;
  }

  int emit(std::vector<Action>& list, Action action) {
    action.result = values_++;
    list.push_back(action);
    return action.result;
  }

  bool is_constant(int value) const {
    return std::ranges::find(program_.constants, value, &std::pair<int, int>::first) != program_.constants.end();
  }

  int emit_op(bool per_element, BlockOp op, std::array<int, 4> args) {
    Action action{.kind = Kind::op, .op = op};
    for (size_t i = 0; i < args.size(); ++i) {
      action.args[i] = args[i] != kNone ? args[i] : args[0];
      action.constants |= is_constant(action.args[i]) ? 1U << i : 0;
    }
    return emit(actions(per_element), action);
  }

  int add_access(bool per_element, int buffer, const Affine& address, const std::vector<Bound>& bounds = {}) {
    MemoryAccess access{.buffer = buffer,
                        .binding = buffer != kNone ? kernel_.buffers[buffer] : Binding{},
                        .encoding = buffer != kNone ? encoding_of(kernel_.buffers[buffer]) : Encoding::word,
                        .written = buffer != kNone && kernel_.buffers[buffer].stored};
    std::vector<Affine> affines{address};
    for (const Bound& bound : bounds) {
      affines.push_back(bound.position);
      access.limits.push_back(bound.limit);
    }
    access.patterns = access_patterns(kernel_, program_.shape, per_element, affines);
    program_.accesses.push_back(std::move(access));
    return static_cast<int>(program_.accesses.size()) - 1;
  }

  int emit_read(const Instruction& instruction, bool per_element) {
    Action action{instruction.kind == Source::load ? Kind::load : Kind::index};
    if (instruction.kind == Source::gather)
      action = {Kind::gather, kNone, {full_block_value(instruction.args[0], per_element), kNone, kNone, kNone}};
    action.access = add_access(per_element, instruction.buffer, instruction.address, instruction.bounds);
    MemoryAccess& access = program_.accesses.back();
    access.fill = instruction.param;
    access.lookup = instruction.lookup;
    for (size_t d = 0; action.kind != Kind::gather && instruction.bounds.empty() && d < kernel_.dims.size(); ++d) {
      access.is_reused |= instruction.address.strides[d] == 0 && program_.shape.extents[d] < kernel_.dims[d].size &&
                          (per_element || kernel_.dims[d].role == Role::kept);
    }
    return emit(actions(per_element), action);
  }

  /// Emits a scalar op. It is fused with the op that computes its operand if the pair has a SIMD loop, and nothing else
  /// uses that operand.
  int emit_scalar(const Instruction& instruction, bool per_element) {
    const auto operands = [&](std::array<int, 4> args) {
      for (int& arg : args) arg = arg == kNone ? kNone : value(arg, per_element);
      return args;
    };
    const auto [a, b, c] = instruction.args;
    const bool commutes = instruction.op == ScalarOp::add || instruction.op == ScalarOp::mul;
    for (int side = 0; side < (commutes ? 2 : 1); ++side) {
      const int first = instruction.args[side];
      const Instruction& inner = kernel_.program[first];
      if (inner.kind != Source::scalar || placements_[first].per_element != per_element || uses_[first] > 1) continue;
      if (const BlockOp pair = program_.simd.pair(instruction.op, inner.op)) {
        return emit_op(per_element, pair, operands({inner.args[0], inner.args[1], instruction.args[1 - side], c}));
      }
    }
    return emit_op(per_element, program_.simd.op(instruction.op), operands({a, b, c, kNone}));
  }

  /// The value of instruction `i`, either for each element of a block or for each row. The first call emits it.
  int value(int i, bool per_element) {
    int& known = per_element ? element_values_[i] : row_values_[i];
    if (known == kNone) known = emit_value(i, per_element);
    return known;
  }

  int emit_value(int i, bool per_element) {
    const Instruction& instruction = kernel_.program[i];
    if (per_element && !placements_[i].per_element) {
      const int row = value(i, false);
      if (is_constant(row) || program_.along_rows.points() == 1) return row;
      return emit(actions(false), {Kind::broadcast_rows, kNone, {row, kNone, kNone, kNone}});
    }
    if (instruction.kind == Source::param) {
      program_.constants.emplace_back(values_, instruction.param);
      return values_++;
    }
    return instruction.kind == Source::scalar ? emit_scalar(instruction, per_element)
                                              : emit_read(instruction, per_element);
  }

  /// Like `value`, but expands a constant to a full block. A constant's own register is only one chunk long.
  int full_block_value(int i, bool per_element) {
    const int result = value(i, per_element);
    return is_constant(result) ? copy(result, per_element) : result;
  }

  /// Like `full_block_value`, but copies a load from a buffer that is updated in place, so that a store cannot change
  /// it.
  int stable_value(int i, bool per_element) {
    const Instruction& instruction = kernel_.program[i];
    const int result = full_block_value(i, per_element);
    const bool is_updated = instruction.kind == Source::load && kernel_.buffers[instruction.buffer].stored;
    return is_updated ? copy(result, per_element) : result;
  }

  int copy(int from, bool per_element) {
    return emit_op(per_element, program_.simd.op(ScalarOp::copy), {from, kNone, kNone, kNone});
  }

  /// Whether reduction `i` sums products that nothing else uses, and has a loop that multiplies as it goes.
  bool sums_products(int i) const {
    const int term = kernel_.program[i].args[0];
    const bool has_loop =
        program_.along_rows.blocks() > 1 || (!program_.shape.by_columns && program_.along_rows.points() > 1);
    return has_loop && kernel_.program[i].op == ScalarOp::add && kernel_.program[term].kind == Source::scalar &&
           kernel_.program[term].op == ScalarOp::mul && placements_[term].per_element && uses_[term] == 1;
  }

  void reduce(int i) {
    const ScalarOp op = kernel_.program[i].op;
    const int term = kernel_.program[i].args[0];
    const bool is_dot = sums_products(i);
    int elements = stable_value(is_dot ? kernel_.program[term].args[0] : term, true);
    int factor = is_dot ? stable_value(kernel_.program[term].args[1], true) : kNone;
    if (program_.along_rows.blocks() > 1) {
      const int accumulator = emit(actions(false), {.kind = Kind::init_accumulator, .identity = identity_bits(op)});
      const BlockOp combine = is_dot ? program_.simd.pair(ScalarOp::add, ScalarOp::mul) : program_.simd.op(op);
      actions(true).push_back(
          {.kind = Kind::accumulate, .args = {elements, accumulator, factor, kNone}, .op = combine});
      elements = accumulator;
      factor = kNone;
    }
    const Action reduction{.kind = Kind::reduce,
                           .args = {elements, factor, kNone, kNone},
                           .op = program_.simd.op(op),
                           .reduce = program_.simd.reduce(op)};
    row_values_[i] =
        program_.along_rows.points() == 1 ? elements : emit(program_.stages[stage_ + 1].per_row, reduction);
  }

  /// The instruction whose value `store` needs. A store of 16-bit floats rounds by itself, so it skips a rounding op
  /// that nothing else uses.
  int without_rounding(const Store& store) const {
    const Instruction& instruction = kernel_.program[store.value];
    const DType dtype = kernel_.buffers[store.buffer].dtype;
    const ScalarOp rounding = dtype == DType::float16 ? ScalarOp::round_float16 : ScalarOp::round_bfloat16;
    const bool is_redundant =
        is_half(dtype) && instruction.kind == Source::scalar && instruction.op == rounding && uses_[store.value] == 1;
    return is_redundant ? instruction.args[0] : store.value;
  }

  /// Emits the stores that `selected` accepts. They come after all other actions, because a contiguous load is not
  /// copied but points into its buffer, which a store may overwrite.
  template <class Selected>
  void store(bool per_element, Selected selected) {
    std::vector<Action> stores;
    for (const Store& store : kernel_.stores) {
      if (kernel_.varies(store.address, Role::reduced) != per_element || !selected(store)) continue;
      const int stored = stable_value(without_rounding(store), per_element);
      stores.push_back(
          {Kind::store, kNone, {stored, kNone, kNone, kNone}, add_access(per_element, store.buffer, store.address)});
    }
    std::vector<Action>& list = actions(per_element);
    for (const Action& store : stores) write_directly(list, store);
    list.insert(list.end(), stores.begin(), stores.end());
  }

  /// Lets the op that computes a stored value write straight to memory, unless a later action still reads the old
  /// contents.
  void write_directly(std::vector<Action>& list, const Action& store) const {
    const MemoryAccess& target = program_.accesses[store.access];
    const auto op = std::ranges::find(list, store.args[0], &Action::result);
    if (op == list.end() || op->kind != Kind::op || op->access != kNone) return;
    if (target.encoding != Encoding::word || !target.patterns[0].is_contiguous()) return;
    for (const Action& load : list) {
      if (load.kind != Kind::load || program_.accesses[load.access].buffer != target.buffer) continue;
      const auto reads = [&](const Action& later) { return std::ranges::count(later.args, load.result) > 0; };
      if (std::any_of(op + 1, list.end(), reads)) return;
    }
    op->access = store.access;
  }

  const Kernel& kernel_;
  BlockProgram& program_;
  const std::vector<Placement> placements_ = place(kernel_);
  std::vector<int> uses_ = std::vector<int>(placements_.size());
  std::vector<int> row_values_ = std::vector<int>(placements_.size(), kNone);
  std::vector<int> element_values_ = row_values_;
  int stage_ = 0;
  int values_ = 0;
};

/// Linear-scan register allocation: a register is reused once its value has been read for the last time.
void assign_registers(BlockProgram& program, int values) {
  std::vector<const Action*> actions;
  std::vector<size_t> defined(values), last_use(values);
  for (const Stage& stage : program.stages) {
    for (const std::vector<Action>* list : {&stage.per_row, &stage.per_element}) {
      const size_t begin = actions.size(), end = begin + list->size();
      const bool is_in_loop = list == &stage.per_element && program.along_rows.blocks() > 1;
      for (const Action& action : *list) {
        if (action.result != kNone) defined[action.result] = actions.size();
        for (const int arg : action.args) {
          if (arg != kNone) last_use[arg] = is_in_loop && defined[arg] < begin ? end : actions.size();
        }
        actions.push_back(&action);
      }
    }
  }

  const auto reserve = [&](int64_t words) {
    return static_cast<int>(std::exchange(program.register_words, program.register_words + words));
  };
  // A spare chunk absorbs what SIMD loops write past the end, and keeps registers out of each other's cache sets.
  const int64_t size = round_up(int64_t{program.rows} * program.along_rows.points(), kChunk) + kChunk;
  program.registers.resize(values);
  for (const auto& [value, param] : program.constants) program.registers[value] = reserve(kChunk);
  std::vector<int> free, live;
  for (size_t at = 0; at < actions.size(); ++at) {
    const Action& action = *actions[at];
    if (action.result == kNone) continue;
    // Only an op may overwrite its own operand.
    std::erase_if(live, [&](int value) {
      const bool dead = last_use[value] < at || (last_use[value] == at && action.kind == Kind::op);
      if (dead) free.push_back(program.registers[value]);
      return dead;
    });
    const bool pinned = action.kind != Kind::op && action.access != kNone && program.accesses[action.access].is_reused;
    if (pinned || free.empty()) free.push_back(reserve(size));
    program.registers[action.result] = free.back();
    free.pop_back();
    if (!pinned) live.push_back(action.result);
  }
}

}  // namespace

BlockProgram::BlockProgram(const Simd& simd, const Kernel& kernel, BlockShape block_shape, BlockGrid grid)
    : simd(simd), shape(std::move(block_shape)), along_rows(std::move(grid)) {
  rows = static_cast<int>(shape.extents.product()) / along_rows.points();
  assign_registers(*this, Translator(kernel, *this).translate());
}

size_t BlockProgram::cost() const {
  size_t actions = 0;
  for (const Stage& stage : stages) actions += stage.per_element.size();
  return actions > 0 ? actions : stages[0].per_row.size();
}

}  // namespace everygrad::cpu
