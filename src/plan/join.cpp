#include "plan/join.h"

#include <algorithm>

#include "plan/space.h"

namespace everygrad::plan {
namespace {

using namespace backend;
using Kind = Instruction::Kind;

const Store* store_to(const Kernel& kernel, int buffer) {
  const auto found = std::ranges::find(kernel.stores, buffer, &Store::buffer);
  return found == kernel.stores.end() ? nullptr : &*found;
}

/// Appends the program and stores of `second` to `first`. `forwarded` maps an instruction of `second` to the
/// instruction of `first` that replaces it, or to `kNone`.
template <class Forwarded>
void append(Kernel& first, const Kernel& second, Forwarded forwarded) {
  std::vector<int> renumbered;
  for (Instruction instruction : second.program) {
    int value = forwarded(static_cast<int>(renumbered.size()));
    if (value == kNone) {
      for (int& arg : instruction.args) arg = arg == kNone ? kNone : renumbered[arg];
      value = static_cast<int>(first.program.size());
      first.program.push_back(std::move(instruction));
    }
    renumbered.push_back(value);
  }
  for (Store store : second.stores) {
    store.value = renumbered[store.value];
    first.stores.push_back(store);
  }
}

/// Reindexes both kernels to the shared dimensions, which take their roles from the kernel that reduces.
void share(Kernel& producer, Kernel& consumer, const std::vector<SharedDim>& shared) {
  std::vector<Dim> dims;
  std::vector<Origin> from_producer, from_consumer;
  for (const SharedDim& dim : shared) {
    dims.push_back(
        {dim.size, (producer.reduces() ? producer.dims[dim.producer.dim] : consumer.dims[dim.consumer.dim]).role});
    from_producer.push_back(dim.producer);
    from_consumer.push_back(dim.consumer);
  }
  reindex(producer, dims, from_producer);
  reindex(consumer, dims, from_consumer);
}

/// Changes `address` to index an imagined array that repeats each element along the dimensions that `address` ignores.
/// Returns the number of repeats.
int64_t spread(const Kernel& kernel, Affine& address) {
  const Affine original = address;
  int64_t repeats = 1;
  for (size_t d = kernel.dims.size(); d-- > 0;) {
    if (original.strides[d] != 0) continue;
    address.strides[d] = repeats;
    repeats *= kernel.dims[d].size;
  }
  for (size_t d = 0; d < kernel.dims.size(); ++d) {
    if (original.strides[d] != 0) address.strides[d] *= repeats;
  }
  return repeats;
}

/// Finds dimensions over which the consumer's `load` reads exactly the element that the producer has just computed for
/// `store`. They are in the producer's order.
std::optional<std::vector<SharedDim>> common_space(const Kernel& producer, Affine store, const Kernel& consumer,
                                                   Affine load) {
  // A consumer that reads each row's result once is an epilogue. One that reads it at every point of the row runs over
  // the same rows.
  const bool reads_once = std::ranges::find(load.strides, 0) == load.strides.end();
  const bool is_epilogue = reads_once && producer.reduces() && !producer.varies(store, Role::reduced);
  if (is_epilogue && consumer.reduces()) return std::nullopt;
  if (!reads_once && (producer.form == Form::gemm || spread(producer, store) != spread(consumer, load))) {
    return std::nullopt;
  }
  auto shared = align(producer, store, consumer, load);
  if (!shared) return std::nullopt;
  for (size_t d = 0; is_epilogue && d < producer.dims.size(); ++d) {
    if (store.strides[d] == 0) shared->push_back({producer.dims[d].size, {static_cast<int>(d), 1}, {}});
  }
  std::ranges::sort(*shared, {}, [](const SharedDim& dim) { return std::pair(dim.producer.dim, -dim.producer.step); });

  // Each of the producer's points must be visited once, and two kernels that reduce must agree on what a row is.
  std::vector<int64_t> covered(producer.dims.size(), 1);
  for (size_t i = shared->size(); i-- > 0;) {
    const SharedDim& dim = (*shared)[i];
    if (dim.producer.step != covered[dim.producer.dim]) return std::nullopt;
    covered[dim.producer.dim] *= dim.size;
    if (producer.reduces() && consumer.reduces() &&
        producer.dims[dim.producer.dim].role != consumer.dims[dim.consumer.dim].role) {
      return std::nullopt;
    }
  }
  if (!std::ranges::equal(covered, producer.dims, {}, {}, &Dim::size)) return std::nullopt;
  return shared;
}

/// Whether `consumer`, already reindexed to a Gemm's dimensions, meets the rules for the epilogue of `Form::gemm`.
bool is_valid_epilogue(const Kernel& consumer) {
  bool suits = std::ranges::none_of(consumer.program, [](const Instruction& instruction) {
    return instruction.kind == Kind::gather || !instruction.bounds.empty();
  });
  for_each_affine(consumer, [&](const Affine& affine) {
    for (size_t d = 1; d < consumer.dims.size(); ++d) {
      const auto [size, role] = consumer.dims[d];
      if (role == Role::kept || role != consumer.dims[d - 1].role) continue;
      suits = suits && affine.strides[d - 1] == affine.strides[d] * size;
    }
  });
  return suits;
}

bool needs_rows(const Kernel& kernel) {
  const std::vector<Placement> placements = place(kernel);
  const auto feeds_row = [](const Placement& at) { return at.stage > (at.per_element ? 0 : 1); };
  return std::ranges::any_of(placements, feeds_row) || std::ranges::any_of(kernel.stores, [&](const Store& store) {
           return placements[store.value].stage > 0 && kernel.varies(store.address, Role::reduced);
         });
}

}  // namespace

bool is_plain_load(const Instruction& instruction) {
  return instruction.kind == Kind::load && instruction.bounds.empty() && instruction.address.offset == kNone;
}

std::optional<Kernel> inline_load(Kernel producer, Kernel consumer, int load) {
  const auto shared = align(producer, producer.stores[0].address, consumer, consumer.program[load].address);
  if (!shared) return std::nullopt;
  share(producer, consumer, *shared);
  const int value = producer.stores[0].value;
  producer.stores.clear();
  append(producer, consumer, [&](int i) { return i == load ? value : kNone; });
  simplify(producer);
  return producer;
}

std::optional<Kernel> merge(Kernel producer, Kernel consumer) {
  if (producer.form == Form::scatter || consumer.form == Form::scatter || consumer.form == Form::gemm) {
    return std::nullopt;
  }
  // Find the load that determines the shared dimensions. A load that varies along the row determines more of them.
  const Instruction* link = nullptr;
  for (const Instruction& instruction : consumer.program) {
    const Store* store = store_to(producer, instruction.buffer);
    if (store == nullptr) continue;
    if (!is_plain_load(instruction)) return std::nullopt;
    if (link == nullptr || producer.varies(store->address, Role::reduced)) link = &instruction;
  }
  if (link == nullptr) return std::nullopt;
  const auto shared = common_space(producer, store_to(producer, link->buffer)->address, consumer, link->address);
  if (!shared) return std::nullopt;
  share(producer, consumer, *shared);
  if (producer.form == Form::gemm && !is_valid_epilogue(consumer)) return std::nullopt;

  std::vector<int> forwarded;
  for (const Instruction& instruction : consumer.program) {
    const Store* store = store_to(producer, instruction.buffer);
    if (store != nullptr && store->address != instruction.address) return std::nullopt;
    forwarded.push_back(store != nullptr ? store->value : kNone);
  }
  append(producer, consumer, [&](int i) { return forwarded[i]; });
  if (needs_rows(producer)) producer.form = Form::rows;
  return producer;
}

Kernel side_by_side(Kernel first, const Kernel& second) {
  append(first, second, [](int) { return kNone; });
  return first;
}

}  // namespace everygrad::plan
