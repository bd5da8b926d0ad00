// A WebSocket server for a coordinator, and a client for a worker. Link the optional CMake target everygrad::network,
// which needs Boost.Beast, OpenSSL and libcurl. Neither class starts a thread: all I/O happens inside `advance`.
#pragma once

#include "everygrad/distributed.h"

namespace everygrad::distributed {

struct ServerOptions {
  /// The address to listen on. Any address except loopback requires the coordinator to have a token.
  std::string host = "127.0.0.1";
  /// 0 picks a free port.
  int64_t port = 8790;
  /// Paths of PEM files. If they are set, the server accepts only https and wss. So it does beyond loopback, where by
  /// default it makes a certificate of its own.
  std::string certificate = {};
  std::string key = {};
  /// The URL at which others reach the server, such as through a proxy. It also requires a token.
  std::string public_url = {};
  /// Other origins whose pages may connect, such as "https://example.com".
  std::vector<std::string> origins = {};
  /// The npm package's dist folder, which holds the worker page and the dashboard. It is served under /everygrad/.
  std::string package = {};
  /// A folder with an index.html to serve instead of the worker page.
  std::string page = {};
  int64_t max_connections = 4096;
  /// The limit on new connections from one address. Bursts of five times this number are allowed.
  double connections_per_second = 50;
  /// Uses a certificate of its own on loopback too.
  bool tls = false;
  /// Allows plain http beyond loopback, as behind a proxy that encrypts.
  bool plain_http = false;
  /// Where its own certificates are kept. Defaults to "certificates" in everygrad's cache.
  std::string certificate_folder = {};
};

/// Serves a coordinator's WebSocket, the worker page and the dashboard. The coordinator must outlive the server.
class Server {
 public:
  /// Starts listening immediately.
  explicit Server(Coordinator& coordinator, const ServerOptions& options = {});
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// Returns the URL of the worker page. Append "#token=" and the token to get the link that workers join with.
  std::string url() const;
  /// Returns the URL of the dashboard, which takes the token in the same way.
  std::string dashboard_url() const;
  /// Returns the SHA-256 of the server's own certificate, in hex, or "" if it uses none. `url` includes it.
  std::string fingerprint() const;
  /// Waits up to 0.05 seconds for network activity, then advances the coordinator.
  std::vector<Event> advance();
  /// Returns true once the run is done and its workers have been told.
  bool done() const;
  /// Calls `advance` until `done`.
  Summary run(const std::function<void(const Event&)>& on_event = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct ClientOptions {
  /// A PEM file of certificates to trust instead of the system's.
  std::string certificate_authority = {};
};

/// A worker with a WebSocket connection. It reconnects whenever the connection closes.
class Client {
 public:
  /// `url` is the run's link, including "#token=" and the token if the run has one. If it has a fingerprint, the
  /// client trusts only that certificate.
  explicit Client(const std::string& url, const WorkerOptions& worker = {}, const ClientOptions& options = {});
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  Worker& worker();
  /// Waits up to 0.05 seconds for network activity if the worker is idle, then advances the worker.
  std::vector<Event> advance();
  /// Calls `advance` until the worker is done.
  WorkerSummary run(const std::function<void(const Event&)>& on_event = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace everygrad::distributed
