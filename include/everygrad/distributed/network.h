// WebSockets for a coordinator and for a worker. They are the optional CMake target everygrad::network, which needs
// Boost.Beast and OpenSSL. Neither starts a thread: all happens inside `advance`.
#pragma once

#include "everygrad/distributed.h"

namespace everygrad::distributed {

struct ServerOptions {
  /// The address to listen on. Any but loopback needs a coordinator with a token.
  std::string host = "127.0.0.1";
  /// 0 is any that is free.
  int64_t port = 8790;
  /// PEM files. With them, it speaks https and wss alone.
  std::string certificate = {};
  std::string key = {};
  /// Where others reach it, such as through a proxy. It needs a token too.
  std::string public_url = {};
  /// The sites whose pages may connect, beside its own, such as "https://example.com".
  std::vector<std::string> origins = {};
  /// The npm package's dist folder, which has the worker's page and the dashboard. It is served below /everygrad/.
  std::string package = {};
  /// A folder with an index.html, to serve in place of the worker's page.
  std::string page = {};
  int64_t max_connections = 4096;
  /// New ones from one address. Five times as many may come at once.
  double connections_per_second = 50;
};

/// Serves a coordinator, which must outlive it: its socket, the worker's page, and the dashboard.
class Server {
 public:
  /// It listens at once.
  explicit Server(Coordinator& coordinator, const ServerOptions& options = {});
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// That of the worker's page. With "#token=" and the token, it is the link to join by.
  std::string url() const;
  /// Waits for the network, for a twentieth of a second at most, and advances the coordinator.
  std::vector<Event> advance();
  /// Whether the run is done, and its workers have been told.
  bool done() const;
  /// Advances until `done`.
  Summary run(const std::function<void(const Event&)>& on_event = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct ClientOptions {
  /// A PEM file of the certificates to trust, in place of the system's.
  std::string certificate_authority = {};
};

/// A worker with a connection, which it opens again whenever it closes.
class Client {
 public:
  /// `url` is a link to join by, with any token after "#token=".
  explicit Client(const std::string& url, const WorkerOptions& worker = {}, const ClientOptions& options = {});
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  Worker& worker();
  /// Waits for the network if the worker is idle, for a twentieth of a second at most, and advances the worker.
  std::vector<Event> advance();
  /// Advances until the worker is done.
  WorkerSummary run(const std::function<void(const Event&)>& on_event = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace everygrad::distributed
