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
#include <vector>

namespace everygrad {

template <class T>
class Promise;

namespace detail {

/// Runs the devices' callbacks until `done` is set. Throws where the host cannot block.
void block_until(const bool& done);

/// What the futures and promises of one piece of work share, apart from its value.
struct FutureCore {
  bool done = false;
  /// Whether the value has been moved out.
  bool taken = false;
  /// How many futures refer to this.
  int futures = 0;
  std::exception_ptr error;
  /// Those that have yet to be called, in the order in which they began to wait.
  std::vector<std::function<void()>> waiters;
};

template <class T>
struct FutureState : FutureCore {
  std::optional<std::conditional_t<std::is_void_v<T>, std::monostate, T>> value;
};

/// Marks the work as done, and calls each waiter.
void finish(std::shared_ptr<FutureCore> core);

/// A future's reference to its state, which counts towards `futures`.
class FutureHandle {
 public:
  explicit FutureHandle(std::shared_ptr<FutureCore> core) noexcept;
  FutureHandle(const FutureHandle& other) noexcept;
  FutureHandle(FutureHandle&& other) noexcept = default;
  FutureHandle& operator=(FutureHandle other) noexcept;
  ~FutureHandle();

  FutureCore& core() const { return *core_; }
  /// Blocks until the work is done. Throws its error, or one that says that its value has been taken.
  void wait() const;
  void when_done(std::function<void()> waiter) const;

 private:
  std::shared_ptr<FutureCore> core_;
};

/// A standard container claims to be copyable even when its elements are not.
template <class T>
concept Copyable = std::is_copy_constructible_v<T> &&
                   (!requires { typename T::value_type; } || std::is_copy_constructible_v<typename T::value_type>);

template <class T>
struct CoroutineResult;

}  // namespace detail

/// A value that arrives later. Each copy of a future, and each waiter, gets the value: the last takes it, and the
/// others copy it. A function that returns one may use `co_await`; it starts at once.
template <class T = void>
class [[nodiscard]] Future {
 public:
  /// Whether `get` would return, or throw, without waiting.
  bool ready() const { return handle_.core().done; }

  /// Waits for the value, or throws the error. In a browser it throws when the value is not ready.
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

  /// Calls `callback` with this future once it is ready, which may be at once. The callback must not throw.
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

/// The sending end of a `Future`, for wrapping a host's callbacks. Copies share one future.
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
