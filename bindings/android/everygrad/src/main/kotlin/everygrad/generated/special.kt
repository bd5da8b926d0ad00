// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.special

import everygrad.*

/** Returns the probability that a standard normal number is below `x`. */
fun ndtr(x: Tensor): Tensor = callNative("special.ndtr", x) as Tensor
/** Returns log(ndtr(x)), computed accurately in both tails. */
fun logNdtr(x: Tensor): Tensor = callNative("special.log_ndtr", x) as Tensor
/** Returns x * log1p(other), or 0 where `x` is 0. */
fun xlog1py(x: Operand, other: Operand): Tensor = callNative("special.xlog1py", x, other) as Tensor
/** Returns -x * log(x), which is 0 at zero and -infinity below it. */
fun entr(x: Tensor): Tensor = callNative("special.entr", x) as Tensor
/** Same as `sigmoid`. */
fun expit(x: Tensor): Tensor = callNative("special.expit", x) as Tensor
/** Same as `lgamma`. */
fun gammaln(x: Tensor): Tensor = callNative("special.gammaln", x) as Tensor
