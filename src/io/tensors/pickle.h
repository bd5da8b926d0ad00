// Reads a Python pickle as data. Where Python would call a function or make an object, this only notes the name and the
// arguments, so nothing in a file ever runs.
#pragma once

#include <deque>

#include "io/tensors/stored.h"

namespace everygrad::io {

struct PickleValue {
  enum class Kind : uint8_t {
    none,
    /// Its `integer` is the value. A bool is 0 or 1.
    integer,
    real,
    text,
    /// A list, a tuple or a set.
    list,
    /// Its items are a key, its value, the next key, and so on.
    dict,
    /// A class or a function, whose dotted name is its text.
    global,
    /// Its text names what would be called, and its items are the arguments.
    call,
    /// A reference to data outside the pickle. Its items describe that.
    reference,
  };

  Kind kind = Kind::none;
  int64_t integer = 0;
  double real = 0;
  std::string text = {};
  /// They belong to the same arena, and may form a cycle.
  std::vector<const PickleValue*> items = {};
};

/// Reads one pickle from the front of `cursor`, into `arena`. An OrderedDict becomes a dict.
const PickleValue& read_pickle(Cursor& cursor, std::deque<PickleValue>& arena);

}  // namespace everygrad::io
