// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.linalg

import everygrad.*

/** Returns sum(|x| ^ ord) ^ (1 / ord). An `ord` of 0 counts nonzeros. +inf and -inf select the max and min of |x|. */
fun vectorNorm(x: Tensor, ord: Number = 2, dim: Ints? = null, keepdim: Boolean = false, dtype: DType? = null): Tensor = callNative("linalg.vector_norm", x, ord, dim ?: Absent, keepdim, dtype ?: Absent) as Tensor
