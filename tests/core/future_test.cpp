// One Future serves callbacks, coroutines and blocking code.
#include "everygrad/everygrad.h"
#include "support/errors.h"

namespace everygrad::testing {
namespace {

Future<int> twice(Future<int> number) { co_return 2 * co_await number; }

Future<float> first_of(Tensor x) {
  co_await x.device().synchronize();
  co_return (co_await x.read<float>()).at(0);
}

TEST(Future, ACallbackRunsOnceTheValueIsThere) {
  const Promise<int> promise;
  std::vector<int> seen;
  const auto note = [&](Future<int> ready) { seen.push_back(ready.get()); };
  promise.future().then(note);
  EXPECT_TRUE(seen.empty());
  promise.resolve(3);
  twice(promise.future()).then(note);
  EXPECT_EQ(seen, (std::vector{3, 6}));
}

TEST(Future, CoroutinesResumeInAChain) {
  const Promise<int> promise;
  Future<int> result = twice(twice(promise.future()));
  EXPECT_FALSE(result.ready());
  promise.resolve(5);
  ASSERT_TRUE(result.ready());
  EXPECT_EQ(result.get(), 20);
}

TEST(Future, AnErrorPassesThroughCoroutines) {
  const Promise<int> promise;
  Future<int> result = twice(twice(promise.future()));
  promise.reject(std::make_exception_ptr(Error(ErrorKind::io, "the disk is full")));
  EXPECT_TRUE(throws(ErrorKind::io, {"the disk is full"}, [&] { result.get(); }));
}

TEST(Future, EveryWaiterGetsTheValue) {
  const Promise<std::string> promise;
  Future<std::string> shared = promise.future();
  std::vector<std::string> seen;
  const auto wait = [&]() -> Future<> { seen.push_back(co_await shared); };
  const Future<> first = wait(), second = wait();
  shared.then([&](Future<std::string> ready) { seen.push_back(ready.get()); });
  promise.resolve(std::string(40, 'x'));
  EXPECT_TRUE(first.ready() && second.ready());
  seen.push_back(shared.get());
  EXPECT_EQ(seen, std::vector(4, std::string(40, 'x')));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"has been taken"}, [&] { shared.get(); }));
}

TEST(Future, EveryWaiterGetsTheError) {
  const Promise<int> promise;
  Future<int> first = twice(promise.future()), second = twice(promise.future());
  promise.reject(std::make_exception_ptr(Error(ErrorKind::io, "lost")));
  EXPECT_TRUE(throws(ErrorKind::io, {"lost"}, [&] { first.get(); }));
  EXPECT_TRUE(throws(ErrorKind::io, {"lost"}, [&] { second.get(); }));
}

TEST(Future, WaitingForWhatCannotComeThrows) { EXPECT_THROW(Promise<>().future().get(), Error); }

TEST(Future, ATensorIsReadInEveryWay) {
  const Tensor x = tensor({1.5F, 2.0F}) * 2;
  EXPECT_EQ(first_of(x).get(), 3);
  std::vector<int32_t> seen;
  x.read<int32_t>([&](Future<std::vector<int32_t>> ready) { seen = ready.get(); });
  synchronize().get();
  EXPECT_EQ(seen, (std::vector{3, 4}));
}

TEST(Future, AReadGivesTheValueThatWasThereWhenItBegan) {
  const Tensor x = ones({2});
  Future<std::vector<float>> pending = x.read<float>();
  x.zero_();
  EXPECT_EQ(pending.get(), (std::vector<float>{1, 1}));
}

TEST(Future, AFailedReadFailsItsFuture) {
  Future<std::vector<float>> pending = ones({2}).index_select(0, tensor({5})).read<float>();
  EXPECT_TRUE(throws(ErrorKind::out_of_range, {"index_select"}, [&] { pending.get(); }));
}

}  // namespace
}  // namespace everygrad::testing
