// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.linalg

import everygrad.*

/** sum(|x| ^ ord) ^ (1 / ord). An `ord` of 0 counts nonzero values, and an infinite one gives the extreme. */
fun vectorNorm(x: Tensor, ord: Number = 2, dim: Ints? = null, keepdim: Boolean = false, dtype: DType? = null): Tensor = callNative("linalg.vector_norm", x, ord, dim ?: Absent, keepdim, dtype ?: Absent) as Tensor
