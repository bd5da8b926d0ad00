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

/// What an open WebSocket serves. It asks for a message only once the one before has gone to the system.
struct Endpoint {
  std::function<void(std::span<const std::byte>)> receive;
  std::function<std::optional<io::Bytes>()> next_message;
  std::function<bool()> is_open;
  std::function<void(const std::string& reason)> on_close;
};

/// Makes a socket look again for messages to send, and whether to close. It does nothing once that is gone.
using Wake = std::function<void()>;
using OnSocket = std::function<Endpoint(Wake)>;

struct Listening {
  std::string host;
  int64_t port;
  std::string certificate, key;
  /// Whether to take a connection from that address.
  std::function<bool(const std::string&)> admits;
  /// With no answer, the request becomes a WebSocket.
  std::function<std::optional<Response>(const Request&)> answer;
  OnSocket on_socket;
};

class Sockets {
 public:
  Sockets();
  Sockets(const Sockets&) = delete;
  Sockets& operator=(const Sockets&) = delete;
  ~Sockets();

  /// Gives the port.
  int64_t listen(const Listening& listening);
  /// Makes later connections trust the certificates in that file, or with none the system's.
  void trust(const std::string& certificate_authority);
  /// Opens the WebSocket at `target`. A failure says whether another try would be in vain.
  void connect(const Url& url, const std::string& target, const OnSocket& on_socket,
               const std::function<void(const std::string& reason, bool is_final)>& on_failure);
  /// Waits up to `seconds` for something to happen, and then handles what is ready, for a few milliseconds at most.
  void run(double seconds);
  int64_t connections() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace everygrad::distributed
