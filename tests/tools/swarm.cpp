// Many simulated workers of federated averaging, each on a WebSocket of its own. They compute nothing: every update
// moves each weight by -1/1024. With the chance CHURN, a worker that gets a task leaves, at once or half way through
// its upload, and a new one takes its place.
//   everygrad-swarm LINK WORKERS PARAMETERS CHURN
#include <sys/resource.h>

#include <iostream>
#include <list>

#include "base/clock.h"
#include "distributed/native/sockets.h"
#include "everygrad/random.h"
#include "support/fake_worker.h"

namespace everygrad::testing {
namespace {

using namespace distributed;

class Swarm {
 public:
  Swarm(const std::string& link, int64_t parameters, double churn) : url_(link), churn_(churn) {
    layout_.tensors = {{"weight", DType::float32, {parameters}}};
    layout_.parameters = 1;
  }

  /// Gives whether the run finished, and did not stop or take too long.
  bool run(int64_t workers) {
    constexpr double kLongestRun = 900;
    for (const double end = now() + kLongestRun; !is_over_ || sockets_.connections() > 0; sockets_.run(0.05)) {
      if (now() > end) return false;
      // A few at a time, or the system's queue of connections would overflow.
      for (int i = 0; i < 20 && present_ < workers && !is_over_; ++i) connect();
    }
    std::cout << R"({"tasks":)" << tasks_ << R"(,"departures":)" << departures_ << "}\n";
    return has_finished_;
  }

 private:
  struct Member {
    FakeWorker fake;
    /// How many more messages it sends before it leaves.
    int64_t messages_left = INT64_MAX;
  };

  void connect() {
    ++present_;
    const auto on_failure = [this](const std::string& reason, bool /*is_final*/) {
      if (!is_over_) fail(ErrorKind::io, "cannot connect: ", reason);
    };
    sockets_.connect(url_, url_.folder + "socket", [this](const Wake& /*wake*/) { return open(); }, on_failure);
  }

  Endpoint open() {
    const auto member =
        std::make_shared<Member>(Member{{layout_, {random_.next(), url_.token, "swarm", kProtocolVersion, false}}});
    member->fake.on_task = [this, &own = *member](const Packet& task) { take(own, task); };
    return {[member](std::span<const std::byte> bytes) { member->fake.receive(bytes); },
            [member] {
              std::optional<io::Bytes> next = member->messages_left > 0 ? member->fake.outbox.next() : std::nullopt;
              member->messages_left -= next ? 1 : 0;
              return next;
            },
            [member] { return member->messages_left > 0 && !member->fake.goodbye; },
            [this, member](const std::string& /*reason*/) {
              --present_;
              if (!member->fake.goodbye) return;
              const auto& [close_reason, reason] = *member->fake.goodbye;
              if (close_reason == CloseReason::refused) fail(ErrorKind::io, "a worker was refused: ", reason);
              has_finished_ = has_finished_ || close_reason == CloseReason::finished;
              is_over_ = is_over_ || has_finished_ || reason.starts_with("the coordinator has stopped");
            }};
  }

  void take(Member& member, const Packet& task) {
    if (task.name == kWeightsTask) return member.fake.answer(filled(layout_, 0, {{"parameters", 1}}));
    const double round = task.number("round");
    if (std::exchange(round_, round) != round) {
      update_ = filled(layout_, 0x1p-10F, {{"round", round}, {"samples", 1}, {"loss", 1}});
    }
    member.fake.answer(update_);
    ++tasks_;
    const double draw = static_cast<double>(random_.next() >> 11) * 0x1p-53;
    if (draw >= churn_) return;
    ++departures_;
    member.messages_left = draw < churn_ / 2 ? 0 : 1 + static_cast<int64_t>(update_->size() / kChunkSize / 2);
  }

  Url url_;
  double churn_, round_ = -1;
  Layout layout_;
  Generator random_;
  Body update_;
  int64_t present_ = 0, tasks_ = 0, departures_ = 0;
  bool is_over_ = false, has_finished_ = false;
  Sockets sockets_;
};

}  // namespace
}  // namespace everygrad::testing

int main(int argc, char** argv) try {
  everygrad::check(argc == 5, "usage: everygrad-swarm LINK WORKERS PARAMETERS CHURN");
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  return everygrad::testing::Swarm(argv[1], std::stoll(argv[3]), std::stod(argv[4])).run(std::stoll(argv[2])) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
