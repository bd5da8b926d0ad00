// A site is one holder of data in federated training, such as one hospital. A round must count each site once, even if
// its worker reconnects or is restarted.
//
// A worker draws a random identity when it starts, and keeps it across connections. A restarted worker has a new
// identity, so it is recognized by its name and its data.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

namespace everygrad::distributed {

/// What the coordinator knows about one worker identity, across all of its connections.
struct Site {
  /// True if both workers have the same name and the same data.
  bool resembles(const Site& other) const {
    return fingerprint != 0 && fingerprint == other.fingerprint && name == other.name;
  }

  /// True if this is `other`, or if one of the two may be a restart of the other. Two workers that ran at the same time
  /// are different sites. An open connection does not prove that, since its machine may have lost power: the earlier
  /// worker must have sent a message after the later one connected.
  bool may_be_same_as(const Site& other) const {
    const bool have_overlapped = std::max(first_connection, other.first_connection) <=
                                 std::min(last_seen_connection, other.last_seen_connection);
    return this == &other || (resembles(other) && !have_overlapped);
  }

  /// Connection numbers only grow, so they serve as timestamps. These are the worker's first connection, and the run's
  /// newest connection at the time of the worker's latest message.
  int64_t first_connection = 0, last_seen_connection = 0;
  std::string name = {};
  /// The fingerprint of the worker's data (see train/sketch.h), or 0 if it sent none.
  int64_t fingerprint = 0;
};

}  // namespace everygrad::distributed
