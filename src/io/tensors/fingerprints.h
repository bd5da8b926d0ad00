// Fingerprints by which a resumed run knows its tensors. Floats that another device made may differ by rounding, so
// theirs is a random projection, which is compared with a tolerance.
#pragma once

#include <optional>
#include <string>

#include "everygrad/state_dict.h"

namespace everygrad::io {

/// For each tensor, the numbers NAME.sum and NAME.norm. They are computed on its device.
Future<Numbers> fingerprints_of(const StateDict& tensors);

/// The name of a tensor that both have a fingerprint of, and whose values differ.
std::optional<std::string> first_changed(const Numbers& saved, const Numbers& own);

}  // namespace everygrad::io
