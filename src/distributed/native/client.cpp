// Connects a Worker to its coordinator over a WebSocket, and reconnects when the connection is lost.
#include <algorithm>

#include "base/check.h"
#include "base/clock.h"
#include "distributed/native/sockets.h"
#include "everygrad/distributed/network.h"

namespace everygrad::distributed {
namespace {

constexpr double kLongestSleep = 0.05;

WorkerOptions with_token(WorkerOptions options, const Url& url) {
  if (options.token.empty()) options.token = url.token;
  return options;
}

}  // namespace

struct Client::State {
  State(const std::string& link, const WorkerOptions& options) : url(link), worker(with_token(options, url)) {}

  void connect() {
    const auto on_close = [this](const std::string& reason) {
      wake = nullptr;
      connect_at = now() + worker.disconnect(reason);
    };
    const auto on_socket = [this, on_close](Wake given) -> Endpoint {
      wake = std::move(given);
      worker.connect();
      return {[this](std::span<const std::byte> message) { worker.receive(message); },
              [this] { return worker.next_message(); }, [this] { return worker.is_open(); }, on_close};
    };
    connect_at.reset();
    sockets.connect(url, url.folder + "socket", on_socket, [this, on_close](const std::string& reason, bool is_final) {
      const std::string failure = concat("cannot connect to ", url.origin(), url.folder, ": ", reason);
      if (is_final) refusal = failure;
      on_close(failure);
    });
  }

  Url url;
  Worker worker;
  /// The time of the next attempt to connect. Empty while connected or connecting.
  std::optional<double> connect_at = 0;
  Wake wake;
  std::string refusal;
  Sockets sockets;
};

Client::Client(const std::string& url, const WorkerOptions& worker, const ClientOptions& options)
    : state_(std::make_unique<State>(url, worker)) {
  if (state_->url.is_secure) state_->sockets.trust(options.certificate_authority);
}

Client::~Client() = default;

Worker& Client::worker() { return state_->worker; }

std::vector<Event> Client::advance() {
  State& state = *state_;
  if (state.connect_at && now() >= *state.connect_at && !state.worker.has_work() && !state.worker.done())
    state.connect();
  if (state.wake) state.wake();
  state.sockets.run(state.worker.has_work() ? 0 : kLongestSleep);
  if (!state.refusal.empty()) fail(ErrorKind::io, state.refusal);
  if (!state.worker.has_work()) return {};
  std::vector<Event> events = state.worker.advance().get();
  if (state.wake) state.wake();
  return events;
}

WorkerSummary Client::run(const std::function<void(const Event&)>& on_event) {
  while (!worker().done()) {
    const std::vector<Event> events = advance();
    if (on_event) std::ranges::for_each(events, std::cref(on_event));
  }
  for (const double end = now() + 1; state_->wake && now() < end;) advance();
  return worker().summary();
}

}  // namespace everygrad::distributed
