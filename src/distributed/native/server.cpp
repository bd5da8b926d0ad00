// Serves a Coordinator over WebSockets. Apart from the connection limits, this is all that a custom server must do.
#include <algorithm>

#include "base/check.h"
#include "base/clock.h"
#include "distributed/native/certificate.h"
#include "distributed/native/http_routes.h"
#include "platform/environment.h"
#include "platform/network.h"

namespace everygrad::distributed {
namespace {

/// Whether the server makes its own certificate. Throws if traffic would cross a network in the clear, unasked.
bool needs_own_certificate(const ServerOptions& options) {
  check(options.certificate.empty() == options.key.empty(), "a certificate and a key go together");
  check(!options.plain_http || (!options.tls && options.key.empty()), "plain http goes with no TLS and no certificate");
  const bool is_needed = options.key.empty() && !options.plain_http && (options.tls || !is_loopback(options.host));
  if (options.public_url.empty()) return is_needed;
  const Url url(options.public_url);
  check(
      url.is_secure || options.plain_http || (is_loopback(url.host) && !is_needed),
      "the public URL is not https, so the token and the updates would travel in the clear; --plain-http allows that");
  return is_needed;
}

std::string certificate_folder(const ServerOptions& options) {
  if (!options.certificate_folder.empty()) return options.certificate_folder;
  const std::string cache = platform::user_cache();
  check(!cache.empty(), "there is no home folder to keep a certificate in; set XDG_CACHE_HOME, or give a certificate");
  return cache + "/certificates";
}

}  // namespace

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
  std::string folder_url, fingerprint;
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
  check(!coordinator.accepts("") || (is_loopback(options.host) && options.public_url.empty()),
        "a server that others can reach needs a token");
  const bool is_wildcard = options.host == "0.0.0.0" || options.host == "::";
  std::string host = is_wildcard ? platform::local_network_address() : options.host;
  if (host.find(':') != std::string::npos) host = "[" + host + "]";
  ServerOptions served = options;
  OwnCertificate own;
  if (needs_own_certificate(options)) {
    const Url reached(options.public_url.empty() ? "https://" + host : options.public_url);
    own = own_certificate(certificate_folder(options), reached.host);
    served.certificate = own.certificate;
    served.key = own.key;
  }

  state_ = std::make_unique<State>(coordinator, served);
  State& state = *state_;
  const int64_t port =
      state.sockets.listen({options.host == "localhost" ? "127.0.0.1" : options.host, options.port, served.certificate,
                            served.key, [&state](const std::string& address) { return state.admits(address); },
                            [&state](const Request& request) { return state.routes.answer(request); },
                            [&state](Wake wake) { return state.open(std::move(wake)); }});
  const Url url(!options.public_url.empty() ? options.public_url
                                            : concat(served.key.empty() ? "http://" : "https://", host, ":", port));
  state.folder_url = url.origin() + url.folder;
  state.fingerprint = own.fingerprint;
  state.routes.url = state.folder_url + (own.fingerprint.empty() ? "" : "?fingerprint=" + own.fingerprint);
}

Server::~Server() {
  for (const auto& [number, wake] : state_->wakes) state_->coordinator.disconnect(number);
}

std::string Server::url() const { return state_->routes.url; }
std::string Server::dashboard_url() const { return state_->folder_url + "dashboard"; }
std::string Server::fingerprint() const { return state_->fingerprint; }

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
