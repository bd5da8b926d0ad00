// Serves a Coordinator over WebSockets. Apart from the connection limits, this is all that a custom server must do.
#include <algorithm>

#include "base/check.h"
#include "base/clock.h"
#include "distributed/native/http_routes.h"
#include "platform/network.h"

namespace everygrad::distributed {

struct Server::State {
  State(Coordinator& served, const ServerOptions& given) : coordinator(served), options(given), routes(served, given) {}

  bool admits(const std::string& address) {
    constexpr double kBurstSeconds = 5;
    const double time = now();
    if (sockets.connections() >= options.max_connections) return false;
    if (std::ssize(busy_until) > options.max_connections) {
      std::erase_if(busy_until, [&](const auto& entry) { return entry.second < time; });
    }
    double& until = busy_until[address];
    if (until > time + kBurstSeconds) return false;
    until = std::max(until, time) + 1 / options.connections_per_second;
    return true;
  }

  Endpoint open(Wake wake) {
    const int64_t number = coordinator.connect();
    wakes[number] = std::move(wake);
    return {[this, number](std::span<const std::byte> message) { coordinator.receive(number, message); },
            [this, number] { return coordinator.next_message(number); },
            [this, number] { return coordinator.is_open(number); },
            [this, number](const std::string& /*reason*/) {
              wakes.erase(number);
              coordinator.disconnect(number);
            }};
  }

  void wake_pending() {
    for (const int64_t number : coordinator.take_pending()) {
      if (const auto found = wakes.find(number); found != wakes.end()) found->second();
    }
  }

  Coordinator& coordinator;
  ServerOptions options;
  HttpRoutes routes;
  std::map<int64_t, Wake> wakes;
  /// The rate limit, as a leaky bucket for each address. A connection adds 1 / connections_per_second to the address's
  /// time. The address is refused while that time is more than a few seconds ahead.
  std::map<std::string, double> busy_until;
  Sockets sockets;
};

Server::Server(Coordinator& coordinator, const ServerOptions& options) {
  check(options.port >= 0 && options.port <= UINT16_MAX, "the port must be from 0 to 65535, not ", options.port);
  check(options.max_connections > 0 && options.connections_per_second > 0,
        "the limits on connections must be positive");
  check(options.certificate.empty() == options.key.empty(), "a certificate and a key go together");
  check(!coordinator.accepts("") || (is_loopback(options.host) && options.public_url.empty()),
        "a server that others can reach needs a token");
  state_ = std::make_unique<State>(coordinator, options);
  State& state = *state_;
  const int64_t port =
      state.sockets.listen({options.host == "localhost" ? "127.0.0.1" : options.host, options.port, options.certificate,
                            options.key, [&state](const std::string& address) { return state.admits(address); },
                            [&state](const Request& request) { return state.routes.answer(request); },
                            [&state](Wake wake) { return state.open(std::move(wake)); }});
  const bool is_wildcard = options.host == "0.0.0.0" || options.host == "::";
  std::string host = is_wildcard ? platform::local_network_address() : options.host;
  if (host.find(':') != std::string::npos) host = "[" + host + "]";
  const Url url(!options.public_url.empty() ? options.public_url
                                            : concat(options.key.empty() ? "http://" : "https://", host, ":", port));
  state.routes.url = url.origin() + url.folder;
}

Server::~Server() {
  for (const auto& [number, wake] : state_->wakes) state_->coordinator.disconnect(number);
}

std::string Server::url() const { return state_->routes.url; }

std::vector<Event> Server::advance() {
  State& state = *state_;
  state.wake_pending();
  state.sockets.run(state.coordinator.sleep_seconds());
  std::vector<Event> events = state.coordinator.advance();
  state.wake_pending();
  for (const Event& event : events) state.routes.record(event);
  return events;
}

bool Server::done() const {
  return state_->coordinator.done() && state_->wakes.empty() && !state_->routes.is_watched();
}

Summary Server::run(const std::function<void(const Event&)>& on_event) {
  while (!done()) {
    const std::vector<Event> events = advance();
    if (on_event) std::ranges::for_each(events, std::cref(on_event));
  }
  return state_->coordinator.summary();
}

}  // namespace everygrad::distributed
