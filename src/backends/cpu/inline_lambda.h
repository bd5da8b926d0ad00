#pragma once

/// Follows the parameters of a lambda in a SIMD loop. It gives the lambda the loop's instruction set, and inlines it.
#if defined(_MSC_VER) && !defined(__clang__)
#define EG_INLINE_LAMBDA [[msvc::forceinline]]
#else
#define EG_INLINE_LAMBDA HWY_ATTR __attribute__((always_inline))
#endif
