// What a server answers over HTTP: its files, the run's status, and who may open the socket.
#pragma once

#include <map>

#include "distributed/native/sockets.h"
#include "everygrad/distributed/network.h"

namespace everygrad::distributed {

class HttpRoutes {
 public:
  HttpRoutes(const Coordinator& coordinator, const ServerOptions& options);

  /// None for a WebSocket that may open.
  std::optional<Response> answer(const Request& request);
  /// Keeps what the dashboard shows of an event.
  void note(const Event& event);
  /// Whether a dashboard is open, and has not yet seen the end of the run.
  bool is_watched() const;

  std::string url;

 private:
  struct File {
    const io::Folder* folder;
    std::string path;
    std::shared_ptr<const io::Bytes> bytes = {};
  };
  /// The mean loss of some rounds.
  struct Point {
    int64_t step;
    double loss;
  };

  bool is_from_own_site(const Request& request) const;
  Response file(const std::string& path);
  std::string status() const;

  const Coordinator& coordinator_;
  std::vector<std::string> origins_;
  io::Folder package_, page_;
  /// By the path in a request. Nothing else can be reached.
  std::map<std::string, File> files_;

  double started_at_, watched_at_ = -1e9, samples_ = 0;
  /// A long run's points stand for more rounds each, so that there are never many.
  std::vector<Point> losses_;
  int64_t rounds_in_point_ = 1, rounds_in_last_ = 1;
  std::vector<std::pair<int64_t, Numbers>> evaluations_;
  std::vector<Event> log_;
};

}  // namespace everygrad::distributed
