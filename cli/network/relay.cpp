// `serve --mode tasks`: another program, such as Flower, decides what the workers do. It writes tasks to standard input
// and reads events from standard output, as lines of JSON. Tensors are passed in files.
#include <nlohmann/json.hpp>

#include "base/check.h"
#include "commands.h"
#include "platform/terminal.h"

namespace everygrad::cli {
namespace {

class Relay {
 public:
  explicit Relay(distributed::Coordinator& coordinator) : coordinator_(coordinator) {}

  /// Submits each complete line that standard input has now, without blocking.
  void read() {
    while (is_open_) {
      const std::optional<std::string> input = platform::poll_stdin();
      if (input && input->empty()) break;
      is_open_ = input.has_value();
      // The last line may lack its newline.
      unread_ += input.value_or("\n");
      for (size_t end = unread_.find('\n'); end != unread_.npos; end = unread_.find('\n')) {
        const bool is_blank = unread_.find_first_not_of(" \t\r") >= end;
        if (!is_blank) submit(unread_.substr(0, end));
        unread_.erase(0, end + 1);
      }
    }
    if (!is_open_) coordinator_.finish();
  }

  void report(const distributed::Event& event) {
    Json json = to_json(event);
    const auto request = requests_.extract(event.task);
    if (request) json["id"] = request.mapped().id;
    if (event.type == "result" || event.type == "message") {
      json.update({{"numbers", event.payload.numbers}, {"text", event.payload.text}});
    }
    try {
      if (event.type == "result" && !request.mapped().out.empty())
        io::save_file(event.payload.tensors, request.mapped().out);
    } catch (const Error& error) {
      json.update({{"type", "failed"}, {"reason", error.what()}});
    }
    print(json, "");
  }

 private:
  /// A submitted task: the other program's id for it, and the file for the result's tensors.
  struct Request {
    Json id;
    std::string out;
  };

  void withdraw(const Json& id) {
    std::erase_if(requests_, [&](const auto& entry) {
      if (entry.second.id == id) coordinator_.withdraw(entry.first);
      return entry.second.id == id;
    });
    print({{"type", "withdrawn"}, {"id", id}}, "");
  }

  void submit(const std::string& line) {
    Request request;
    try {
      const Json json = Json::parse(line);
      if (json.contains("withdraw")) return withdraw(json["withdraw"]);
      request = {json.value("id", Json()), json.value("out", "")};
      distributed::Payload payload{{}, json.value("numbers", Numbers()), json.value("text", io::Metadata())};
      if (json.contains("tensors")) payload.tensors = io::load_file(json["tensors"].get<std::string>()).tensors;
      distributed::TaskOptions options{.send_weights = json.value("send_weights", false)};
      if (json.contains("worker")) options.worker = json["worker"].get<int64_t>();
      requests_[coordinator_.submit(json.at("name").get<std::string>(), payload, options)] = request;
    } catch (const std::exception& error) {
      print({{"type", "failed"}, {"id", request.id}, {"reason", error.what()}}, "");
    }
  }

  distributed::Coordinator& coordinator_;
  /// Keyed by the coordinator's task number.
  std::map<int64_t, Request> requests_;
  std::string unread_;
  bool is_open_ = true;
};

}  // namespace

void relay(distributed::Coordinator& coordinator, distributed::Server& server) {
  Relay lines(coordinator);
  while (!coordinator.done()) {
    lines.read();
    for (const distributed::Event& event : server.advance()) lines.report(event);
  }
}

}  // namespace everygrad::cli
