// `serve --mode tasks`: another program, such as Flower, says what workers do. Tensors pass through files.
#include <nlohmann/json.hpp>

#include "base/check.h"
#include "commands.h"
#include "platform/terminal.h"

namespace everygrad::cli {
namespace {

class Relay {
 public:
  explicit Relay(distributed::Coordinator& coordinator) : coordinator_(coordinator) {}

  /// Takes what standard input has now.
  void read() {
    while (is_open_) {
      const std::optional<std::string> input = platform::poll_stdin();
      if (input && input->empty()) break;
      is_open_ = input.has_value();
      // The last line may lack its newline.
      unread_ += input.value_or("\n");
      for (size_t end = 0; (end = unread_.find('\n')) != unread_.npos; unread_.erase(0, end + 1)) {
        if (unread_.find_first_not_of(" \t\r") < end) submit(unread_.substr(0, end));
      }
    }
    if (!is_open_) coordinator_.finish();
  }

  void tell(const distributed::Event& event) {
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
  std::map<int64_t, Request> requests_;
  std::string unread_;
  bool is_open_ = true;
};

}  // namespace

void relay(distributed::Coordinator& coordinator, distributed::Server& server) {
  Relay lines(coordinator);
  while (!coordinator.done()) {
    lines.read();
    for (const distributed::Event& event : server.advance()) lines.tell(event);
  }
}

}  // namespace everygrad::cli
