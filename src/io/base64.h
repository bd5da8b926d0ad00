#pragma once

#include "io/tensors/stored.h"

namespace everygrad::io {

std::string to_base64(std::span<const std::byte> bytes);
/// `what` names the text in an error.
Bytes from_base64(std::string_view text, std::string_view what);

}  // namespace everygrad::io
