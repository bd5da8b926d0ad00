#include "distributed/coordinator/run.h"

namespace everygrad::distributed {

Coordinator::Coordinator(const CoordinatorOptions& options) {
  const Call call("Coordinator");
  run_ = std::make_shared<Run>(options);
}

Coordinator::~Coordinator() = default;

int64_t Coordinator::connect() { return run_->registry.connect(); }
void Coordinator::disconnect(int64_t connection) { run_->registry.disconnect(connection); }
std::vector<int64_t> Coordinator::take_pending() { return run_->registry.take_pending(); }
std::optional<io::Bytes> Coordinator::next_message(int64_t connection) {
  return run_->registry.next_message(connection);
}
bool Coordinator::is_open(int64_t connection) const { return run_->registry.is_open(connection); }
bool Coordinator::accepts(std::string_view token) const { return run_->registry.accepts(token); }

void Coordinator::receive(int64_t connection, std::span<const std::byte> message) {
  run_->registry.receive(connection, message);
}

std::vector<Event> Coordinator::advance() { return run_->advance(); }
double Coordinator::sleep_seconds() const { return run_->registry.events.empty() ? run_->sleep_seconds : 0; }
bool Coordinator::done() const { return run_->status == "finished" || run_->status == "cancelled"; }
void Coordinator::cancel() { run_->cancel_requested = true; }
void Coordinator::finish() { run_->finish_requested = true; }
Summary Coordinator::summary() const { return run_->summary(); }
std::vector<Numbers> Coordinator::history() const { return run_->history.entries(); }
std::optional<Terms> Coordinator::terms() const { return run_->terms(); }
StateDict Coordinator::state_dict() const { return run_->tensors; }

void Coordinator::send(const std::string& name, const Payload& payload, std::optional<int64_t> worker) {
  const io::Bytes bytes = custom_message(name, payload);
  for (Peer* peer : run_->registry.workers()) {
    if (!worker || peer->info.worker == *worker) run_->registry.send(*peer, bytes);
  }
}

void Coordinator::withdraw(int64_t task) { run_->withdraw(task); }

int64_t Coordinator::submit(const std::string& name, const Payload& payload, const TaskOptions& options) {
  const Call call("submit");
  return run_->submit(name, payload, options);
}

}  // namespace everygrad::distributed
