// Futures for asynchronous work, since a browser cannot block. One type supports callbacks, coroutines and blocking.
#pragma once

#include <coroutine>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace everygrad {

template <class T>
class Promise;

namespace detail {

/// Runs the devices' callbacks until `done` is set. Throws if the platform cannot block.
void block_until(const bool& done);

/// The state shared by the futures and promises of one operation, excluding its value.
struct FutureCore {
  bool done = false;
  /// Whether the value has been moved out.
  bool taken = false;
  /// The number of futures that refer to this state.
  int futures = 0;
  std::exception_ptr error;
  /// Callbacks that have not run yet, in the order in which they were added.
  std::vector<std::function<void()>> waiters;
};

template <class T>
struct FutureState : FutureCore {
  std::optional<std::conditional_t<std::is_void_v<T>, std::monostate, T>> value;
};

/// Marks the operation as done, and calls each waiter.
void finish(std::shared_ptr<FutureCore> core);

/// A future's reference to the shared state. Keeps `FutureCore::futures` up to date.
class FutureHandle {
 public:
  explicit FutureHandle(std::shared_ptr<FutureCore> core) noexcept;
  FutureHandle(const FutureHandle& other) noexcept;
  FutureHandle(FutureHandle&& other) noexcept = default;
  FutureHandle& operator=(FutureHandle other) noexcept;
  ~FutureHandle();

  FutureCore& core() const { return *core_; }
  /// Blocks until the operation is done. Throws if it failed, or if its value has already been moved out.
  void wait() const;
  void when_done(std::function<void()> waiter) const;

 private:
  std::shared_ptr<FutureCore> core_;
};

/// Also checks the element type, because a standard container reports itself copyable even if its elements are not.
template <class T>
concept Copyable = std::is_copy_constructible_v<T> &&
                   (!requires { typename T::value_type; } || std::is_copy_constructible_v<typename T::value_type>);

template <class T>
struct CoroutineResult;

}  // namespace detail

/// A value that arrives later. Every copy of a future and every waiter receives the value: the last one moves it, and
/// the others copy it. A function that returns a Future may use `co_await`, and starts running immediately.
template <class T = void>
class [[nodiscard]] Future {
 public:
  /// Returns true if `get` would return or throw without waiting.
  bool ready() const { return handle_.core().done; }

  /// Waits for the value and returns it, or throws the error. In a browser, throws if the value is not ready.
  T get() {
    handle_.wait();
    if constexpr (!std::is_void_v<T>) {
      auto& state = static_cast<detail::FutureState<T>&>(handle_.core());
      if constexpr (detail::Copyable<T>) {
        if (std::is_trivially_copyable_v<T> || state.futures > 1 || !state.waiters.empty()) return state.value.value();
      }
      state.taken = true;
      return std::move(state.value).value();
    }
  }

  /// Calls `callback` with this future when it is ready, which may be immediately. The callback must not throw.
  void then(std::function<void(Future)> callback) {
    if (ready()) {
      callback(*this);
    } else {
      handle_.when_done([self = *this, callback = std::move(callback)]() mutable { callback(std::move(self)); });
    }
  }

  bool await_ready() const { return ready(); }
  void await_suspend(std::coroutine_handle<> waiter) { handle_.when_done(waiter); }
  T await_resume() { return get(); }

  struct promise_type : detail::CoroutineResult<T> {
    Future get_return_object() { return this->promise.future(); }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void unhandled_exception() { this->promise.reject(std::current_exception()); }
  };

 private:
  friend class Promise<T>;
  explicit Future(std::shared_ptr<detail::FutureCore> state) : handle_(std::move(state)) {}
  detail::FutureHandle handle_;
};

/// The producer side of a `Future`, for wrapping callback-based APIs. Copies share one future.
template <class T = void>
class Promise {
 public:
  Future<T> future() const { return Future<T>(state_); }

  template <class... Value>
  void resolve(Value&&... value) const {
    state_->value.emplace(std::forward<Value>(value)...);
    detail::finish(state_);
  }

  void reject(const std::exception_ptr& error) const {
    state_->error = error;
    detail::finish(state_);
  }

 private:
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
