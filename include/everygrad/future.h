// The result of work that a browser cannot block on. One type serves callbacks, coroutines and blocking code.
#pragma once

#include <coroutine>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

namespace everygrad {

template <class T>
class Promise;

namespace detail {

/// Runs the devices' callbacks until `done` is set. Throws where the host cannot block.
void block_until(const bool& done);

template <class T>
struct FutureState {
  bool done = false;
  std::optional<std::conditional_t<std::is_void_v<T>, std::monostate, T>> value;
  std::exception_ptr error;
  std::function<void()> continuation;
};

template <class T>
struct CoroutineResult;

}  // namespace detail

/// A value that arrives later, to be taken once. A function that returns one may use `co_await`; it starts at once.
template <class T = void>
class [[nodiscard]] Future {
 public:
  /// Whether `get` would return, or throw, without waiting.
  bool ready() const { return state_->done; }

  /// Waits for the value, or throws the error. In a browser it throws when the value is not ready.
  T get() {
    if (!state_->done) detail::block_until(state_->done);
    if (state_->error) std::rethrow_exception(state_->error);
    if constexpr (!std::is_void_v<T>) return std::move(state_->value).value();
  }

  /// Calls `callback` with this future once it is ready, which may be at once. The callback must not throw.
  void then(std::function<void(Future)> callback) {
    if (ready()) {
      callback(*this);
    } else {
      state_->continuation = [self = *this, callback = std::move(callback)] { callback(self); };
    }
  }

  bool await_ready() const { return ready(); }
  void await_suspend(std::coroutine_handle<> waiter) { state_->continuation = waiter; }
  T await_resume() { return get(); }

  struct promise_type : detail::CoroutineResult<T> {
    Future get_return_object() { return this->promise.future(); }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void unhandled_exception() { this->promise.reject(std::current_exception()); }
  };

 private:
  friend class Promise<T>;
  explicit Future(std::shared_ptr<detail::FutureState<T>> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::FutureState<T>> state_;
};

/// The sending end of a `Future`, for wrapping a host's callbacks. Copies share one future.
template <class T = void>
class Promise {
 public:
  Future<T> future() const { return Future<T>(state_); }

  template <class... Value>
  void resolve(Value&&... value) const {
    state_->value.emplace(std::forward<Value>(value)...);
    finish();
  }

  void reject(const std::exception_ptr& error) const {
    state_->error = error;
    finish();
  }

 private:
  void finish() const {
    state_->done = true;
    if (auto continuation = std::exchange(state_->continuation, nullptr)) continuation();
  }

  std::shared_ptr<detail::FutureState<T>> state_ = std::make_shared<detail::FutureState<T>>();
};

namespace detail {

template <class T>
struct CoroutineResult {
  Promise<T> promise;
  void return_value(T value) { promise.resolve(std::move(value)); }
};

template <>
struct CoroutineResult<void> {
  Promise<> promise;
  void return_void() const { promise.resolve(); }
};

}  // namespace detail

}  // namespace everygrad
