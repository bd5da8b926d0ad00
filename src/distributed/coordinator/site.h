// A site is one holder of data. Its worker may lose its connection, or be started again, and must still count once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

namespace everygrad::distributed {

/// What is known of the worker with one identity, over all of its connections.
struct Site {
  /// Whether both have the same name and the same data. They are one site unless both have been running at once.
  bool resembles(const Site& other) const {
    return fingerprint != 0 && fingerprint == other.fingerprint && name == other.name;
  }

  /// Whether this is the same worker as `other`, or one of the two may be the other, started again. A connection that
  /// is still open proves nothing, since its machine may have lost power: the earlier worker must have spoken since.
  bool may_be(const Site& other) const {
    const bool have_overlapped =
        std::max(first_connection, other.first_connection) <= std::min(heard_until, other.heard_until);
    return this == &other || (resembles(other) && !have_overlapped);
  }

  /// The number of its first connection, and that of the run's newest connection when it last spoke.
  int64_t first_connection = 0, heard_until = 0;
  std::string name = {};
  /// Of its data; or 0 if it gave none.
  int64_t fingerprint = 0;
};

}  // namespace everygrad::distributed
