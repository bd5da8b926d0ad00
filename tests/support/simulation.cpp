#include "support/simulation.h"

#include <algorithm>

namespace everygrad::testing {

using namespace distributed;

constexpr double kTick = 0.005;

Coordinator& Simulation::start(CoordinatorOptions options, size_t rank) {
  for (Node& node : nodes_) {
    if (node.rank == rank) disconnect(node);
  }
  options.clock = [this] { return now; };
  coordinators_.resize(std::max(coordinators_.size(), rank + 1));
  coordinators_[rank] = std::make_unique<Coordinator>(options);
  return *coordinators_[rank];
}

train::Group Simulation::group(int64_t rank, int64_t size) {
  return {rank, size, [this, size, calls = size_t{0}](std::span<float> values) mutable {
            sums_.resize(std::max(sums_.size(), ++calls));
            Sum& sum = sums_[calls - 1];
            if (sum.parts++ == 0) sum.values.resize(values.size());
            check(sum.values.size() == values.size(), "the coordinators add up different things");
            std::ranges::transform(values, sum.values, sum.values.begin(), std::plus());
            return [&sum, size, values] {
              if (sum.parts == size) std::ranges::copy(sum.values, values.begin());
              return sum.parts == size;
            };
          }};
}

Simulation::Node& Simulation::add(WorkerOptions options, size_t rank) {
  Node& node = nodes_.emplace_back();
  node.rank = rank;
  options.seed = std::ssize(nodes_);
  options.clock = [this, &node] { return std::max(now, node.busy_until); };
  if (options.step) {
    options.step = [this, &node, step = options.step](const data::Batch& batch) {
      node.batches.push_back(batch[0].size(0));
      node.busy_until = std::max(now, node.busy_until) + node.seconds_per_step +
                        node.seconds_per_sample * static_cast<double>(batch[0].size(0));
      return step(batch);
    };
  }
  node.worker.emplace(options);
  return node;
}

Simulation::Node& Simulation::add(const Layout& layout, FakeWorker::Options options) {
  Node& node = nodes_.emplace_back();
  if (options.identity == 0) options.identity = nodes_.size();
  node.fake.emplace(layout, options);
  return node;
}

void Simulation::disconnect(Node& node) {
  if (node.connection_ == 0) return;
  // A node that is cut off cannot notify the coordinator.
  if (!node.is_cut_off) coordinator(node.rank).disconnect(node.connection_);
  node.connection_ = 0;
  node.is_cut_off = false;
  node.up_.clear();
  node.down_.clear();
  node.is_gone = node.is_gone || node.fake;
  if (node.worker) node.connect_at_ = now + node.worker->disconnect();
}

void Simulation::kill(Node& node) {
  disconnect(node);
  node.is_gone = true;
}

void Simulation::tick(Node& node) {
  Coordinator& server = coordinator(node.rank);
  const auto post = [&](std::deque<std::pair<double, io::Bytes>>& line, double time, io::Bytes bytes) {
    if (on_message) on_message(node, &line == &node.up_, bytes);
    if (!node.is_cut_off) line.emplace_back(time + node.latency + jitter * uniform(), std::move(bytes));
  };
  const auto send_all = [&] {
    while (auto bytes = node.worker ? node.worker->next_message() : node.fake->outbox.next()) {
      post(node.up_, std::max(now, node.busy_until), std::move(*bytes));
    }
  };
  if (uniform() < closings * kTick) disconnect(node);
  if (uniform() < cuts * kTick && node.connection_ != 0) node.is_cut_off = true;
  for (; !node.up_.empty() && node.up_.front().first <= now; node.up_.pop_front()) {
    server.receive(node.connection_, node.up_.front().second);
  }
  while (auto bytes = server.next_message(node.connection_)) post(node.down_, now, std::move(*bytes));
  if (now < node.busy_until) return;

  if (node.connection_ == 0 && now >= node.connect_at_ &&
      !(node.worker && (node.worker->has_work() || node.worker->done()))) {
    node.connection_ = server.connect();
    if (node.worker) node.worker->connect();
  }
  for (; !node.down_.empty() && node.down_.front().first <= now; node.down_.pop_front()) {
    node.worker ? node.worker->receive(node.down_.front().second) : node.fake->receive(node.down_.front().second);
  }
  send_all();
  const bool is_closed = !server.is_open(node.connection_) && node.down_.empty() && !node.is_cut_off;
  if (is_closed || (node.worker && !node.worker->is_open())) disconnect(node);
  try {
    if (node.worker && node.worker->has_work()) node.worker->advance().get();
  } catch (const std::exception& error) {
    node.failure = error.what();
    return kill(node);
  }
  send_all();
}

void Simulation::tick() {
  now += kTick;
  for (Node& node : nodes_) {
    if (!node.is_gone) tick(node);
  }
  for (const std::unique_ptr<Coordinator>& server : coordinators_) {
    const std::vector<Event> events = server->advance();
    if (server == coordinators_[0]) events_.insert(events_.end(), events.begin(), events.end());
  }
}

bool Simulation::run_until(const std::function<bool()>& condition, double seconds) {
  for (const double end = now + seconds; !condition(); tick()) {
    if (now >= end) return false;
  }
  return true;
}

bool Simulation::run(double seconds) {
  const auto is_over = [](const Node& node) { return node.is_gone || (node.worker && node.worker->done()); };
  return run_until(
      [&] { return std::ranges::all_of(coordinators_, &Coordinator::done) && std::ranges::all_of(nodes_, is_over); },
      seconds);
}

std::vector<Event> Simulation::events(std::string_view type) const {
  std::vector<Event> chosen;
  std::ranges::copy_if(events_, std::back_inserter(chosen), [&](const Event& event) { return event.type == type; });
  return chosen;
}

}  // namespace everygrad::testing
