// The server's HTTP routes: static files, the run's status and terms, and the check of who may open the WebSocket.
#pragma once

#include <map>

#include "distributed/native/sockets.h"
#include "everygrad/distributed/network.h"

namespace everygrad::distributed {

class HttpRoutes {
 public:
  HttpRoutes(const Coordinator& coordinator, const ServerOptions& options);

  /// Returns the response, or nothing if the request may be upgraded to a WebSocket.
  std::optional<Response> answer(const Request& request);
  /// Stores the parts of an event that the dashboard shows.
  void record(const Event& event);
  /// True if a dashboard is open and has not yet seen the end of the run.
  bool is_watched() const;

  std::string url;

 private:
  struct File {
    const io::Folder* folder;
    std::string path;
    std::shared_ptr<const io::Bytes> bytes = {};
  };

  bool is_from_own_site(const Request& request) const;
  Response file(const std::string& path);
  std::string status() const;
  std::string terms() const;

  const Coordinator& coordinator_;
  std::vector<std::string> origins_;
  io::Folder package_, page_;
  /// Keyed by request path. No other file can be reached.
  std::map<std::string, File> files_;

  double started_at_, watched_at_ = -1e9;
  std::vector<Event> log_;
};

}  // namespace everygrad::distributed
