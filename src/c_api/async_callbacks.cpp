// The part of host.h for asynchronous callbacks, and for the data sets that are built from them.
#include "base/check.h"
#include "c_api/host.h"
#include "c_api/types.h"

namespace everygrad::host {
namespace {

using c_api::Pending;

void settle(const eg_value& pending, const eg_value* answer, std::string_view failure) {
  check(c_api::Type<Pending>::accepts(pending), "that is no pending answer");
  for (const auto& waiter : std::exchange(c_api::Type<Pending>::read(pending).waiters, {})) waiter(answer, failure);
}

class HostDataset : public data::Dataset {
 public:
  HostDataset(int64_t size, GetSample get, GetBatch get_batch)
      : size_(size), get_(std::move(get)), get_batch_(std::move(get_batch)) {}

  int64_t size() const override { return size_; }
  Future<data::Batch> get(int64_t index) override { return get_(index); }
  Future<data::Batch> get_batch(const std::vector<int64_t>& indices) override {
    return get_batch_ ? get_batch_(indices) : Dataset::get_batch(indices);
  }

 private:
  int64_t size_;
  GetSample get_;
  GetBatch get_batch_;
};

class HostStream : public data::IterableDataset {
 public:
  HostStream(std::function<void(int64_t)> restart, NextSample next)
      : restart_(std::move(restart)), next_(std::move(next)) {}

  void restart(int64_t epoch) override { restart_(epoch); }
  Future<data::Batch> next() override { return next_(); }

 private:
  std::function<void(int64_t)> restart_;
  NextSample next_;
};

}  // namespace

eg_value pending() { return c_api::to_value(std::make_shared<Pending>()); }
void resolve(const eg_value& pending, const eg_value& answer) { settle(pending, &answer, ""); }
void reject(const eg_value& pending, std::string_view message) { settle(pending, nullptr, message); }

std::shared_ptr<data::Dataset> dataset(int64_t size, const GetSample& get, const GetBatch& get_batch) {
  check(size >= 0 && size <= INT32_MAX, "a data set cannot have a length of ", size);
  return std::make_shared<HostDataset>(size, get, get_batch);
}

std::shared_ptr<data::IterableDataset> stream(const std::function<void(int64_t)>& restart, const NextSample& next) {
  return std::make_shared<HostStream>(restart, next);
}

}  // namespace everygrad::host
