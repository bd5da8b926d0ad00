// What a coordinator makes of exactly these messages, right and wrong.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "distributed/wire/weights.h"
#include "everygrad/everygrad.h"
#include "support/simulation.h"

namespace everygrad::testing {
namespace {

using namespace distributed;
using Node = Simulation::Node;

class Protocol : public ::testing::Test {
 protected:
  /// Federated averaging of one parameter, which starts as zeros.
  void start(CoordinatorOptions options = {}, int64_t size = 4) {
    model_.parameters = {{"weight", zeros(size, {.requires_grad = true})}};
    layout_ = Layout(model_);
    options.mode = "federated";
    options.model = model_;
    net_.start(options);
  }

  /// An update whose steps have added `change` to each weight.
  Body update(float change, double samples, double round) const {
    return filled(layout_, -change, {{"round", round}, {"samples", samples}, {"loss", 1}});
  }

  Node& add(float change, double samples = 1, const FakeWorker::Options& options = {}) {
    Node& node = net_.add(layout_, options);
    node.fake->on_task = [=, this, &node](const Packet& task) {
      node.fake->answer(update(change, samples, task.number("round")));
    };
    return node;
  }

  bool run_to(size_t rounds) {
    return net_.run_until([&] { return net_.events("round").size() >= rounds; });
  }
  float weight() const { return model_.parameters.at("weight")[0].item<float>(); }

  /// Why it is refused.
  std::string refusal(Node& node) {
    net_.run_until([&] { return node.is_gone; }, 30);
    const auto& goodbye = node.fake->goodbye;
    return goodbye && goodbye->first == CloseReason::refused ? goodbye->second : "it was not refused";
  }

  train::Model model_;
  Layout layout_;
  Simulation net_;
};

TEST_F(Protocol, UpdatesAreWeighedByTheirCounts) {
  start({.min_workers = 2});
  add(1, 1);
  add(5, 3);
  ASSERT_TRUE(run_to(1));
  EXPECT_EQ(weight(), 4);
}

TEST_F(Protocol, CountsOfZeroLeaveTheModelAsItIs) {
  start({.min_workers = 2});
  add(1, 0);
  add(5, 0);
  ASSERT_TRUE(run_to(2));
  EXPECT_EQ(weight(), 0);
}

TEST_F(Protocol, StatisticsAreAveragedPastTheOptimizerAndCountersStayWhole) {
  model_.buffers = {{"mean", zeros(4)}, {"count", zeros({}, {.dtype = DType::int32})}};
  const auto make = [](const std::vector<Tensor>& parameters) {
    return std::make_shared<optim::SGD>(parameters, optim::SGDOptions{0.5});
  };
  start({.make_optimizer = make, .min_workers = 2});
  // A buffer's change has the other sign.
  add(-1, 1);
  add(-2, 3);
  ASSERT_TRUE(run_to(1));
  EXPECT_EQ(weight(), -0.875);
  EXPECT_EQ(model_.buffers.at("mean")[0].item<float>(), 1.75);
  EXPECT_EQ(model_.buffers.at("count").dtype(), DType::int32);
  EXPECT_EQ(model_.buffers.at("count").item<int32_t>(), 2);
}

TEST_F(Protocol, ALargeUpdateIsClipped) {
  start({.min_workers = 2, .max_update_norm = 2});
  add(1000);
  add(0.5);
  ASSERT_TRUE(run_to(1));
  EXPECT_FLOAT_EQ(weight(), 0.75);
}

TEST_F(Protocol, WrongUpdatesAreRefusedWhole) {
  start({.min_workers = 12}, 20'000);
  const auto answering = [&](const Body& body, uint64_t other_task = 0) -> Node& {
    Node& node = net_.add(layout_);
    node.fake->on_task = [=, &node](const Packet& /*task*/) {
      node.fake->task += other_task;
      node.fake->answer(body);
    };
    return node;
  };
  const auto of = [](const char* name, const Shape& shape) {
    Layout other;
    other.tensors = {{name, DType::float32, shape}};
    return filled(other, 1, {{"round", 0}, {"samples", 1}, {"loss", 1}});
  };
  // Its last value, which is in its second chunk, is not a number.
  io::Bytes spoilt = *update(7, 1, 0);
  floats(spoilt).back() = NAN;
  io::Bytes cut = *update(7, 1, 0);
  cut.resize(cut.size() - 4);
  const std::pair<Node&, const char*> cases[] = {
      {answering(std::make_shared<io::Bytes>(spoilt)), "not finite"},
      {answering(update(INFINITY, 1, 0)), "not finite"},
      {answering(update(3e38F, 1, 0)), "not finite"},
      {answering(update(7, -1, 0)), "not a count"},
      {answering(update(7, 11, 0)), "of 11 samples, and it had 10"},
      {answering(update(7, 1, 1)), "of round 1, and not of 0"},
      {answering(update(7, 1, 0), 1), "not its own"},
      {answering(of("weight", {2, 10'000})), "does not fit the model's [20000]"},
      {answering(of("bias", 1)), "not in the model"},
      {answering(of("weight", 30'000)), "the limit is"},
      {answering(std::make_shared<io::Bytes>(cut)), "cut short"},
  };
  add(2);
  for (const auto& [node, part] : cases) EXPECT_NE(refusal(node).find(part), std::string::npos) << refusal(node);
  EXPECT_EQ(net_.events("round")[0].metrics.at("updates"), 1);
  EXPECT_EQ(weight(), 2 * net_.events("round").size());
}

TEST_F(Protocol, OneThatSendsAndLeavesAndReturnsCountsOnce) {
  start({.quorum = 2});
  Node& first = add(1, 1, {.identity = 77});
  ASSERT_TRUE(net_.run_until([&] {
    const std::vector<WorkerInfo> workers = net_.coordinator().summary().workers;
    return !workers.empty() && workers[0].updates == 1;
  }));
  net_.kill(first);
  Node& again = add(1, 1, {.identity = 77});
  EXPECT_FALSE(net_.run_until([&] { return again.fake->task != 0; }, 100));
  EXPECT_EQ(net_.coordinator().summary().round, 0);
  add(5);
  ASSERT_TRUE(run_to(1));
  EXPECT_EQ(weight(), 3);
}

TEST_F(Protocol, OneThatIsLateMissesThatRoundAlone) {
  start({.rounds = 100, .min_workers = 2, .deadline = 1});
  add(1).latency = 0.1;
  Node& late = add(3);
  ASSERT_TRUE(net_.run_until([&] { return net_.events("joined").size() == 2; }));
  late.busy_until = net_.now + 1.05;
  ASSERT_TRUE(run_to(1));
  EXPECT_NEAR(net_.events("round")[0].metrics.at("seconds"), 1, 0.02);
  EXPECT_EQ(weight(), 1);
  ASSERT_TRUE(run_to(2));
  EXPECT_EQ(weight(), 1 + 2);
}

TEST_F(Protocol, OneThatJoinsAtRoundFiveGetsItsWeights) {
  start({.encoding = "int8", .quorum = 1});
  add(1).latency = 0.2;
  ASSERT_TRUE(run_to(4));
  Node& joiner = net_.add(layout_);
  double round = 0;
  joiner.fake->on_task = [&](const Packet& task) { round = task.number("round"); };
  ASSERT_TRUE(net_.run_until([&] { return round != 0; }));
  EXPECT_EQ(round, 5);
  EXPECT_NEAR(joiner.fake->weights->arrays[0].to_tensor(default_device())[0].item<float>(), 5, 1e-5);
}

TEST_F(Protocol, AWrongTokenOrVersionGetsNothingButTheReason) {
  start({.quorum = 1, .token = "open sesame"});
  for (const char* token : {"", "open", "open sesame ", "open sesamE"}) {
    Node& node = add(1, 1, {.token = token});
    EXPECT_EQ(refusal(node), "the token is wrong or missing");
    EXPECT_EQ(node.fake->heard, std::vector{Type::goodbye});
  }
  Node& newer = add(1, 1, {.token = "open sesame", .version = 2});
  EXPECT_EQ(refusal(newer), "the worker speaks version 2 of the protocol, and the coordinator version 1");
  EXPECT_EQ(newer.fake->heard, std::vector{Type::goodbye});
  add(1, 1, {.token = "open sesame", .name = "two\nlines\x1b[2J\xff" + std::string(100, 'x')});
  ASSERT_TRUE(run_to(1));
  EXPECT_EQ(net_.events("joined")[0].name, "two lines [2J " + std::string(50, 'x'));
}

TEST_F(Protocol, SilenceFloodsAndLargeMessagesEndAConnection) {
  start({.min_workers = 9});
  Coordinator& coordinator = net_.coordinator();
  const int64_t mute = coordinator.connect();
  Node &flooding = add(1), &large = add(1), &frozen = add(1);
  ASSERT_TRUE(net_.run_until([&] { return net_.events("joined").size() == 3; }));
  frozen.busy_until = INFINITY;
  for (int i = 0; i < 600; ++i) flooding.fake->outbox.send(message(Type::pong));
  large.fake->outbox.send(io::Bytes(kLargestMessage + 1, static_cast<std::byte>(Type::pong)));
  EXPECT_EQ(refusal(flooding), "it sends more than 100 messages a second");
  EXPECT_EQ(refusal(large), "a message has more than 65537 bytes");
  ASSERT_TRUE(net_.run_until([&] { return net_.events("left").size() == 3; }, 11));
  EXPECT_EQ(net_.events("left")[2].reason, "it fell silent");
  EXPECT_EQ(coordinator.next_message(mute)->front(), static_cast<std::byte>(Type::goodbye));
  EXPECT_FALSE(coordinator.is_open(mute));
}

TEST_F(Protocol, UploadsTakeTurnsAndOneThatStallsLosesItsPlace) {
  start({.min_workers = 6, .max_uploads = 2}, 50'000);
  std::vector<Node*> stalling;
  for (int i = 0; i < 6; ++i) {
    Node& node = *stalling.emplace_back(&net_.add(layout_));
    node.fake->on_task = [&node](const Packet& /*task*/) {
      node.fake->outbox.send(message(Type::begin, {static_cast<uint64_t>(Kind::result), node.fake->task, 200'000}));
    };
  }
  const auto credited = [&] {
    return std::ranges::count_if(
        stalling, [](const Node* node) { return std::ranges::count(node->fake->heard, Type::credit) > 0; });
  };
  net_.run_until([] { return false; }, 5);
  EXPECT_EQ(credited(), 2);
  stalling[5]->fake->outbox.send(io::Bytes(kLargestMessage, static_cast<std::byte>(Type::chunk)));
  EXPECT_EQ(refusal(*stalling[5]), "it sent more than it was allowed to");
  net_.run_until([] { return false; }, 6);
  EXPECT_EQ(credited(), 4);
  EXPECT_EQ(net_.events("left").back().reason, "its upload stalled");
}

TEST_F(Protocol, DamagedMessagesEndOnlyTheirConnection) {
  Generator random;
  start({.rounds = 1'000'000, .quorum = 1, .deadline = 0.1});
  add(0);
  Coordinator& coordinator = net_.coordinator();
  for (uint64_t identity = 100; identity < 500; ++identity) {
    FakeWorker fake(layout_, {identity});
    fake.on_task = [&](const Packet& task) { fake.answer(update(0, 1, task.number("round"))); };
    const int64_t connection = coordinator.connect();
    uint64_t intact = random.next() % 5;
    net_.run_until(
        [&] {
          while (const auto bytes = coordinator.next_message(connection)) fake.receive(*bytes);
          while (auto bytes = fake.outbox.next()) {
            const size_t place = random.next() % bytes->size();
            if (intact == 0 && random.next() % 4 == 0) bytes->resize(place);
            if (intact-- == 0 && place < bytes->size())
              (*bytes)[place] ^= static_cast<std::byte>(1 + random.next() % 255);
            coordinator.receive(connection, *bytes);
          }
          return false;
        },
        0.08);
    coordinator.disconnect(connection);
  }
  EXPECT_GT(net_.events("refused").size(), 200);
  EXPECT_TRUE(run_to(net_.events("round").size() + 1));
  EXPECT_TRUE(std::isfinite(weight()));
}

TEST(Encodings, LoseLittleAndFeedBackWhatTheyLose) {
  const std::vector<float> values = (randn(1300) * arange(1300)).to_vector<float>();
  for (const Encoding encoding : {Encoding::bfloat16, Encoding::int8}) {
    std::vector<float> lost = values, decoded(values.size());
    io::Bytes encoded(encoded_size(encoding, values.size()));
    encode(encoding, lost, encoded);
    add_decoded(encoding, encoded, 1, decoded);
    EXPECT_EQ(encoded.size(), encoding == Encoding::int8 ? 1312 : 2600);
    for (size_t i = 0; i < values.size(); ++i) {
      ASSERT_NEAR(decoded[i] + lost[i], values[i], 1e-3);
      ASSERT_LE(std::abs(lost[i]), encoding == Encoding::int8 ? 6500.0 / 254 : std::abs(values[i]) / 256);
    }
    for (const float odd : {NAN, INFINITY, 0.0F, 1e-42F}) {
      std::vector<float> some(values.size(), odd);
      encode(encoding, some, encoded);
      EXPECT_EQ(std::isfinite(squared_norm(encoding, encoded, some.size())), std::isfinite(odd));
    }
  }
}

TEST(Encodings, LetNoErrorAddUpInAWorkersWeights) {
  train::Model model;
  model.parameters = {{"weight", randn(2000, {.requires_grad = true})}};
  const Layout layout(model);
  Publisher publisher;
  Replica follower, joiner;
  const NoGradGuard no_grad;
  const Tensor weight = model.parameters.at("weight");
  // Each change is too small to be seen beside the first of its block.
  const Tensor change = where(arange(2000).fmod(512).eq(0), 1.0, 1e-3);
  for (int64_t version = 0; version < 200; ++version) {
    weight.add_(change);
    publisher.publish(layout, model.parameters, Encoding::int8);
    follower.apply(layout, Packet(publisher.since(layout, version)));
  }
  joiner.apply(layout, Packet(publisher.since(layout, 0)));
  EXPECT_EQ(follower[0], joiner[0]);
  EXPECT_LT((from_bytes(follower[0], DType::float32, 2000) - weight).abs().amax().item<float>(), 1.0 / 250);
}

}  // namespace
}  // namespace everygrad::testing
