// Decides whether a worker may join. It must have the run's model and frozen weights, and the run's samples if all
// workers hold the same data.
#include <utility>

#include "distributed/coordinator/run.h"
#include "io/tensors/checkpoint.h"
#include "nn/numbers.h"

namespace everygrad::distributed {

void Coordinator::Run::admit(Peer& peer, const Packet& ready) {
  const Layout theirs(ready);
  peer.samples = nn::count_at(ready.numbers, "samples");
  peer.keeps_weights = ready.number("keeps_weights") != 0;
  peer.frozen = io::part_of(ready.numbers, "frozen.");
  if (options.mode == "tasks") {
    if (tensors.empty()) return;
    layout_.check_same(theirs);
    check_frozen(peer);
    return;
  }
  check(theirs.parameters > 0, "this run needs workers that bring their own model");
  const bool is_first = tensors.empty() && adopted_.empty() && registry.workers().empty();
  if (is_first) {
    check(std::cmp_less_equal(theirs.max_packet_bytes(), options.max_bytes), "the worker's model takes ",
          format_bytes(theirs.max_packet_bytes()), ", where the limit is ", format_bytes(options.max_bytes));
    // Any earlier worker left before it sent its weights, so forget what that worker defined.
    layout_ = theirs;
    frozen_.clear();
    data_.clear();
    samples_ = 0;
  }
  layout_.check_same(theirs);
  if (options.loader == nullptr) {
    constexpr int64_t kMaxSamples = 1 << 28;
    check(peer.samples > 0, "this run needs workers that bring their own data");
    check(peer.samples == 1 || !options.epsilon, "with differential privacy, a worker does not tell its size");
    check(peer.samples <= kMaxSamples, "the worker has more than ", kMaxSamples, " samples");
  }
  check_frozen(peer);
  if (shares_data(options)) match_data(peer, io::part_of(ready.numbers, "data."));
  if (frozen_.empty()) frozen_ = peer.frozen;
}

void Coordinator::Run::check_frozen(const Peer& peer) const {
  const std::optional<std::string> name = sketch::first_changed_or_missing(frozen_, peer.frozen);
  check(!name, "the worker's frozen weights differ from the run's, in \"", name.value_or("").substr(0, 200),
        "\"; frozen weights are not sent, so load the same ones everywhere, or make each model with the same seed");
}

void Coordinator::Run::match_data(const Peer& peer, const sketch::Sketch& theirs) {
  if (samples_ == 0) make_index_loader(peer.samples);
  check(peer.samples == samples_, "the worker's data has ", peer.samples, " samples, and the run's ", samples_);
  check(!sketch::first_changed(data_, theirs), "the worker's data differs from the run's; give every worker the same ",
        "samples and labels in the same order, or use the mode \"federated\"");
  data_.insert(theirs.begin(), theirs.end());
}

}  // namespace everygrad::distributed
