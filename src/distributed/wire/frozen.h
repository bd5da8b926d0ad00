// A job's frozen parameters. They travel at most once to each worker, which knows them by the hash of their packet.
#pragma once

#include "distributed/wire/packet.h"
#include "everygrad/train.h"

namespace everygrad::distributed {

/// The key of that hash among a welcome's texts.
inline constexpr const char* kFrozenHash = "frozen_sha256";

/// Whether any parameter does not train.
bool has_frozen(const train::Model& model);
/// Returns the packet of the parameters that do not train, or null if there are none.
Future<Body> pack_frozen(const train::Model& model);
/// Loads and freezes those parameters. `received` has the packet's tensors.
void load_frozen(const train::Model& model, const Packet& frozen, const StateDict& received);
/// Returns the SHA-256 in hex, or "" for null, and where there is no cryptography.
Future<std::string> hash_of(Body frozen);

}  // namespace everygrad::distributed
