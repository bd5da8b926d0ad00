// Fusion starts with one kernel for each operation, and makes two passes.
//
// The first pass inlines each elementwise producer into its only consumer. The second pass sinks each remaining kernel,
// which means merging it into its first consumer. No kernel between those two reads the result, so the order stays
// valid and no cycle can form.
#include "plan/fuse.h"

#include <algorithm>

#include "plan/join.h"
#include "plan/lower.h"
#include "plan/space.h"

namespace everygrad::plan {
namespace {

using namespace backend;
using Kind = Instruction::Kind;

constexpr size_t kMaxInstructions = 96;
/// Sinking a reduction keeps its large inputs alive for longer, so a reduction moves past at most this many kernels.
constexpr int kMaxReductionSink = 8;

bool loads(const Kernel& kernel, int buffer) {
  return std::ranges::find(kernel.program, buffer, &Instruction::buffer) != kernel.program.end();
}

/// Whether the kernel is as cheap to recompute for each reader as to load. That holds for a copy, a constant, or a
/// little index arithmetic.
bool is_trivial(const Kernel& kernel) {
  if (kernel.program.size() == 1) return true;
  return kernel.program.size() <= 5 && std::ranges::all_of(kernel.program, [](const Instruction& instruction) {
           return instruction.buffer == kNone && instruction.op != ScalarOp::random &&
                  (instruction.kind != Kind::scalar || instruction.type == Type::integer);
         });
}

/// The Rows form gives each row to one worker, which reads it several times. That suits short rows, and contiguous
/// ones.
bool rows_form_is_faster(const Kernel& kernel) {
  const int64_t length = kernel.extent(Role::reduced);
  const Affine* load = widest_load(kernel);
  const bool is_contiguous = load == nullptr || kernel.last_stride(*load, Role::reduced) == 1;
  return length <= 64 || (is_contiguous && (length <= 16384 || kernel.rows() >= 64));
}

class Fuser {
 public:
  Fuser(const Trace& trace, const Traits& traits) : entries_(trace.entries), traits_(traits) {
    for (size_t i = 0; i < entries_.size(); ++i) {
      if (!entries_[i].starts_operation()) continue;
      kernels_[i] = lower(trace, static_cast<int>(i), traits);
      if (const Store& store = kernels_[i]->stores[0]; store.is_patch()) is_base_[store.base] = true;
    }
    find_readers();
  }

  void inline_producers() {
    for (std::optional<Kernel>& kernel : kernels_) {
      if (!kernel || kernel->form != Form::loop || never_fuses(*kernel)) continue;
      const Kernel original = *kernel;
      for (const Instruction& instruction : original.program) {
        if (is_plain_load(instruction)) inline_array(*kernel, instruction.buffer);
      }
    }
    find_readers();
  }

  void sink_into_consumers() {
    for (int i = 0; i < static_cast<int>(kernels_.size()); ++i) {
      if (kernels_[i] && can_move(*kernels_[i]) && !join_next_reduction(i)) sink(i);
    }
  }

  std::vector<Kernel> take() {
    std::vector<Kernel> kernels;
    for (std::optional<Kernel>& kernel : kernels_) {
      if (kernel) kernels.push_back(std::move(*kernel));
    }
    return kernels;
  }

 private:
  /// Hand-written code and a patch fuse with nothing.
  static bool never_fuses(const Kernel& kernel) { return kernel.is_opaque() || kernel.stores[0].is_patch(); }

  /// Lists the kernels that read each array, last first. Also removes the kernels whose results are not needed.
  void find_readers() {
    readers_.assign(entries_.size(), {});
    for (int i = static_cast<int>(kernels_.size()); i-- > 0;) {
      const auto is_needed = [&](const Store& store) {
        return entries_[store.buffer].live || !readers_[store.buffer].empty();
      };
      if (kernels_[i] && std::ranges::none_of(kernels_[i]->stores, is_needed)) kernels_[i].reset();
      if (!kernels_[i]) continue;
      const auto note = [&](int array) {
        if (array != kNone && (readers_[array].empty() || readers_[array].back() != i)) readers_[array].push_back(i);
      };
      for (const Instruction& instruction : kernels_[i]->program) note(instruction.buffer);
      note(kernels_[i]->stores[0].base);
    }
  }

  /// A kernel that reads the base of a patch must not move. If it ran after the patch, the base would have to be
  /// copied.
  bool can_move(const Kernel& kernel) const {
    return !never_fuses(kernel) && std::ranges::none_of(kernel.program, [&](const Instruction& instruction) {
      return instruction.buffer != kNone && is_base_[instruction.buffer];
    });
  }

  bool fits(const Kernel& kernel) const {
    // Splitting may add a buffer for each reduction.
    size_t buffers = kernel.stores.size(), reductions = 0;
    for (auto at = kernel.program.begin(); at != kernel.program.end(); ++at) {
      const auto same_buffer = [&](const Instruction& earlier) { return earlier.buffer == at->buffer; };
      if (at->buffer != kNone && std::none_of(kernel.program.begin(), at, same_buffer)) ++buffers;
      if (at->kind == Kind::reduce && kernel.form != Form::rows) ++reductions;
    }
    return kernel.program.size() <= kMaxInstructions && buffers + reductions <= traits_.max_buffers &&
           std::max(kernel.stores.size(), reductions) <= traits_.max_stores &&
           (kernel.form != Form::rows || (traits_.rows && rows_form_is_faster(kernel)));
  }

  /// Replaces the consumer's loads of `array` by the program that computes it, unless that would repeat work.
  void inline_array(Kernel& consumer, int array) {
    std::optional<Kernel>& producer = kernels_[array];
    if (!producer || producer->form != Form::loop || producer->reduces() || !can_move(*producer)) return;
    const bool private_to_consumer = !entries_[array].live && readers_[array].size() == 1;
    const bool read_once = consumer.rows() * consumer.extent(Role::reduced) <= entries_[array].size;
    if (!(private_to_consumer && read_once) && !is_trivial(*producer)) return;
    for (;;) {
      const auto load = std::ranges::find_if(consumer.program, [&](const Instruction& instruction) {
        return instruction.buffer == array && is_plain_load(instruction);
      });
      if (load == consumer.program.end()) break;
      std::optional<Kernel> fused = inline_load(*producer, consumer, static_cast<int>(load - consumer.program.begin()));
      if (!fused || !fits(*fused)) return;
      consumer = std::move(*fused);
    }
  }

  /// Puts `fused` in the place of kernel `to`, and removes kernel `from`.
  bool replace(int from, int to, Kernel fused) {
    std::erase_if(fused.stores, [&](const Store& store) {
      return !entries_[store.buffer].live && readers_[store.buffer].front() <= to;
    });
    simplify(fused);
    if (!fits(fused)) return false;
    for (const Instruction& instruction : kernels_[from]->program) {
      if (instruction.buffer == kNone) continue;
      std::ranges::replace(readers_[instruction.buffer], from, to);
      std::ranges::sort(readers_[instruction.buffer], std::greater());
    }
    kernels_[to] = std::move(fused);
    kernels_[from].reset();
    return true;
  }

  /// The first kernel after `i` that reads one of its results, or the number of kernels if there is none.
  int first_reader(int i) const {
    auto first = static_cast<int>(kernels_.size());
    for (const Store& store : kernels_[i]->stores) {
      for (const int reader : readers_[store.buffer]) {
        if (reader > i) first = std::min(first, reader);
      }
    }
    return first;
  }

  /// The position of the `count`th remaining kernel after `i`, or the number of kernels if there is none.
  int following(int i, int count) const {
    const auto end = static_cast<int>(kernels_.size());
    while (count > 0 && ++i < end) {
      if (kernels_[i]) --count;
    }
    return i;
  }

  /// Merges two consecutive reductions over the same array, as in a norm's gradient, so that they share one pass over
  /// it.
  bool join_next_reduction(int i) {
    const Kernel& first = *kernels_[i];
    const int next = following(i, 1);
    if (first.form != Form::loop || !first.reduces() || next >= first_reader(i) || !kernels_[next]) return false;
    const Kernel& second = *kernels_[next];
    const bool shares_input = std::ranges::any_of(first.program, [&](const Instruction& instruction) {
      return first.varies(instruction.address, Role::reduced) && instruction.buffer != kNone &&
             loads(second, instruction.buffer);
    });
    return second.form == Form::loop && second.dims == first.dims && shares_input &&
           replace(i, next, side_by_side(first, second));
  }

  /// No kernel can sink into a Gemm. So the elementwise kernels between the Gemm and its reader sink first, and become
  /// part of the epilogue.
  void gather_epilogue(int gemm, int reader) {
    for (int i = gemm + 1; i < reader; ++i) {
      if (!kernels_[i] || kernels_[i]->reduces() || !can_move(*kernels_[i])) continue;
      if (const int next = first_reader(i); next <= reader && !kernels_[next]->reduces()) sink(i);
    }
  }

  void sink(int i) {
    const int reader = first_reader(i);
    if (reader == static_cast<int>(kernels_.size())) return;
    const Kernel &producer = *kernels_[i], &consumer = *kernels_[reader];
    if (never_fuses(consumer)) return;
    // An update of state stays elementwise, so that it can run in place.
    const bool updates_state =
        std::ranges::any_of(consumer.stores, [&](const Store& store) { return entries_[store.buffer].state; });
    if (producer.reduces() && (updates_state || reader > following(i, kMaxReductionSink))) return;
    if (producer.form == Form::gemm && !consumer.reduces()) gather_epilogue(i, reader);
    if (std::optional<Kernel> fused = merge(producer, consumer)) replace(i, reader, std::move(*fused));
  }

  const std::vector<Entry>& entries_;
  const Traits& traits_;
  /// Each kernel is at the position of the last operation that it computes.
  std::vector<std::optional<Kernel>> kernels_{entries_.size()};
  std::vector<std::vector<int>> readers_;
  std::vector<bool> is_base_ = std::vector<bool>(entries_.size());
};

}  // namespace

std::vector<Kernel> fuse(const Trace& trace, const Traits& traits, bool enabled) {
  Fuser fuser(trace, traits);
  if (enabled) {
    fuser.inline_producers();
    fuser.sink_into_consumers();
  }
  return fuser.take();
}

}  // namespace everygrad::plan
