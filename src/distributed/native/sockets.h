// HTTP and WebSockets on one thread, with or without TLS. Only sockets.cpp sees Boost, which is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "distributed/native/url.h"
#include "everygrad/io/files.h"

namespace everygrad::distributed {

struct Request {
  std::string method, target, host, origin, authorization;
  bool wants_socket = false;
};

struct Response {
  int status;
  std::vector<std::pair<std::string, std::string>> headers;
  std::shared_ptr<const io::Bytes> body;
};

/// The callbacks of an open WebSocket. `next_message` is called only after the previous message has been written.
struct Endpoint {
  std::function<void(std::span<const std::byte>)> receive;
  std::function<std::optional<io::Bytes>()> next_message;
  std::function<bool()> is_open;
  std::function<void(const std::string& reason)> on_close;
};

/// Tells a socket to check again for messages to send, and whether to close. Does nothing once the socket is destroyed.
using Wake = std::function<void()>;
using OnSocket = std::function<Endpoint(Wake)>;

struct Listening {
  std::string host;
  int64_t port;
  std::string certificate, key;
  /// Returns whether to accept a connection from this address.
  std::function<bool(const std::string&)> admits;
  /// Returns the response. If it returns nothing, the request is upgraded to a WebSocket.
  std::function<std::optional<Response>(const Request&)> answer;
  OnSocket on_socket;
};

class Sockets {
 public:
  Sockets();
  Sockets(const Sockets&) = delete;
  Sockets& operator=(const Sockets&) = delete;
  ~Sockets();

  /// Starts listening, and returns the port.
  int64_t listen(const Listening& listening);
  /// Makes later connections trust the certificates in this file, or the system's if the path is empty.
  void trust(const std::string& certificate_authority);
  /// Opens the WebSocket at the path `target`. On failure, `is_final` is true if retrying cannot help.
  void connect(const Url& url, const std::string& target, const OnSocket& on_socket,
               const std::function<void(const std::string& reason, bool is_final)>& on_failure);
  /// Waits up to `seconds` for an event, and then handles ready events for at most a few milliseconds.
  void run(double seconds);
  int64_t connections() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace everygrad::distributed
