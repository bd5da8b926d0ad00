// The scalar ops on a GPU. Each is written once, as an expression that is valid in both WGSL and GLSL after a short
// prelude.
//
// A shader compiler may assume that every value is finite, and built-in functions differ between GPUs in edge cases. So
// these expressions test for NaN by its bits, build infinity from a uniform, and guard each built-in wherever its
// result is undefined.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "backends/kernel.h"

namespace everygrad::shader {

enum class Language : uint8_t { wgsl, glsl };

/// Defines the functions that the ops and reductions of `kernel` need, and those of `further` ops. The prelude before
/// them must define:
///  - the types `R`, `I`, `U` and `B`: float, int, unsigned and bool, or in WGSL vectors of them;
///  - `I bits(R)` and `R real(I)`, which are bit casts;
///  - `I opaque(I)`, which returns its argument in a way that the compiler cannot fold;
///  - `B both(B, B)` and `B either(B, B)`, the logical and and or;
///  - in GLSL, `select(if_false, if_true, B)` for `R` and `I`.
std::string scalar_functions(Language language, const backend::Kernel& kernel,
                             std::span<const backend::ScalarOp> further = {});

/// An expression for `op`, with as many of the operands as it takes.
std::string apply(backend::ScalarOp op, std::string_view a, std::string_view b = {}, std::string_view c = {});

}  // namespace everygrad::shader
