// What every error about an overflow of float16 ends with.
#pragma once

namespace everygrad {

inline constexpr const char* kFloat16Remedy = "float16 holds no number beyond 65504, so use bfloat16 or float32";

}  // namespace everygrad
