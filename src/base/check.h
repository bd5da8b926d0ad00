// Error reporting. A message starts with the name of the public op that the user called, not the helper that failed.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

#include "everygrad/dtype.h"
#include "everygrad/error.h"
#include "everygrad/shape.h"

namespace everygrad {

/// The name of the running public op, or null, and whether its gradient is what is running.
struct Caller {
  const char* name;
  bool backward;
};

/// A scope guard that every public op creates. Ops nested inside it are reported under the outermost op's name.
class Call {
 public:
  /// `name` must be a string literal.
  explicit Call(const char* name, bool backward = false) noexcept;
  ~Call();
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  /// Returns the outermost call's name, or null outside any call.
  static const char* current() { return current_.name; }
  static Caller caller() { return current_; }

 private:
  static inline Caller current_{};
  bool outermost_;
};

/// A reference to one part of a message. Formatting is deferred until the message is needed.
class Piece {
 public:
  Piece(const char* text) : kind_(Kind::c_string), data_(text) {}
  Piece(const std::string& text) : kind_(Kind::string), data_(&text) {}
  Piece(const std::string_view& text) : kind_(Kind::view), data_(&text) {}
  Piece(const IntList& list) : kind_(Kind::list), data_(&list) {}
  Piece(DType dtype) : kind_(Kind::dtype), integer_(static_cast<int64_t>(dtype)) {}
  Piece(double real) : kind_(Kind::real), real_(real) {}
  template <std::integral T>
  Piece(T integer) : kind_(Kind::integer), integer_(static_cast<int64_t>(integer)) {}

  void append_to(std::string& message) const;

 private:
  enum class Kind : uint8_t { c_string, string, view, list, dtype, real, integer };
  Kind kind_;
  union {
    const void* data_;
    int64_t integer_;
    double real_;
  };
};

std::string join_pieces(std::initializer_list<Piece> pieces);
[[noreturn]] void throw_error(ErrorKind kind, std::initializer_list<Piece> pieces);

/// Concatenates text, numbers, shapes and dtypes into a string.
template <class... Parts>
std::string concat(const Parts&... parts) {
  return join_pieces({Piece(parts)...});
}

/// Throws an Error of `kind`, prefixed with the current call's name.
template <class... Parts>
[[noreturn]] void fail(ErrorKind kind, const Parts&... parts) {
  throw_error(kind, {Piece(parts)...});
}

/// Throws an invalid_argument Error if `condition` is false.
template <class... Parts>
void check(bool condition, const Parts&... parts) {
  if (!condition) [[unlikely]] {
    throw_error(ErrorKind::invalid_argument, {Piece(parts)...});
  }
}

/// Formats a byte count, such as "1.5 GiB".
std::string format_bytes(uint64_t bytes);

}  // namespace everygrad
