#include "base/check.h"

#include <array>
#include <cstdio>

#include "base/call_depth.h"

namespace everygrad {
namespace {

int open_calls = 0;

}  // namespace

int call_depth() { return open_calls; }

Call::Call(const char* name, bool backward) noexcept : outermost_(current_.name == nullptr) {
  ++open_calls;
  if (outermost_) current_ = {name, backward};
}

Call::~Call() {
  --open_calls;
  if (outermost_) current_.name = nullptr;
}

void Piece::append_to(std::string& message) const {
  switch (kind_) {
    case Kind::c_string: message += static_cast<const char*>(data_); break;
    case Kind::string: message += *static_cast<const std::string*>(data_); break;
    case Kind::view: message += *static_cast<const std::string_view*>(data_); break;
    case Kind::list: message += to_string(*static_cast<const IntList*>(data_)); break;
    case Kind::dtype: message += to_string(static_cast<DType>(integer_)); break;
    case Kind::integer: message += std::to_string(integer_); break;
    case Kind::real: {
      std::array<char, 32> text{};
      std::snprintf(text.data(), text.size(), "%.10g", real_);
      message += text.data();
      break;
    }
  }
}

std::string join_pieces(std::initializer_list<Piece> pieces) {
  std::string message;
  for (const Piece& piece : pieces) piece.append_to(message);
  return message;
}

void throw_error(ErrorKind kind, std::initializer_list<Piece> pieces) {
  const std::string message = join_pieces(pieces);
  throw Error(kind, Call::current() != nullptr ? concat(Call::current(), ": ", message) : message);
}

std::string format_bytes(uint64_t bytes) {
  constexpr std::array kUnits{"bytes", "KiB", "MiB", "GiB", "TiB"};
  auto amount = static_cast<double>(bytes);
  size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < kUnits.size(); ++unit) amount /= 1024;
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*f %s", unit == 0 ? 0 : 1, amount, kUnits[unit]);
  return text.data();
}

}  // namespace everygrad
