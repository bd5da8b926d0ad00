// The scalar ops on a GPU. Each is written once, as an expression that is both WGSL and GLSL, given a short prelude.
//
// Shaders may assume that values are finite, and their built-ins differ at the edges. So NaN is tested by its bits,
// infinity arrives as data, and each built-in is guarded where its result is not defined.
#pragma once

#include <string>
#include <string_view>

#include "backends/kernel.h"

namespace everygrad::shader {

enum class Language : uint8_t { wgsl, glsl };

/// The functions that `kernel` needs, for its reductions too. The prelude before them must define:
///  - the types `R`, `I`, `U` and `B`: float, int, unsigned and bool, or in WGSL vectors of them;
///  - `I bits(R)` and `R real(I)`, which keep the bits, and `I opaque(I)`, the identity, but hidden from the compiler;
///  - `B both(B, B)` and `B either(B, B)`;
///  - in GLSL, `select(if_false, if_true, B)` for `R` and `I`.
std::string scalar_functions(Language language, const backend::Kernel& kernel);

/// An expression for `op`, with as many of the operands as it takes.
std::string apply(backend::ScalarOp op, std::string_view a, std::string_view b = {}, std::string_view c = {});

}  // namespace everygrad::shader
