// Custom tasks and messages: workers throw darts at a square, and the coordinator estimates pi.
//   monte_carlo_pi [PORT]   runs the coordinator, and prints its link
//   monte_carlo_pi LINK     runs a worker; monte_carlo_pi.mjs can join the same link
#include <everygrad/distributed/network.h>
#include <everygrad/everygrad.h>

#include <iostream>

namespace eg = everygrad;
using eg::distributed::Event;
using eg::distributed::Payload;

constexpr int kTasks = 40;
constexpr double kDarts = 250'000;

eg::Future<Payload> throw_darts(const std::string& /*name*/, const Payload& task) {
  eg::manual_seed(static_cast<uint64_t>(task.numbers.at("seed")));
  const eg::Tensor darts = eg::rand({static_cast<int64_t>(task.numbers.at("darts")), 2});
  co_return Payload{.tensors = {{"hits", darts.square().sum(1).lt(1).sum()}}};
}

void work(const std::string& link) {
  eg::distributed::Client client(link, {.name = "C++", .on_task = throw_darts});
  client.run([](const Event& event) {
    if (event.type == "message") std::cout << event.name << " is about " << event.payload.numbers.at("value") << '\n';
  });
}

void coordinate(int64_t port) {
  eg::distributed::Coordinator coordinator({.mode = "tasks"});
  for (int seed = 0; seed < kTasks; ++seed)
    coordinator.submit("darts", {.numbers = {{"seed", seed}, {"darts", kDarts}}});
  eg::distributed::Server server(coordinator, {.port = port});
  std::cout << server.url() << '\n' << std::flush;

  double hits = 0;
  int results = 0;
  server.run([&](const Event& event) {
    if (event.type == "failed") throw std::runtime_error(event.reason);
    if (event.type != "result") return;
    hits += event.payload.tensors.at("hits").item<double>();
    if (++results < kTasks) return;
    const double pi = 4 * hits / (kTasks * kDarts);
    std::cout << "pi is about " << pi << '\n';
    coordinator.send("pi", {.numbers = {{"value", pi}}});
    coordinator.finish();
  });
}

int main(int argc, char** argv) try {
  const std::string argument = argc > 1 ? argv[1] : "8790";
  argument.find("://") != std::string::npos ? work(argument) : coordinate(std::stoi(argument));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
