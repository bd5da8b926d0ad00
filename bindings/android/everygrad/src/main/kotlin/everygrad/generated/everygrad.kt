// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad

/** The ops that are methods of a tensor. */
sealed class TensorOps(handle: Handle) : Resource(handle) {
    /** Returns zeros with the dtype and device of `input`. */
    fun newZeros(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("new_zeros", this, size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
    /** Returns zeros with the dtype and device of `input`. */
    fun newZeros(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("new_zeros", this, size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
    /** Returns ones with the dtype and device of `input`. */
    fun newOnes(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("new_ones", this, size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
    /** Returns ones with the dtype and device of `input`. */
    fun newOnes(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("new_ones", this, size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
    /** Returns a tensor filled with `fillValue`, with the dtype and device of `input`. */
    fun newFull(size: Ints, fillValue: Scalar, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("new_full", this, size, fillValue, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
    /** Draws 0 or 1 for each element. `input` holds the probability of drawing 1. */
    fun bernoulli(): Tensor = callNative("bernoulli", this) as Tensor
    /** Samples `numSamples` indices from each row of `input`, with probability proportional to the row's weights. */
    fun multinomial(numSamples: Long, replacement: Boolean = false): Tensor = callNative("multinomial", this, numSamples, replacement) as Tensor
    /** Fills `input` with uniform random numbers in [from, to). */
    fun uniform_(from: Number = 0, to: Number = 1): Tensor = inPlace(this as Tensor, callNative("uniform_", this, from, to))
    /** Fills `input` with normal random numbers. */
    fun normal_(mean: Number = 0, std: Number = 1): Tensor = inPlace(this as Tensor, callNative("normal_", this, mean, std))
    /** Sets each element of `input` to 1 with probability `p`, and to 0 otherwise. `p` defaults to 0.5. */
    fun bernoulli_(p: Operand? = null): Tensor = inPlace(this as Tensor, callNative("bernoulli_", this, p ?: Absent))
    /** Returns a copy that does not share storage with `input`. Gradients flow back to `input`. */
    fun clone(): Tensor = callNative("clone", this) as Tensor
    /** Returns the same values, stored in row-major order. */
    fun contiguous(): Tensor = callNative("contiguous", this) as Tensor
    /** Returns a tensor that shares storage with `input`, but is detached from the autograd graph. */
    fun detach(): Tensor = callNative("detach", this) as Tensor
    /** Converts to another dtype. */
    fun to(dtype: DType): Tensor = callNative("to", this, dtype) as Tensor
    /** Copies to another device. */
    fun to(device: Device): Tensor = callNative("to", this, device) as Tensor
    /** Converts to the dtype of `other`, and copies to its device. */
    fun typeAs(other: Tensor): Tensor = callNative("type_as", this, other) as Tensor
    /** Copies `src` into `input`, broadcasting it and converting its dtype and device as needed. */
    fun copy_(src: Tensor): Tensor = inPlace(this as Tensor, callNative("copy_", this, src))
    /** Sets every element of `input` to `value`. */
    fun fill_(value: Operand): Tensor = inPlace(this as Tensor, callNative("fill_", this, value))
    /** Sets every element of `input` to zero. */
    fun zero_(): Tensor = inPlace(this as Tensor, callNative("zero_", this))
    /** Returns input + alpha * other. */
    fun add(other: Operand, alpha: Scalar = 1): Tensor = callNative("add", this, other, alpha) as Tensor
    /** Returns input - alpha * other. */
    fun sub(other: Operand, alpha: Scalar = 1): Tensor = callNative("sub", this, other, alpha) as Tensor
    /** Returns input * other. */
    fun mul(other: Operand): Tensor = callNative("mul", this, other) as Tensor
    /** Returns input / other. Set `roundingMode` to "trunc" or "floor" to round the quotient. */
    fun div(other: Operand, roundingMode: String? = null): Tensor = callNative("div", this, other, roundingMode ?: Absent) as Tensor
    /** Returns input / other, rounded down. */
    fun floorDivide(other: Operand): Tensor = callNative("floor_divide", this, other) as Tensor
    /** Returns the remainder of input / other. It has the sign of `other`, as in Python. */
    fun remainder(other: Operand): Tensor = callNative("remainder", this, other) as Tensor
    /** Returns the remainder of input / other. It has the sign of `input`, as in C. */
    fun fmod(other: Operand): Tensor = callNative("fmod", this, other) as Tensor
    /** Returns `input` to the power `exponent`. */
    fun pow(exponent: Operand): Tensor = callNative("pow", this, exponent) as Tensor
    /** Returns the elementwise maximum. NaN propagates. */
    fun maximum(other: Operand): Tensor = callNative("maximum", this, other) as Tensor
    /** Returns the elementwise minimum. NaN propagates. */
    fun minimum(other: Operand): Tensor = callNative("minimum", this, other) as Tensor
    /** Like `maximum`, but a NaN loses to a number. */
    fun fmax(other: Tensor): Tensor = callNative("fmax", this, other) as Tensor
    /** Like `minimum`, but a NaN loses to a number. */
    fun fmin(other: Tensor): Tensor = callNative("fmin", this, other) as Tensor
    /** Clamps the values to [min, max]. One of the bounds may be omitted. */
    fun clamp(min: Operand? = null, max: Operand? = null): Tensor = callNative("clamp", this, min ?: Absent, max ?: Absent) as Tensor
    /** Raises the values to at least `min`. */
    fun clampMin(min: Operand): Tensor = callNative("clamp_min", this, min) as Tensor
    /** Lowers the values to at most `max`. */
    fun clampMax(max: Operand): Tensor = callNative("clamp_max", this, max) as Tensor
    /** Returns input + weight * (end - input). */
    fun lerp(end: Tensor, weight: Operand): Tensor = callNative("lerp", this, end, weight) as Tensor
    /** Returns input + value * tensor1 * tensor2. */
    fun addcmul(tensor1: Tensor, tensor2: Tensor, value: Scalar = 1): Tensor = callNative("addcmul", this, tensor1, tensor2, value) as Tensor
    /** Returns input + value * tensor1 / tensor2. */
    fun addcdiv(tensor1: Tensor, tensor2: Tensor, value: Scalar = 1): Tensor = callNative("addcdiv", this, tensor1, tensor2, value) as Tensor
    /** Returns -input. */
    fun neg(): Tensor = callNative("neg", this) as Tensor
    /** Returns the absolute value. */
    fun abs(): Tensor = callNative("abs", this) as Tensor
    /** Returns the sign of each element: -1, 0 or 1. */
    fun sign(): Tensor = callNative("sign", this) as Tensor
    /** Returns the magnitude of `input` with the sign of `other`. */
    fun copysign(other: Operand): Tensor = callNative("copysign", this, other) as Tensor
    /** Returns 0 where `input` is negative, `values` where it is zero, and 1 where it is positive. */
    fun heaviside(values: Tensor): Tensor = callNative("heaviside", this, values) as Tensor
    /** Returns sqrt(input ^ 2 + other ^ 2), without overflow on the way. */
    fun hypot(other: Tensor): Tensor = callNative("hypot", this, other) as Tensor
    /** Returns input * input. */
    fun square(): Tensor = callNative("square", this) as Tensor
    /** Returns 1 / input. */
    fun reciprocal(): Tensor = callNative("reciprocal", this) as Tensor
    /** Returns the square root. */
    fun sqrt(): Tensor = callNative("sqrt", this) as Tensor
    /** Returns 1 / sqrt(input). */
    fun rsqrt(): Tensor = callNative("rsqrt", this) as Tensor
    /** Rounds down. */
    fun floor(): Tensor = callNative("floor", this) as Tensor
    /** Rounds up. */
    fun ceil(): Tensor = callNative("ceil", this) as Tensor
    /** Rounds towards zero. */
    fun trunc(): Tensor = callNative("trunc", this) as Tensor
    /** Rounds to `decimals` decimal places, with ties to even. */
    fun round(decimals: Int = 0): Tensor = callNative("round", this, decimals) as Tensor
    /** Returns input - trunc(input). */
    fun frac(): Tensor = callNative("frac", this) as Tensor
    /** Returns e to the power `input`. */
    fun exp(): Tensor = callNative("exp", this) as Tensor
    /** Returns 2 to the power `input`. */
    fun exp2(): Tensor = callNative("exp2", this) as Tensor
    /** Returns exp(input) - 1, computed accurately near zero. */
    fun expm1(): Tensor = callNative("expm1", this) as Tensor
    /** Returns the natural logarithm. */
    fun log(): Tensor = callNative("log", this) as Tensor
    /** Returns the logarithm to base 2. */
    fun log2(): Tensor = callNative("log2", this) as Tensor
    /** Returns the logarithm to base 10. */
    fun log10(): Tensor = callNative("log10", this) as Tensor
    /** Returns log(1 + input), computed accurately near zero. */
    fun log1p(): Tensor = callNative("log1p", this) as Tensor
    /** Returns log(exp(input) + exp(other)), computed stably. */
    fun logaddexp(other: Tensor): Tensor = callNative("logaddexp", this, other) as Tensor
    /** Returns input * log(other), or 0 where `input` is 0. */
    fun xlogy(other: Operand): Tensor = callNative("xlogy", this, other) as Tensor
    /** Returns 1 / (1 + exp(-input)). */
    fun sigmoid(): Tensor = callNative("sigmoid", this) as Tensor
    /** Returns the inverse of `sigmoid`. With `eps`, first clamps `input` to [eps, 1 - eps]. */
    fun logit(eps: Number? = null): Tensor = callNative("logit", this, eps ?: Absent) as Tensor
    /** Computes the error function. */
    fun erf(): Tensor = callNative("erf", this) as Tensor
    /** Computes the inverse error function. */
    fun erfinv(): Tensor = callNative("erfinv", this) as Tensor
    /** Returns 1 - erf(input), computed accurately for large inputs. */
    fun erfc(): Tensor = callNative("erfc", this) as Tensor
    /** Returns the logarithm of the magnitude of the gamma function. */
    fun lgamma(): Tensor = callNative("lgamma", this) as Tensor
    /** Returns the derivative of `lgamma`. */
    fun digamma(): Tensor = callNative("digamma", this) as Tensor
    /** Returns max(input, 0). */
    fun relu(inplace: Boolean = false): Tensor = callNative("relu", this, inplace) as Tensor
    /** Returns exp(input), scaled to sum to 1 along `dim`. */
    fun softmax(dim: Int, dtype: DType? = null): Tensor = callNative("softmax", this, dim, dtype ?: Absent) as Tensor
    /** Returns log(softmax(input)), computed stably. */
    fun logSoftmax(dim: Int, dtype: DType? = null): Tensor = callNative("log_softmax", this, dim, dtype ?: Absent) as Tensor
    /** Returns the sine. */
    fun sin(): Tensor = callNative("sin", this) as Tensor
    /** Returns the cosine. */
    fun cos(): Tensor = callNative("cos", this) as Tensor
    /** Returns the tangent. */
    fun tan(): Tensor = callNative("tan", this) as Tensor
    /** Returns the inverse sine. */
    fun asin(): Tensor = callNative("asin", this) as Tensor
    /** Returns the inverse cosine. */
    fun acos(): Tensor = callNative("acos", this) as Tensor
    /** Returns the inverse tangent. */
    fun atan(): Tensor = callNative("atan", this) as Tensor
    /** Returns the angle of the point x = other, y = input, from -pi to pi. */
    fun atan2(other: Tensor): Tensor = callNative("atan2", this, other) as Tensor
    /** Returns the hyperbolic sine. */
    fun sinh(): Tensor = callNative("sinh", this) as Tensor
    /** Returns the hyperbolic cosine. */
    fun cosh(): Tensor = callNative("cosh", this) as Tensor
    /** Returns the hyperbolic tangent. */
    fun tanh(): Tensor = callNative("tanh", this) as Tensor
    /** Returns the inverse hyperbolic sine. */
    fun asinh(): Tensor = callNative("asinh", this) as Tensor
    /** Returns the inverse hyperbolic cosine. */
    fun acosh(): Tensor = callNative("acosh", this) as Tensor
    /** Returns the inverse hyperbolic tangent. */
    fun atanh(): Tensor = callNative("atanh", this) as Tensor
    /** Returns sin(pi * input) / (pi * input), or 1 at zero. */
    fun sinc(): Tensor = callNative("sinc", this) as Tensor
    /** Converts degrees to radians. */
    fun deg2rad(): Tensor = callNative("deg2rad", this) as Tensor
    /** Converts radians to degrees. */
    fun rad2deg(): Tensor = callNative("rad2deg", this) as Tensor
    /** Returns input == other. */
    fun eq(other: Operand): Tensor = callNative("eq", this, other) as Tensor
    /** Returns input != other. */
    fun ne(other: Operand): Tensor = callNative("ne", this, other) as Tensor
    /** Returns input < other. */
    fun lt(other: Operand): Tensor = callNative("lt", this, other) as Tensor
    /** Returns input <= other. */
    fun le(other: Operand): Tensor = callNative("le", this, other) as Tensor
    /** Returns input > other. */
    fun gt(other: Operand): Tensor = callNative("gt", this, other) as Tensor
    /** Returns input >= other. */
    fun ge(other: Operand): Tensor = callNative("ge", this, other) as Tensor
    /** Tests whether each element is NaN. */
    fun isnan(): Tensor = callNative("isnan", this) as Tensor
    /** Tests whether each element is infinite. */
    fun isinf(): Tensor = callNative("isinf", this) as Tensor
    /** Tests whether each element is neither infinite nor NaN. */
    fun isfinite(): Tensor = callNative("isfinite", this) as Tensor
    /** Tests whether each element is negative or -0. */
    fun signbit(): Tensor = callNative("signbit", this) as Tensor
    /** Tests whether |input - other| <= atol + rtol * |other| for each element. */
    fun isclose(other: Tensor, rtol: Number = 1e-5, atol: Number = 1e-8, equalNan: Boolean = false): Tensor = callNative("isclose", this, other, rtol, atol, equalNan) as Tensor
    /** Computes the elementwise logical NOT. Nonzero values count as true. */
    fun logicalNot(): Tensor = callNative("logical_not", this) as Tensor
    /** Computes the elementwise logical AND. Nonzero values count as true. */
    fun logicalAnd(other: Tensor): Tensor = callNative("logical_and", this, other) as Tensor
    /** Computes the elementwise logical OR. Nonzero values count as true. */
    fun logicalOr(other: Tensor): Tensor = callNative("logical_or", this, other) as Tensor
    /** Computes the elementwise logical XOR. Nonzero values count as true. */
    fun logicalXor(other: Tensor): Tensor = callNative("logical_xor", this, other) as Tensor
    /** Flips every bit of integers or bools. */
    fun bitwiseNot(): Tensor = callNative("bitwise_not", this) as Tensor
    /** Returns input & other. */
    fun bitwiseAnd(other: Operand): Tensor = callNative("bitwise_and", this, other) as Tensor
    /** Returns input | other. */
    fun bitwiseOr(other: Operand): Tensor = callNative("bitwise_or", this, other) as Tensor
    /** Returns input ^ other. */
    fun bitwiseXor(other: Operand): Tensor = callNative("bitwise_xor", this, other) as Tensor
    /** Returns input << other. A shift that is negative or too long gives 0. */
    fun bitwiseLeftShift(other: Operand): Tensor = callNative("bitwise_left_shift", this, other) as Tensor
    /** Returns input >> other, which keeps the sign. A shift that is negative or too long leaves only the sign. */
    fun bitwiseRightShift(other: Operand): Tensor = callNative("bitwise_right_shift", this, other) as Tensor
    /** Returns `value` where `mask` is true, and `input` elsewhere. */
    fun maskedFill(mask: Tensor, value: Operand): Tensor = callNative("masked_fill", this, mask, value) as Tensor
    /** Replaces NaN and infinities. The infinities default to the largest and lowest finite values. */
    fun nanToNum(nan: Number = 0, posinf: Number? = null, neginf: Number? = null): Tensor = callNative("nan_to_num", this, nan, posinf ?: Absent, neginf ?: Absent) as Tensor
    /** Returns the lower triangle of each matrix, with zeros above the given diagonal. */
    fun tril(diagonal: Int = 0): Tensor = callNative("tril", this, diagonal) as Tensor
    /** Returns the upper triangle of each matrix, with zeros below the given diagonal. */
    fun triu(diagonal: Int = 0): Tensor = callNative("triu", this, diagonal) as Tensor
    /** Returns the sum over `dim`, which defaults to all dimensions. */
    fun sum(dim: Ints? = null, keepdim: Boolean = false, dtype: DType? = null): Tensor = callNative("sum", this, dim ?: Absent, keepdim, dtype ?: Absent) as Tensor
    /** Returns the mean over `dim`, which defaults to all dimensions. */
    fun mean(dim: Ints? = null, keepdim: Boolean = false, dtype: DType? = null): Tensor = callNative("mean", this, dim ?: Absent, keepdim, dtype ?: Absent) as Tensor
    /** Returns the product over `dim`, which defaults to all dimensions. */
    fun prod(dim: Int? = null, keepdim: Boolean = false, dtype: DType? = null): Tensor = callNative("prod", this, dim ?: Absent, keepdim, dtype ?: Absent) as Tensor
    /** Returns the variance, with divisor N - correction. `unbiased` is the older way to ask for a correction of 1 or 0. */
    fun `var`(dim: Ints? = null, correction: Scalar = 1, keepdim: Boolean = false, unbiased: Boolean? = null): Tensor = callNative("var", this, dim ?: Absent, correction, keepdim, unbiased ?: Absent) as Tensor
    /** Returns the standard deviation: the square root of `var`. */
    fun std(dim: Ints? = null, correction: Scalar = 1, keepdim: Boolean = false, unbiased: Boolean? = null): Tensor = callNative("std", this, dim ?: Absent, correction, keepdim, unbiased ?: Absent) as Tensor
    /** Same as `linalg.vector_norm`. */
    fun norm(p: Number = 2, dim: Ints? = null, keepdim: Boolean = false, dtype: DType? = null): Tensor = callNative("norm", this, p, dim ?: Absent, keepdim, dtype ?: Absent) as Tensor
    /** Tests whether all elements are nonzero. Unlike in other reductions, an empty `dim` list reduces nothing. */
    fun all(dim: Ints? = null, keepdim: Boolean = false): Tensor = callNative("all", this, dim ?: Absent, keepdim) as Tensor
    /** Tests whether any element is nonzero. Unlike in other reductions, an empty `dim` list reduces nothing. */
    fun any(dim: Ints? = null, keepdim: Boolean = false): Tensor = callNative("any", this, dim ?: Absent, keepdim) as Tensor
    /** Counts the nonzero elements. */
    fun countNonzero(dim: Ints? = null): Tensor = callNative("count_nonzero", this, dim ?: Absent) as Tensor
    /** Returns the maximum over `dim`. Tied elements share the gradient evenly. */
    fun amax(dim: Ints? = null, keepdim: Boolean = false): Tensor = callNative("amax", this, dim ?: Absent, keepdim) as Tensor
    /** Returns the minimum over `dim`. Tied elements share the gradient evenly. */
    fun amin(dim: Ints? = null, keepdim: Boolean = false): Tensor = callNative("amin", this, dim ?: Absent, keepdim) as Tensor
    /** Returns the index of the maximum, or the first such index if there is a tie. */
    fun argmax(dim: Int? = null, keepdim: Boolean = false): Tensor = callNative("argmax", this, dim ?: Absent, keepdim) as Tensor
    /** Returns the index of the minimum, or the first such index if there is a tie. */
    fun argmin(dim: Int? = null, keepdim: Boolean = false): Tensor = callNative("argmin", this, dim ?: Absent, keepdim) as Tensor
    /** Returns the maximum of all elements. */
    fun max(): Tensor = callNative("max", this) as Tensor
    /** Returns the maximum along `dim` and its index, or the first such index if there is a tie. */
    fun max(dim: Int, keepdim: Boolean = false): ValuesIndices = ValuesIndices.from(callNative("max", this, dim, keepdim) as Map<*, *>)
    /** Same as `maximum`. */
    fun max(other: Tensor): Tensor = callNative("max", this, other) as Tensor
    /** Returns the minimum of all elements. */
    fun min(): Tensor = callNative("min", this) as Tensor
    /** Returns the minimum along `dim` and its index, or the first such index if there is a tie. */
    fun min(dim: Int, keepdim: Boolean = false): ValuesIndices = ValuesIndices.from(callNative("min", this, dim, keepdim) as Map<*, *>)
    /** Same as `minimum`. */
    fun min(other: Tensor): Tensor = callNative("min", this, other) as Tensor
    /** Returns log(sum(exp(input))), computed stably. */
    fun logsumexp(dim: Ints, keepdim: Boolean = false): Tensor = callNative("logsumexp", this, dim, keepdim) as Tensor
    /** Like `sum`, but leaves out NaN. */
    fun nansum(dim: Ints? = null, keepdim: Boolean = false, dtype: DType? = null): Tensor = callNative("nansum", this, dim ?: Absent, keepdim, dtype ?: Absent) as Tensor
    /** Like `mean`, but leaves out NaN. */
    fun nanmean(dim: Ints? = null, keepdim: Boolean = false, dtype: DType? = null): Tensor = callNative("nanmean", this, dim ?: Absent, keepdim, dtype ?: Absent) as Tensor
    /** Returns `amin` and `amax`. */
    fun aminmax(dim: Ints? = null, keepdim: Boolean = false): MinMax = MinMax.from(callNative("aminmax", this, dim ?: Absent, keepdim) as Map<*, *>)
    /** Returns the median of all elements, which is the lower one of two. It is NaN if any element is. */
    fun median(): Tensor = callNative("median", this) as Tensor
    /** Returns the median along `dim`, and its index. */
    fun median(dim: Int, keepdim: Boolean = false): ValuesIndices = ValuesIndices.from(callNative("median", this, dim, keepdim) as Map<*, *>)
    /** Returns the `k`th smallest value along `dim`, counting from 1, and its index. */
    fun kthvalue(k: Int, dim: Int = -1, keepdim: Boolean = false): ValuesIndices = ValuesIndices.from(callNative("kthvalue", this, k, dim, keepdim) as Map<*, *>)
    /** Returns the quantiles `q`, from 0 to 1. `interpolation` is "linear", "lower", "higher", "nearest" or "midpoint". */
    fun quantile(q: Operand, dim: Int? = null, keepdim: Boolean = false, interpolation: String = "linear"): Tensor = callNative("quantile", this, q, dim ?: Absent, keepdim, interpolation) as Tensor
    /** Counts the elements in `bins` equal bins from `min` to `max`. If those are equal, the data's own range is used. */
    fun histc(bins: Int = 100, min: Number = 0, max: Number = 0): Tensor = callNative("histc", this, bins, min, max) as Tensor
    /** Returns the covariances of the rows. A column counts `fweights` times, and has the importance `aweights`. */
    fun cov(correction: Int = 1, fweights: Tensor? = null, aweights: Tensor? = null): Tensor = callNative("cov", this, correction, fweights ?: Absent, aweights ?: Absent) as Tensor
    /** Returns the Pearson correlations of the rows. */
    fun corrcoef(): Tensor = callNative("corrcoef", this) as Tensor
    /** Returns the `p`-norm of input - other. */
    fun dist(other: Tensor, p: Number = 2): Tensor = callNative("dist", this, other, p) as Tensor
    /** Scales each slice along `dim` down to a `p`-norm of at most `maxnorm`. */
    fun renorm(p: Number, dim: Int, maxnorm: Number): Tensor = callNative("renorm", this, p, dim, maxnorm) as Tensor
    /** Returns the cumulative sum along `dim`. */
    fun cumsum(dim: Int, dtype: DType? = null): Tensor = callNative("cumsum", this, dim, dtype ?: Absent) as Tensor
    /** Returns the cumulative product along `dim`. */
    fun cumprod(dim: Int, dtype: DType? = null): Tensor = callNative("cumprod", this, dim, dtype ?: Absent) as Tensor
    /** Returns the cumulative maximum along `dim`, and its index, or the last such index if there is a tie. */
    fun cummax(dim: Int): ValuesIndices = ValuesIndices.from(callNative("cummax", this, dim) as Map<*, *>)
    /** Returns the cumulative minimum along `dim`, and its index, or the last such index if there is a tie. */
    fun cummin(dim: Int): ValuesIndices = ValuesIndices.from(callNative("cummin", this, dim) as Map<*, *>)
    /** Returns log(cumsum(exp(input))), computed stably. */
    fun logcumsumexp(dim: Int): Tensor = callNative("logcumsumexp", this, dim) as Tensor
    /** Takes the differences of neighbours along `dim`, `n` times, after joining `prepend` and `append` to the ends. */
    fun diff(n: Int = 1, dim: Int = -1, prepend: Tensor? = null, append: Tensor? = null): Tensor = callNative("diff", this, n, dim, prepend ?: Absent, append ?: Absent) as Tensor
    /** Sorts along `dim`, and returns the values and their original indices. The sort is always stable. NaN is largest. */
    fun sort(dim: Int = -1, descending: Boolean = false, stable: Boolean = false): ValuesIndices = ValuesIndices.from(callNative("sort", this, dim, descending, stable) as Map<*, *>)
    /** Returns the indices that sort `input` along `dim`. */
    fun argsort(dim: Int = -1, descending: Boolean = false, stable: Boolean = false): Tensor = callNative("argsort", this, dim, descending, stable) as Tensor
    /** Returns the `k` largest or smallest values along `dim`, and their indices. The result is always sorted. */
    fun topk(k: Int, dim: Int = -1, largest: Boolean = true, sorted: Boolean = true): ValuesIndices = ValuesIndices.from(callNative("topk", this, k, dim, largest, sorted) as Map<*, *>)
    /** Returns the same values with a new shape. One size may be -1, and is then inferred. */
    fun reshape(shape: List<Int>): Tensor = callNative("reshape", this, shape) as Tensor
    /** Returns the same values with a new shape. One size may be -1, and is then inferred. */
    fun reshape(vararg shape: Int): Tensor = callNative("reshape", this, shape.toList()) as Tensor
    /** Same as `reshape`. */
    fun view(shape: List<Int>): Tensor = callNative("view", this, shape) as Tensor
    /** Same as `reshape`. */
    fun view(vararg shape: Int): Tensor = callNative("view", this, shape.toList()) as Tensor
    /** Reshapes `input` to the shape of `other`. */
    fun reshapeAs(other: Tensor): Tensor = callNative("reshape_as", this, other) as Tensor
    /** Same as `reshapeAs`. */
    fun viewAs(other: Tensor): Tensor = callNative("view_as", this, other) as Tensor
    /** Merges the dimensions from `startDim` to `endDim` into one. */
    fun flatten(startDim: Int = 0, endDim: Int = -1): Tensor = callNative("flatten", this, startDim, endDim) as Tensor
    /** Splits one dimension into several. One size may be -1, and is then inferred. */
    fun unflatten(dim: Int, sizes: Ints): Tensor = callNative("unflatten", this, dim, sizes) as Tensor
    /** Removes every dimension of size 1. */
    fun squeeze(): Tensor = callNative("squeeze", this) as Tensor
    /** Removes each dimension in `dim` that has size 1. */
    fun squeeze(dim: Ints): Tensor = callNative("squeeze", this, dim) as Tensor
    /** Inserts a dimension of size 1. */
    fun unsqueeze(dim: Int): Tensor = callNative("unsqueeze", this, dim) as Tensor
    /** Reorders the dimensions. */
    fun permute(dims: List<Int>): Tensor = callNative("permute", this, dims) as Tensor
    /** Reorders the dimensions. */
    fun permute(vararg dims: Int): Tensor = callNative("permute", this, dims.toList()) as Tensor
    /** Moves the dimensions `source` to the positions `destination`. The other dimensions keep their order. */
    fun movedim(source: Ints, destination: Ints): Tensor = callNative("movedim", this, source, destination) as Tensor
    /** Swaps two dimensions. */
    fun transpose(dim0: Int, dim1: Int): Tensor = callNative("transpose", this, dim0, dim1) as Tensor
    /** Transposes a matrix. */
    fun t(): Tensor = callNative("t", this) as Tensor
    /** Broadcasts dimensions of size 1 to `size` without copying. A size of -1 leaves that dimension unchanged. */
    fun expand(size: List<Int>): Tensor = callNative("expand", this, size) as Tensor
    /** Broadcasts dimensions of size 1 to `size` without copying. A size of -1 leaves that dimension unchanged. */
    fun expand(vararg size: Int): Tensor = callNative("expand", this, size.toList()) as Tensor
    /** Expands `input` to the shape of `other`. */
    fun expandAs(other: Tensor): Tensor = callNative("expand_as", this, other) as Tensor
    /** Same as `expand`. */
    fun broadcastTo(size: Ints): Tensor = callNative("broadcast_to", this, size) as Tensor
    /** Returns the diagonal over `dim1` and `dim2`, as the last dimension of the result. */
    fun diagonal(offset: Int = 0, dim1: Int = 0, dim2: Int = 1): Tensor = callNative("diagonal", this, offset, dim1, dim2) as Tensor
    /** Given a matrix, returns its diagonal. Given a vector, returns a matrix with the vector on that diagonal. */
    fun diag(diagonal: Int = 0): Tensor = callNative("diag", this, diagonal) as Tensor
    /** Returns matrices over `dim1` and `dim2` that have the last dimension of `input` on a diagonal. */
    fun diagEmbed(offset: Int = 0, dim1: Int = -2, dim2: Int = -1): Tensor = callNative("diag_embed", this, offset, dim1, dim2) as Tensor
    /** Returns sliding windows of `size` elements along `dimension`, `step` apart. A new last dimension holds each window. */
    fun unfold(dimension: Int, size: Int, step: Int): Tensor = callNative("unfold", this, dimension, size, step) as Tensor
    /** Reverses the order of the elements along `dims`. */
    fun flip(dims: List<Int>): Tensor = callNative("flip", this, dims) as Tensor
    /** Reverses the order of the elements along `dims`. */
    fun flip(vararg dims: Int): Tensor = callNative("flip", this, dims.toList()) as Tensor
    /** Flips dimension 1. */
    fun fliplr(): Tensor = callNative("fliplr", this) as Tensor
    /** Flips dimension 0. */
    fun flipud(): Tensor = callNative("flipud", this) as Tensor
    /** Turns the plane of two `dims` by `k` quarters, from the first towards the second. */
    fun rot90(k: Int = 1, dims: Ints? = null): Tensor = callNative("rot90", this, k, dims ?: Absent) as Tensor
    /** Returns the slice of `length` elements along `dim` that begins at `start`. */
    fun narrow(dim: Int, start: Int, length: Int): Tensor = callNative("narrow", this, dim, start, length) as Tensor
    /** Returns the slice at `index` along `dim`, with that dimension removed. */
    fun select(dim: Int, index: Int): Tensor = callNative("select", this, dim, index) as Tensor
    /** Splits `input` along `dim` into pieces of size `splitSize`. The last piece may be smaller. */
    fun split(splitSize: Int, dim: Int = 0): List<Tensor> = callNative("split", this, splitSize, dim).asList { it as Tensor }
    /** Splits `input` along `dim` into pieces of the given sizes. */
    fun split(splitSize: Ints, dim: Int = 0): List<Tensor> = callNative("split", this, splitSize, dim).asList { it as Tensor }
    /** Splits `input` along `dim` into at most `chunks` equal pieces. The last piece may be smaller. */
    fun chunk(chunks: Int, dim: Int = 0): List<Tensor> = callNative("chunk", this, chunks, dim).asList { it as Tensor }
    /** Splits `input` along `dim` into exactly `sections` pieces, whose sizes differ by at most 1. */
    fun tensorSplit(sections: Int, dim: Int = 0): List<Tensor> = callNative("tensor_split", this, sections, dim).asList { it as Tensor }
    /** Splits `input` along `dim` before each of `indices`. */
    fun tensorSplit(indices: Ints, dim: Int = 0): List<Tensor> = callNative("tensor_split", this, indices, dim).asList { it as Tensor }
    /** Returns all slices along `dim`, each with that dimension removed. */
    fun unbind(dim: Int = 0): List<Tensor> = callNative("unbind", this, dim).asList { it as Tensor }
    /** Repeats the whole tensor `repeats` times along each dimension. Extra entries in `repeats` add leading dimensions. */
    fun repeat(repeats: List<Int>): Tensor = callNative("repeat", this, repeats) as Tensor
    /** Repeats the whole tensor `repeats` times along each dimension. Extra entries in `repeats` add leading dimensions. */
    fun repeat(vararg repeats: Int): Tensor = callNative("repeat", this, repeats.toList()) as Tensor
    /** Like `repeat`, but `dims` may omit leading dimensions, which are then not repeated. */
    fun tile(dims: List<Int>): Tensor = callNative("tile", this, dims) as Tensor
    /** Like `repeat`, but `dims` may omit leading dimensions, which are then not repeated. */
    fun tile(vararg dims: Int): Tensor = callNative("tile", this, dims.toList()) as Tensor
    /** Repeats each slice along `dim` `repeats` times. Without `dim`, flattens `input` first. */
    fun repeatInterleave(repeats: Int, dim: Int? = null, outputSize: Int? = null): Tensor = callNative("repeat_interleave", this, repeats, dim ?: Absent, outputSize ?: Absent) as Tensor
    /** Repeats slice i `repeats[i]` times. `outputSize` must be the sum of `repeats`, since ops never read values back. */
    fun repeatInterleave(repeats: Tensor, dim: Int? = null, outputSize: Int? = null): Tensor = callNative("repeat_interleave", this, repeats, dim ?: Absent, outputSize ?: Absent) as Tensor
    /** Shifts elements by `shifts` along `dims`, wrapping around. Without `dims`, rolls the flattened tensor. */
    fun roll(shifts: Ints, dims: Ints? = null): Tensor = callNative("roll", this, shifts, dims ?: Absent) as Tensor
    /** Returns `input[indices]`, as written in Python. */
    fun index(indices: List<Index?>): Tensor = callNative("index", this, indices) as Tensor
    /** Returns a copy with `input[indices] = values`, or `+=` with `accumulate`. Among duplicate indices, the last assignment wins. */
    fun indexPut(indices: List<Index?>, values: Operand, accumulate: Boolean = false): Tensor = callNative("index_put", this, indices, values, accumulate) as Tensor
    /** Gathers the values of `input` along `dim` at the positions in `index`. */
    fun gather(dim: Int, index: Tensor): Tensor = callNative("gather", this, dim, index) as Tensor
    /** Like `gather`, but broadcasts the other dimensions. Without `dim`, flattens both tensors first. */
    fun takeAlongDim(indices: Tensor, dim: Int? = null): Tensor = callNative("take_along_dim", this, indices, dim ?: Absent) as Tensor
    /** Selects the slices along `dim` that the 1-D tensor `index` lists. */
    fun indexSelect(dim: Int, index: Tensor): Tensor = callNative("index_select", this, dim, index) as Tensor
    /** Returns a copy with `src` written at `index` along `dim`. `reduce` may be "add" or "multiply". */
    fun scatter(dim: Int, index: Tensor, src: Tensor, reduce: String? = null): Tensor = callNative("scatter", this, dim, index, src, reduce ?: Absent) as Tensor
    /** Returns a copy with `value` written at `index` along `dim`. */
    fun scatter(dim: Int, index: Tensor, value: Scalar, reduce: String? = null): Tensor = callNative("scatter", this, dim, index, value, reduce ?: Absent) as Tensor
    /** Returns a copy with `src` added at `index` along `dim`. */
    fun scatterAdd(dim: Int, index: Tensor, src: Tensor): Tensor = callNative("scatter_add", this, dim, index, src) as Tensor
    /** Returns a copy in which slice i of `alpha * source` is added to slice `index[i]` along `dim`. */
    fun indexAdd(dim: Int, index: Tensor, source: Tensor, alpha: Scalar = 1): Tensor = callNative("index_add", this, dim, index, source, alpha) as Tensor
    /** Returns a copy in which `src` is combined with the values at `index` along `dim`, by "sum", "prod", "mean", "amax" or "amin". Without `includeSelf`, the old values there take no part. */
    fun scatterReduce(dim: Int, index: Tensor, src: Tensor, reduce: String, includeSelf: Boolean = true): Tensor = callNative("scatter_reduce", this, dim, index, src, reduce, includeSelf) as Tensor
    /** Returns a copy in which slice i of `source` replaces slice `index[i]` along `dim`. */
    fun indexCopy(dim: Int, index: Tensor, source: Tensor): Tensor = callNative("index_copy", this, dim, index, source) as Tensor
    /** Returns a copy in which the slices that `index` lists along `dim` are `value`. */
    fun indexFill(dim: Int, index: Tensor, value: Operand): Tensor = callNative("index_fill", this, dim, index, value) as Tensor
    /** Returns a copy in which the elements of `source`, in order, stand where `mask` is true. */
    fun maskedScatter(mask: Tensor, source: Tensor): Tensor = callNative("masked_scatter", this, mask, source) as Tensor
    /** Returns the elements at the row-major positions in `index`. */
    fun take(index: Tensor): Tensor = callNative("take", this, index) as Tensor
    /** Returns the matrix product, broadcast over leading dimensions. */
    fun matmul(other: Tensor): Tensor = callNative("matmul", this, other) as Tensor
    /** Returns the product of two matrices. */
    fun mm(mat2: Tensor): Tensor = callNative("mm", this, mat2) as Tensor
    /** Returns the products of two batches of matrices. */
    fun bmm(mat2: Tensor): Tensor = callNative("bmm", this, mat2) as Tensor
    /** Returns the product of a matrix and a vector. */
    fun mv(vec: Tensor): Tensor = callNative("mv", this, vec) as Tensor
    /** Returns the inner product of two vectors. */
    fun dot(tensor: Tensor): Tensor = callNative("dot", this, tensor) as Tensor
    /** Returns the outer product of two vectors. */
    fun outer(vec2: Tensor): Tensor = callNative("outer", this, vec2) as Tensor
    /** Returns beta * input + alpha * mm(mat1, mat2). */
    fun addmm(mat1: Tensor, mat2: Tensor, beta: Scalar = 1, alpha: Scalar = 1): Tensor = callNative("addmm", this, mat1, mat2, beta, alpha) as Tensor
    /** Returns beta * input + alpha * bmm(batch1, batch2). */
    fun baddbmm(batch1: Tensor, batch2: Tensor, beta: Scalar = 1, alpha: Scalar = 1): Tensor = callNative("baddbmm", this, batch1, batch2, beta, alpha) as Tensor
    /** Returns beta * input + alpha * mv(mat, vec). */
    fun addmv(mat: Tensor, vec: Tensor, beta: Scalar = 1, alpha: Scalar = 1): Tensor = callNative("addmv", this, mat, vec, beta, alpha) as Tensor
    /** Returns beta * input + alpha * bmm(batch1, batch2).sum(0). */
    fun addbmm(batch1: Tensor, batch2: Tensor, beta: Scalar = 1, alpha: Scalar = 1): Tensor = callNative("addbmm", this, batch1, batch2, beta, alpha) as Tensor
    /** Returns beta * input + alpha * outer(vec1, vec2). */
    fun addr(vec1: Tensor, vec2: Tensor, beta: Scalar = 1, alpha: Scalar = 1): Tensor = callNative("addr", this, vec1, vec2, beta, alpha) as Tensor
    /** Sums the products over the last dimension of both. With a scalar, it multiplies. */
    fun inner(other: Tensor): Tensor = callNative("inner", this, other) as Tensor
    /** Returns the Kronecker product. */
    fun kron(other: Tensor): Tensor = callNative("kron", this, other) as Tensor
    /** Returns the sum of a matrix's diagonal. */
    fun trace(): Tensor = callNative("trace", this) as Tensor
    /** Returns the logarithm of each matrix's determinant, which is NaN if that is negative. */
    fun logdet(): Tensor = callNative("logdet", this) as Tensor
    /** Returns the short-time Fourier transform of [L] or [N, L], as [..., frequencies, frames, 2] of real and imaginary parts. `hopLength` defaults to n_fft / 4, and `window` to ones. `returnComplex` must be false. */
    fun stft(nFft: Int, hopLength: Int? = null, winLength: Int? = null, window: Tensor? = null, center: Boolean = true, padMode: String = "reflect", normalized: Boolean = false, onesided: Boolean = true, returnComplex: Boolean = false): Tensor = callNative("stft", this, nFft, hopLength ?: Absent, winLength ?: Absent, window ?: Absent, center, padMode, normalized, onesided, returnComplex) as Tensor
    /** Returns the indices of the nonzero elements, with one row per element. */
    fun nonzero(): Tensor = callNative("nonzero", this, false) as Tensor
    /** Returns the indices of the nonzero elements, with one tensor per dimension. */
    fun nonzeroAsTuple(): List<Tensor> = callNative("nonzero", this, true).asList { it as Tensor }
    /** Returns the elements where `mask` is true, as a 1-D tensor. `input` and `mask` are broadcast together. */
    fun maskedSelect(mask: Tensor): Tensor = callNative("masked_select", this, mask) as Tensor
    /** Returns true if both tensors have the same shape and values. */
    fun equal(other: Tensor): Boolean = callNative("equal", this, other) as Boolean
    /** Returns true if `isclose` is true for every element. */
    fun allclose(other: Tensor, rtol: Number = 1e-5, atol: Number = 1e-8, equalNan: Boolean = false): Boolean = callNative("allclose", this, other, rtol, atol, equalNan) as Boolean
    /** In-place version of `add`. */
    fun add_(other: Operand, alpha: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("add_", this, other, alpha))
    /** In-place version of `sub`. */
    fun sub_(other: Operand, alpha: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("sub_", this, other, alpha))
    /** In-place version of `mul`. */
    fun mul_(other: Operand): Tensor = inPlace(this as Tensor, callNative("mul_", this, other))
    /** In-place version of `div`. */
    fun div_(other: Operand, roundingMode: String? = null): Tensor = inPlace(this as Tensor, callNative("div_", this, other, roundingMode ?: Absent))
    /** In-place version of `floorDivide`. */
    fun floorDivide_(other: Operand): Tensor = inPlace(this as Tensor, callNative("floor_divide_", this, other))
    /** In-place version of `remainder`. */
    fun remainder_(other: Operand): Tensor = inPlace(this as Tensor, callNative("remainder_", this, other))
    /** In-place version of `fmod`. */
    fun fmod_(other: Operand): Tensor = inPlace(this as Tensor, callNative("fmod_", this, other))
    /** In-place version of `pow`. */
    fun pow_(exponent: Operand): Tensor = inPlace(this as Tensor, callNative("pow_", this, exponent))
    /** In-place version of `clamp`. */
    fun clamp_(min: Operand? = null, max: Operand? = null): Tensor = inPlace(this as Tensor, callNative("clamp_", this, min ?: Absent, max ?: Absent))
    /** In-place version of `clampMin`. */
    fun clampMin_(min: Operand): Tensor = inPlace(this as Tensor, callNative("clamp_min_", this, min))
    /** In-place version of `clampMax`. */
    fun clampMax_(max: Operand): Tensor = inPlace(this as Tensor, callNative("clamp_max_", this, max))
    /** In-place version of `lerp`. */
    fun lerp_(end: Tensor, weight: Operand): Tensor = inPlace(this as Tensor, callNative("lerp_", this, end, weight))
    /** In-place version of `addcmul`. */
    fun addcmul_(tensor1: Tensor, tensor2: Tensor, value: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("addcmul_", this, tensor1, tensor2, value))
    /** In-place version of `addcdiv`. */
    fun addcdiv_(tensor1: Tensor, tensor2: Tensor, value: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("addcdiv_", this, tensor1, tensor2, value))
    /** In-place version of `neg`. */
    fun neg_(): Tensor = inPlace(this as Tensor, callNative("neg_", this))
    /** In-place version of `abs`. */
    fun abs_(): Tensor = inPlace(this as Tensor, callNative("abs_", this))
    /** In-place version of `sign`. */
    fun sign_(): Tensor = inPlace(this as Tensor, callNative("sign_", this))
    /** In-place version of `square`. */
    fun square_(): Tensor = inPlace(this as Tensor, callNative("square_", this))
    /** In-place version of `reciprocal`. */
    fun reciprocal_(): Tensor = inPlace(this as Tensor, callNative("reciprocal_", this))
    /** In-place version of `sqrt`. */
    fun sqrt_(): Tensor = inPlace(this as Tensor, callNative("sqrt_", this))
    /** In-place version of `rsqrt`. */
    fun rsqrt_(): Tensor = inPlace(this as Tensor, callNative("rsqrt_", this))
    /** In-place version of `floor`. */
    fun floor_(): Tensor = inPlace(this as Tensor, callNative("floor_", this))
    /** In-place version of `ceil`. */
    fun ceil_(): Tensor = inPlace(this as Tensor, callNative("ceil_", this))
    /** In-place version of `trunc`. */
    fun trunc_(): Tensor = inPlace(this as Tensor, callNative("trunc_", this))
    /** In-place version of `round`. */
    fun round_(decimals: Int = 0): Tensor = inPlace(this as Tensor, callNative("round_", this, decimals))
    /** In-place version of `frac`. */
    fun frac_(): Tensor = inPlace(this as Tensor, callNative("frac_", this))
    /** In-place version of `exp`. */
    fun exp_(): Tensor = inPlace(this as Tensor, callNative("exp_", this))
    /** In-place version of `exp2`. */
    fun exp2_(): Tensor = inPlace(this as Tensor, callNative("exp2_", this))
    /** In-place version of `expm1`. */
    fun expm1_(): Tensor = inPlace(this as Tensor, callNative("expm1_", this))
    /** In-place version of `log`. */
    fun log_(): Tensor = inPlace(this as Tensor, callNative("log_", this))
    /** In-place version of `log2`. */
    fun log2_(): Tensor = inPlace(this as Tensor, callNative("log2_", this))
    /** In-place version of `log10`. */
    fun log10_(): Tensor = inPlace(this as Tensor, callNative("log10_", this))
    /** In-place version of `log1p`. */
    fun log1p_(): Tensor = inPlace(this as Tensor, callNative("log1p_", this))
    /** In-place version of `xlogy`. */
    fun xlogy_(other: Operand): Tensor = inPlace(this as Tensor, callNative("xlogy_", this, other))
    /** In-place version of `sigmoid`. */
    fun sigmoid_(): Tensor = inPlace(this as Tensor, callNative("sigmoid_", this))
    /** In-place version of `logit`. */
    fun logit_(eps: Number? = null): Tensor = inPlace(this as Tensor, callNative("logit_", this, eps ?: Absent))
    /** In-place version of `erf`. */
    fun erf_(): Tensor = inPlace(this as Tensor, callNative("erf_", this))
    /** In-place version of `erfinv`. */
    fun erfinv_(): Tensor = inPlace(this as Tensor, callNative("erfinv_", this))
    /** In-place version of `relu`. */
    fun relu_(): Tensor = inPlace(this as Tensor, callNative("relu_", this))
    /** In-place version of `sin`. */
    fun sin_(): Tensor = inPlace(this as Tensor, callNative("sin_", this))
    /** In-place version of `cos`. */
    fun cos_(): Tensor = inPlace(this as Tensor, callNative("cos_", this))
    /** In-place version of `tan`. */
    fun tan_(): Tensor = inPlace(this as Tensor, callNative("tan_", this))
    /** In-place version of `asin`. */
    fun asin_(): Tensor = inPlace(this as Tensor, callNative("asin_", this))
    /** In-place version of `acos`. */
    fun acos_(): Tensor = inPlace(this as Tensor, callNative("acos_", this))
    /** In-place version of `atan`. */
    fun atan_(): Tensor = inPlace(this as Tensor, callNative("atan_", this))
    /** In-place version of `atan2`. */
    fun atan2_(other: Tensor): Tensor = inPlace(this as Tensor, callNative("atan2_", this, other))
    /** In-place version of `sinh`. */
    fun sinh_(): Tensor = inPlace(this as Tensor, callNative("sinh_", this))
    /** In-place version of `cosh`. */
    fun cosh_(): Tensor = inPlace(this as Tensor, callNative("cosh_", this))
    /** In-place version of `tanh`. */
    fun tanh_(): Tensor = inPlace(this as Tensor, callNative("tanh_", this))
    /** In-place version of `asinh`. */
    fun asinh_(): Tensor = inPlace(this as Tensor, callNative("asinh_", this))
    /** In-place version of `acosh`. */
    fun acosh_(): Tensor = inPlace(this as Tensor, callNative("acosh_", this))
    /** In-place version of `atanh`. */
    fun atanh_(): Tensor = inPlace(this as Tensor, callNative("atanh_", this))
    /** In-place version of `eq`. */
    fun eq_(other: Operand): Tensor = inPlace(this as Tensor, callNative("eq_", this, other))
    /** In-place version of `ne`. */
    fun ne_(other: Operand): Tensor = inPlace(this as Tensor, callNative("ne_", this, other))
    /** In-place version of `lt`. */
    fun lt_(other: Operand): Tensor = inPlace(this as Tensor, callNative("lt_", this, other))
    /** In-place version of `le`. */
    fun le_(other: Operand): Tensor = inPlace(this as Tensor, callNative("le_", this, other))
    /** In-place version of `gt`. */
    fun gt_(other: Operand): Tensor = inPlace(this as Tensor, callNative("gt_", this, other))
    /** In-place version of `ge`. */
    fun ge_(other: Operand): Tensor = inPlace(this as Tensor, callNative("ge_", this, other))
    /** In-place version of `logicalNot`. */
    fun logicalNot_(): Tensor = inPlace(this as Tensor, callNative("logical_not_", this))
    /** In-place version of `logicalAnd`. */
    fun logicalAnd_(other: Tensor): Tensor = inPlace(this as Tensor, callNative("logical_and_", this, other))
    /** In-place version of `logicalOr`. */
    fun logicalOr_(other: Tensor): Tensor = inPlace(this as Tensor, callNative("logical_or_", this, other))
    /** In-place version of `logicalXor`. */
    fun logicalXor_(other: Tensor): Tensor = inPlace(this as Tensor, callNative("logical_xor_", this, other))
    /** In-place version of `bitwiseNot`. */
    fun bitwiseNot_(): Tensor = inPlace(this as Tensor, callNative("bitwise_not_", this))
    /** In-place version of `bitwiseAnd`. */
    fun bitwiseAnd_(other: Operand): Tensor = inPlace(this as Tensor, callNative("bitwise_and_", this, other))
    /** In-place version of `bitwiseOr`. */
    fun bitwiseOr_(other: Operand): Tensor = inPlace(this as Tensor, callNative("bitwise_or_", this, other))
    /** In-place version of `bitwiseXor`. */
    fun bitwiseXor_(other: Operand): Tensor = inPlace(this as Tensor, callNative("bitwise_xor_", this, other))
    /** In-place version of `maskedFill`. */
    fun maskedFill_(mask: Tensor, value: Operand): Tensor = inPlace(this as Tensor, callNative("masked_fill_", this, mask, value))
    /** In-place version of `nanToNum`. */
    fun nanToNum_(nan: Number = 0, posinf: Number? = null, neginf: Number? = null): Tensor = inPlace(this as Tensor, callNative("nan_to_num_", this, nan, posinf ?: Absent, neginf ?: Absent))
    /** In-place version of `tril`. */
    fun tril_(diagonal: Int = 0): Tensor = inPlace(this as Tensor, callNative("tril_", this, diagonal))
    /** In-place version of `triu`. */
    fun triu_(diagonal: Int = 0): Tensor = inPlace(this as Tensor, callNative("triu_", this, diagonal))
    /** In-place version of `cumsum`. */
    fun cumsum_(dim: Int, dtype: DType? = null): Tensor = inPlace(this as Tensor, callNative("cumsum_", this, dim, dtype ?: Absent))
    /** In-place version of `cumprod`. */
    fun cumprod_(dim: Int, dtype: DType? = null): Tensor = inPlace(this as Tensor, callNative("cumprod_", this, dim, dtype ?: Absent))
    /** In-place version of `indexPut`. */
    fun indexPut_(indices: List<Index?>, values: Operand, accumulate: Boolean = false): Tensor = inPlace(this as Tensor, callNative("index_put_", this, indices, values, accumulate))
    /** In-place version of `scatter`. */
    fun scatter_(dim: Int, index: Tensor, src: Tensor, reduce: String? = null): Tensor = inPlace(this as Tensor, callNative("scatter_", this, dim, index, src, reduce ?: Absent))
    /** In-place version of `scatter`. */
    fun scatter_(dim: Int, index: Tensor, value: Scalar, reduce: String? = null): Tensor = inPlace(this as Tensor, callNative("scatter_", this, dim, index, value, reduce ?: Absent))
    /** In-place version of `scatterAdd`. */
    fun scatterAdd_(dim: Int, index: Tensor, src: Tensor): Tensor = inPlace(this as Tensor, callNative("scatter_add_", this, dim, index, src))
    /** In-place version of `indexAdd`. */
    fun indexAdd_(dim: Int, index: Tensor, source: Tensor, alpha: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("index_add_", this, dim, index, source, alpha))
    /** In-place version of `scatterReduce`. */
    fun scatterReduce_(dim: Int, index: Tensor, src: Tensor, reduce: String, includeSelf: Boolean = true): Tensor = inPlace(this as Tensor, callNative("scatter_reduce_", this, dim, index, src, reduce, includeSelf))
    /** In-place version of `indexCopy`. */
    fun indexCopy_(dim: Int, index: Tensor, source: Tensor): Tensor = inPlace(this as Tensor, callNative("index_copy_", this, dim, index, source))
    /** In-place version of `indexFill`. */
    fun indexFill_(dim: Int, index: Tensor, value: Operand): Tensor = inPlace(this as Tensor, callNative("index_fill_", this, dim, index, value))
    /** In-place version of `maskedScatter`. */
    fun maskedScatter_(mask: Tensor, source: Tensor): Tensor = inPlace(this as Tensor, callNative("masked_scatter_", this, mask, source))
    /** In-place version of `addmm`. */
    fun addmm_(mat1: Tensor, mat2: Tensor, beta: Scalar = 1, alpha: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("addmm_", this, mat1, mat2, beta, alpha))
    /** In-place version of `baddbmm`. */
    fun baddbmm_(batch1: Tensor, batch2: Tensor, beta: Scalar = 1, alpha: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("baddbmm_", this, batch1, batch2, beta, alpha))
}

/** PyTorch's `torch.nn.functional`. */
object F {
    /** Returns 1 / (1 + exp(-input)). */
    fun sigmoid(input: Tensor): Tensor = callNative("F.sigmoid", input) as Tensor
    /** Returns max(input, 0). */
    fun relu(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.relu", input, inplace) as Tensor
    /** Returns exp(input), scaled to sum to 1 along `dim`. */
    fun softmax(input: Tensor, dim: Int, dtype: DType? = null): Tensor = callNative("F.softmax", input, dim, dtype ?: Absent) as Tensor
    /** Returns log(softmax(input)), computed stably. */
    fun logSoftmax(input: Tensor, dim: Int, dtype: DType? = null): Tensor = callNative("F.log_softmax", input, dim, dtype ?: Absent) as Tensor
    /** Returns the hyperbolic tangent. */
    fun tanh(input: Tensor): Tensor = callNative("F.tanh", input) as Tensor
    /** Returns `input` where it is positive, and negative_slope * input elsewhere. */
    fun leakyRelu(input: Tensor, negativeSlope: Number = 0.01, inplace: Boolean = false): Tensor = callNative("F.leaky_relu", input, negativeSlope, inplace) as Tensor
    /** Like `leakyRelu`, with a learned slope. `weight` holds one slope for all channels, or one per channel. */
    fun prelu(input: Tensor, weight: Tensor): Tensor = callNative("F.prelu", input, weight) as Tensor
    /** Clamps the values to [0, 6]. */
    fun relu6(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.relu6", input, inplace) as Tensor
    /** Returns `input` where it is positive, and alpha * (exp(input) - 1) elsewhere. */
    fun elu(input: Tensor, alpha: Number = 1, inplace: Boolean = false): Tensor = callNative("F.elu", input, alpha, inplace) as Tensor
    /** Applies the scaled `elu`, whose constants preserve a mean of 0 and a variance of 1. */
    fun selu(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.selu", input, inplace) as Tensor
    /** Applies the Gaussian error linear unit. `approximate` is "none" or "tanh". */
    fun gelu(input: Tensor, approximate: String = "none"): Tensor = callNative("F.gelu", input, approximate) as Tensor
    /** Returns input * sigmoid(input). */
    fun silu(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.silu", input, inplace) as Tensor
    /** Returns input * tanh(softplus(input)). */
    fun mish(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.mish", input, inplace) as Tensor
    /** Splits `input` along `dim` into halves a and b, and returns a * sigmoid(b). */
    fun glu(input: Tensor, dim: Int = -1): Tensor = callNative("F.glu", input, dim) as Tensor
    /** Returns log(1 + exp(beta * input)) / beta, or `input` where beta * input exceeds `threshold`. */
    fun softplus(input: Tensor, beta: Number = 1, threshold: Number = 20): Tensor = callNative("F.softplus", input, beta, threshold) as Tensor
    /** Returns input / (1 + |input|). */
    fun softsign(input: Tensor): Tensor = callNative("F.softsign", input) as Tensor
    /** Returns log(sigmoid(input)), computed stably. */
    fun logsigmoid(input: Tensor): Tensor = callNative("F.logsigmoid", input) as Tensor
    /** Clamps the values to [min_val, max_val]. The gradient is zero at the bounds. */
    fun hardtanh(input: Tensor, minVal: Scalar = -1, maxVal: Scalar = 1, inplace: Boolean = false): Tensor = callNative("F.hardtanh", input, minVal, maxVal, inplace) as Tensor
    /** Returns relu6(input + 3) / 6. */
    fun hardsigmoid(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.hardsigmoid", input, inplace) as Tensor
    /** Returns input * hardsigmoid(input). */
    fun hardswish(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.hardswish", input, inplace) as Tensor
    /** Returns `input` where it is positive, and alpha * (exp(input / alpha) - 1) elsewhere. */
    fun celu(input: Tensor, alpha: Number = 1, inplace: Boolean = false): Tensor = callNative("F.celu", input, alpha, inplace) as Tensor
    /** Returns `input` where it is above `threshold`, and `value` elsewhere. */
    fun threshold(input: Tensor, threshold: Scalar, value: Scalar, inplace: Boolean = false): Tensor = callNative("F.threshold", input, threshold, value, inplace) as Tensor
    /** Returns 0 where |input| is at most `lambd`, and `input` elsewhere. */
    fun hardshrink(input: Tensor, lambd: Number = 0.5): Tensor = callNative("F.hardshrink", input, lambd) as Tensor
    /** Moves each value towards zero by at most `lambd`. */
    fun softshrink(input: Tensor, lambd: Number = 0.5): Tensor = callNative("F.softshrink", input, lambd) as Tensor
    /** Returns input - tanh(input). */
    fun tanhshrink(input: Tensor): Tensor = callNative("F.tanhshrink", input) as Tensor
    /** Returns softmax(-input). */
    fun softmin(input: Tensor, dim: Int, dtype: DType? = null): Tensor = callNative("F.softmin", input, dim, dtype ?: Absent) as Tensor
    /** Draws a differentiable sample of a class from `logits`, at the temperature `tau`. With `hard` it is one-hot, and has the gradient of the soft sample. `eps` has no effect. */
    fun gumbelSoftmax(logits: Tensor, tau: Number = 1, hard: Boolean = false, eps: Number = 1e-10, dim: Int = -1): Tensor = callNative("F.gumbel_softmax", logits, tau, hard, eps, dim) as Tensor
    /** Returns input @ weight.T + bias. */
    fun linear(input: Tensor, weight: Tensor, bias: Tensor? = null): Tensor = callNative("F.linear", input, weight, bias ?: Absent) as Tensor
    /** Returns input1 @ weight[k] @ input2 + bias[k] for each output k, over the inputs' last dimension. */
    fun bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor? = null): Tensor = callNative("F.bilinear", input1, input2, weight, bias ?: Absent) as Tensor
    /** Looks up the rows of `weight` at the indices in `input`. `paddingIdx`: The index of a row that receives no gradient. `maxNorm`: If set, each row that is looked up is first rescaled in place to at most this norm. `scaleGradByFreq`: Whether a row's gradient is divided by the number of times that it was looked up. `sparse`: Has no effect: gradients are dense. */
    fun embedding(input: Tensor, weight: Tensor, paddingIdx: Int? = null, maxNorm: Number? = null, normType: Number = 2, scaleGradByFreq: Boolean = false, sparse: Boolean = false): Tensor = callNative("F.embedding", input, weight, paddingIdx ?: Absent, maxNorm ?: Absent, normType, scaleGradByFreq, sparse) as Tensor
    /** Looks up the rows of `weight` for each bag of indices, and combines them. An empty bag gives zeros. `offsets`: For a 1-D input: where each bag starts. Each row of a 2-D input is a bag. `maxNorm`: This and the next two are as in `embedding`. `mode`: "sum", "mean" or "max". `sparse`: Has no effect: gradients are dense. `perSampleWeights`: For "sum": a factor for each index. `includeLastOffset`: Whether the last offset is where the last bag ends. `paddingIdx`: An index that is left out of its bag. */
    fun embeddingBag(input: Tensor, weight: Tensor, offsets: Tensor? = null, maxNorm: Number? = null, normType: Number = 2, scaleGradByFreq: Boolean = false, mode: String = "mean", sparse: Boolean = false, perSampleWeights: Tensor? = null, includeLastOffset: Boolean = false, paddingIdx: Int? = null): Tensor = callNative("F.embedding_bag", input, weight, offsets ?: Absent, maxNorm ?: Absent, normType, scaleGradByFreq, mode, sparse, perSampleWeights ?: Absent, includeLastOffset, paddingIdx ?: Absent) as Tensor
    /** One-hot encodes indices along a new last dimension. A `numClasses` of -1 means the largest index plus 1, and works only if `input` was created from host data. */
    fun oneHot(input: Tensor, numClasses: Int = -1): Tensor = callNative("F.one_hot", input, numClasses) as Tensor
    /** During training, zeroes each element with probability `p` and scales the rest by 1 / (1 - p). */
    fun dropout(input: Tensor, p: Number = 0.5, training: Boolean = true, inplace: Boolean = false): Tensor = callNative("F.dropout", input, p, training, inplace) as Tensor
    /** Like `dropout`, but zeroes whole channels of an input [N, C, L] or [C, L]. */
    fun dropout1d(input: Tensor, p: Number = 0.5, training: Boolean = true, inplace: Boolean = false): Tensor = callNative("F.dropout1d", input, p, training, inplace) as Tensor
    /** Like `dropout`, but zeroes whole channels of an input [N, C, ...]. */
    fun dropout2d(input: Tensor, p: Number = 0.5, training: Boolean = true, inplace: Boolean = false): Tensor = callNative("F.dropout2d", input, p, training, inplace) as Tensor
    /** Like `dropout`, but zeroes whole channels of an input [N, C, D, H, W] or [C, D, H, W]. */
    fun dropout3d(input: Tensor, p: Number = 0.5, training: Boolean = true, inplace: Boolean = false): Tensor = callNative("F.dropout3d", input, p, training, inplace) as Tensor
    /** Returns softmax(query @ key.T * scale + mask) @ value. A query with every key masked out produces zeros. `attnMask`: A bool mask that is true where a query may attend to a key, or a float mask that is added to the scores. `scale`: Defaults to 1 / sqrt(E), where E is the query's last dimension. `enableGqa`: Enables grouped-query attention, in which several query heads share one key and value head. `windowSize`: A sliding window: query i sees only the keys from i - window_size[0] to i + window_size[1]. -1 means no limit. One number stands for both. */
    fun scaledDotProductAttention(query: Tensor, key: Tensor, value: Tensor, attnMask: Tensor? = null, dropoutP: Number = 0, isCausal: Boolean = false, scale: Number? = null, enableGqa: Boolean = false, windowSize: Ints = -1): Tensor = callNative("F.scaled_dot_product_attention", query, key, value, attnMask ?: Absent, dropoutP, isCausal, scale ?: Absent, enableGqa, windowSize) as Tensor
    /** Applies a 1-D convolution (cross-correlation) to an input [N, C, L], with a weight [O, C / groups, K]. */
    fun conv1d(input: Tensor, weight: Tensor, bias: Tensor? = null, stride: Ints = 1, padding: Padding = 0, dilation: Ints = 1, groups: Int = 1): Tensor = callNative("F.conv1d", input, weight, bias ?: Absent, stride, padding, dilation, groups) as Tensor
    /** Applies a 2-D convolution (cross-correlation) to an input [N, C, H, W], with a weight [O, C / groups, KH, KW]. */
    fun conv2d(input: Tensor, weight: Tensor, bias: Tensor? = null, stride: Ints = 1, padding: Padding = 0, dilation: Ints = 1, groups: Int = 1): Tensor = callNative("F.conv2d", input, weight, bias ?: Absent, stride, padding, dilation, groups) as Tensor
    /** Applies a 3-D convolution to an input [N, C, D, H, W], with a weight [O, C / groups, KD, KH, KW]. */
    fun conv3d(input: Tensor, weight: Tensor, bias: Tensor? = null, stride: Ints = 1, padding: Padding = 0, dilation: Ints = 1, groups: Int = 1): Tensor = callNative("F.conv3d", input, weight, bias ?: Absent, stride, padding, dilation, groups) as Tensor
    /** Applies a 1-D transposed convolution, with a weight [C, O / groups, K]. `outputPadding`: Extra size added to one side of the output. Must be smaller than the stride or the dilation. */
    fun convTranspose1d(input: Tensor, weight: Tensor, bias: Tensor? = null, stride: Ints = 1, padding: Ints = 0, outputPadding: Ints = 0, groups: Int = 1, dilation: Ints = 1): Tensor = callNative("F.conv_transpose1d", input, weight, bias ?: Absent, stride, padding, outputPadding, groups, dilation) as Tensor
    /** Applies a 2-D transposed convolution, with a weight [C, O / groups, KH, KW]. `outputPadding`: Extra size added to one side of the output. Must be smaller than the stride or the dilation. */
    fun convTranspose2d(input: Tensor, weight: Tensor, bias: Tensor? = null, stride: Ints = 1, padding: Ints = 0, outputPadding: Ints = 0, groups: Int = 1, dilation: Ints = 1): Tensor = callNative("F.conv_transpose2d", input, weight, bias ?: Absent, stride, padding, outputPadding, groups, dilation) as Tensor
    /** Applies a 3-D transposed convolution, with a weight [C, O / groups, KD, KH, KW]. `outputPadding`: Extra size added to one side of the output. Must be smaller than the stride or the dilation. */
    fun convTranspose3d(input: Tensor, weight: Tensor, bias: Tensor? = null, stride: Ints = 1, padding: Ints = 0, outputPadding: Ints = 0, groups: Int = 1, dilation: Ints = 1): Tensor = callNative("F.conv_transpose3d", input, weight, bias ?: Absent, stride, padding, outputPadding, groups, dilation) as Tensor
    /** Extracts the sliding windows of an input [N, C, H, W] as columns [N, C * KH * KW, windows]. */
    fun unfold(input: Tensor, kernelSize: Ints, dilation: Ints = 1, padding: Ints = 0, stride: Ints = 1): Tensor = callNative("F.unfold", input, kernelSize, dilation, padding, stride) as Tensor
    /** Combines the columns that `unfold` produces into images of `outputSize`. Overlapping windows are summed. */
    fun fold(input: Tensor, outputSize: Ints, kernelSize: Ints, dilation: Ints = 1, padding: Ints = 0, stride: Ints = 1): Tensor = callNative("F.fold", input, outputSize, kernelSize, dilation, padding, stride) as Tensor
    /** Applies max pooling to an input [N, C, L]. In a tie, the first maximum receives the gradient. `stride`: Defaults to `kernelSize`. */
    fun maxPool1d(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, dilation: Ints = 1, ceilMode: Boolean = false): Tensor = callNative("F.max_pool1d", input, kernelSize, stride ?: Absent, padding, dilation, ceilMode, false) as Tensor
    /** Like `maxPool1d`, but also returns the index of each maximum. `stride`: Defaults to `kernelSize`. */
    fun maxPool1dWithIndices(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, dilation: Ints = 1, ceilMode: Boolean = false): ValuesIndices = ValuesIndices.from(callNative("F.max_pool1d", input, kernelSize, stride ?: Absent, padding, dilation, ceilMode, true) as Map<*, *>)
    /** Applies max pooling to an input [N, C, H, W]. In a tie, the first maximum receives the gradient. `stride`: Defaults to `kernelSize`. */
    fun maxPool2d(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, dilation: Ints = 1, ceilMode: Boolean = false): Tensor = callNative("F.max_pool2d", input, kernelSize, stride ?: Absent, padding, dilation, ceilMode, false) as Tensor
    /** Like `maxPool2d`, but also returns the index of each maximum in its flattened H * W plane. `stride`: Defaults to `kernelSize`. */
    fun maxPool2dWithIndices(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, dilation: Ints = 1, ceilMode: Boolean = false): ValuesIndices = ValuesIndices.from(callNative("F.max_pool2d", input, kernelSize, stride ?: Absent, padding, dilation, ceilMode, true) as Map<*, *>)
    /** Applies max pooling to an input [N, C, D, H, W]. In a tie, the first maximum receives the gradient. `stride`: Defaults to `kernelSize`. */
    fun maxPool3d(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, dilation: Ints = 1, ceilMode: Boolean = false): Tensor = callNative("F.max_pool3d", input, kernelSize, stride ?: Absent, padding, dilation, ceilMode, false) as Tensor
    /** Like `maxPool3d`, but also returns the index of each maximum in its flattened D * H * W volume. `stride`: Defaults to `kernelSize`. */
    fun maxPool3dWithIndices(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, dilation: Ints = 1, ceilMode: Boolean = false): ValuesIndices = ValuesIndices.from(callNative("F.max_pool3d", input, kernelSize, stride ?: Absent, padding, dilation, ceilMode, true) as Map<*, *>)
    /** Puts the maxima of `maxPool1d` back at their `indices`, among zeros. `stride`: Defaults to `kernelSize`. `outputSize`: The pool's input size, with or without its first two dimensions. Defaults to the smallest that is possible. */
    fun maxUnpool1d(input: Tensor, indices: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, outputSize: Ints? = null): Tensor = callNative("F.max_unpool1d", input, indices, kernelSize, stride ?: Absent, padding, outputSize ?: Absent) as Tensor
    /** Puts the maxima of `maxPool2d` back at their `indices`, among zeros. `stride`: Defaults to `kernelSize`. `outputSize`: The pool's input size, with or without its first two dimensions. Defaults to the smallest that is possible. */
    fun maxUnpool2d(input: Tensor, indices: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, outputSize: Ints? = null): Tensor = callNative("F.max_unpool2d", input, indices, kernelSize, stride ?: Absent, padding, outputSize ?: Absent) as Tensor
    /** Puts the maxima of `maxPool3d` back at their `indices`, among zeros. `stride`: Defaults to `kernelSize`. `outputSize`: The pool's input size, with or without its first two dimensions. Defaults to the smallest that is possible. */
    fun maxUnpool3d(input: Tensor, indices: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, outputSize: Ints? = null): Tensor = callNative("F.max_unpool3d", input, indices, kernelSize, stride ?: Absent, padding, outputSize ?: Absent) as Tensor
    /** Applies average pooling to an input [N, C, L]. `stride`: Defaults to `kernelSize`. */
    fun avgPool1d(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, ceilMode: Boolean = false, countIncludePad: Boolean = true, divisorOverride: Int? = null): Tensor = callNative("F.avg_pool1d", input, kernelSize, stride ?: Absent, padding, ceilMode, countIncludePad, divisorOverride ?: Absent) as Tensor
    /** Applies average pooling to an input [N, C, H, W]. `stride`: Defaults to `kernelSize`. */
    fun avgPool2d(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, ceilMode: Boolean = false, countIncludePad: Boolean = true, divisorOverride: Int? = null): Tensor = callNative("F.avg_pool2d", input, kernelSize, stride ?: Absent, padding, ceilMode, countIncludePad, divisorOverride ?: Absent) as Tensor
    /** Applies average pooling to an input [N, C, D, H, W]. `stride`: Defaults to `kernelSize`. */
    fun avgPool3d(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, ceilMode: Boolean = false, countIncludePad: Boolean = true, divisorOverride: Int? = null): Tensor = callNative("F.avg_pool3d", input, kernelSize, stride ?: Absent, padding, ceilMode, countIncludePad, divisorOverride ?: Absent) as Tensor
    /** Applies 1-D max pooling, with windows chosen to produce `outputSize`. */
    fun adaptiveMaxPool1d(input: Tensor, outputSize: Ints): Tensor = callNative("F.adaptive_max_pool1d", input, outputSize, false) as Tensor
    /** Like `adaptiveMaxPool1d`, but also returns the index of each maximum. */
    fun adaptiveMaxPool1dWithIndices(input: Tensor, outputSize: Ints): ValuesIndices = ValuesIndices.from(callNative("F.adaptive_max_pool1d", input, outputSize, true) as Map<*, *>)
    /** Applies 2-D max pooling, with windows chosen to produce `outputSize`. */
    fun adaptiveMaxPool2d(input: Tensor, outputSize: Ints): Tensor = callNative("F.adaptive_max_pool2d", input, outputSize, false) as Tensor
    /** Like `adaptiveMaxPool2d`, but also returns the index of each maximum in its flattened H * W plane. */
    fun adaptiveMaxPool2dWithIndices(input: Tensor, outputSize: Ints): ValuesIndices = ValuesIndices.from(callNative("F.adaptive_max_pool2d", input, outputSize, true) as Map<*, *>)
    /** Applies 1-D average pooling, with windows chosen to produce `outputSize`. */
    fun adaptiveAvgPool1d(input: Tensor, outputSize: Ints): Tensor = callNative("F.adaptive_avg_pool1d", input, outputSize) as Tensor
    /** Applies 2-D average pooling, with windows chosen to produce `outputSize`. */
    fun adaptiveAvgPool2d(input: Tensor, outputSize: Ints): Tensor = callNative("F.adaptive_avg_pool2d", input, outputSize) as Tensor
    /** Applies 3-D average pooling, with windows chosen to produce `outputSize`. */
    fun adaptiveAvgPool3d(input: Tensor, outputSize: Ints): Tensor = callNative("F.adaptive_avg_pool3d", input, outputSize) as Tensor
    /** Pads `input`. `pad` holds (before, after) pairs, starting from the last dimension. Negative amounts crop. `mode` is "constant", "reflect", "replicate" or "circular". */
    fun pad(input: Tensor, pad: Ints, mode: String = "constant", value: Scalar = 0): Tensor = callNative("F.pad", input, pad, mode, value) as Tensor
    /** Resizes an input [N, C, ...] that has one to three spatial dimensions. `size`: The output size. Set either this or `scaleFactor`. `mode`: "nearest", "nearest-exact", "linear", "bilinear", "trilinear", "bicubic" or "area". `antialias`: Whether to filter out aliasing when downsampling. Only for "bilinear" and "bicubic". */
    fun interpolate(input: Tensor, size: Ints? = null, scaleFactor: Reals? = null, mode: String = "nearest", alignCorners: Boolean? = null, recomputeScaleFactor: Boolean? = null, antialias: Boolean = false): Tensor = callNative("F.interpolate", input, size ?: Absent, scaleFactor ?: Absent, mode, alignCorners ?: Absent, recomputeScaleFactor ?: Absent, antialias) as Tensor
    /** Rearranges [..., C * r * r, H, W] as [..., C, H * r, W * r]. */
    fun pixelShuffle(input: Tensor, upscaleFactor: Int): Tensor = callNative("F.pixel_shuffle", input, upscaleFactor) as Tensor
    /** Reverses `pixelShuffle`. */
    fun pixelUnshuffle(input: Tensor, downscaleFactor: Int): Tensor = callNative("F.pixel_unshuffle", input, downscaleFactor) as Tensor
    /** Interleaves the channels of `groups` equal groups. */
    fun channelShuffle(input: Tensor, groups: Int): Tensor = callNative("F.channel_shuffle", input, groups) as Tensor
    /** Samples images [N, C, H, W] at the points (x, y) of `grid` [N, OH, OW, 2], which run from -1 to 1. For volumes, the points are (x, y, z). `mode`: "bilinear", "nearest", or for images "bicubic". `paddingMode`: What lies outside the input: "zeros", "border" or "reflection". `alignCorners`: Whether -1 and 1 are the centres of the corner pixels, and not their outer edges. */
    fun gridSample(input: Tensor, grid: Tensor, mode: String = "bilinear", paddingMode: String = "zeros", alignCorners: Boolean = false): Tensor = callNative("F.grid_sample", input, grid, mode, paddingMode, alignCorners) as Tensor
    /** Returns the grid for `gridSample` that applies the affine maps `theta`, [N, 2, 3] or [N, 3, 4], to an output of `size`. */
    fun affineGrid(theta: Tensor, size: Ints, alignCorners: Boolean = false): Tensor = callNative("F.affine_grid", theta, size, alignCorners) as Tensor
    /** Normalises each channel. In training, uses the batch statistics and updates the running statistics. */
    fun batchNorm(input: Tensor, runningMean: Tensor?, runningVar: Tensor?, weight: Tensor? = null, bias: Tensor? = null, training: Boolean = false, momentum: Number = 0.1, eps: Number = 1e-5): Tensor = callNative("F.batch_norm", input, runningMean, runningVar, weight ?: Absent, bias ?: Absent, training, momentum, eps) as Tensor
    /** Normalises each channel of each sample. */
    fun instanceNorm(input: Tensor, runningMean: Tensor? = null, runningVar: Tensor? = null, weight: Tensor? = null, bias: Tensor? = null, useInputStats: Boolean = true, momentum: Number = 0.1, eps: Number = 1e-5): Tensor = callNative("F.instance_norm", input, runningMean ?: Absent, runningVar ?: Absent, weight ?: Absent, bias ?: Absent, useInputStats, momentum, eps) as Tensor
    /** Normalises each group of channels of each sample. */
    fun groupNorm(input: Tensor, numGroups: Int, weight: Tensor? = null, bias: Tensor? = null, eps: Number = 1e-5): Tensor = callNative("F.group_norm", input, numGroups, weight ?: Absent, bias ?: Absent, eps) as Tensor
    /** Normalises over the last dimensions, which must match `normalizedShape`. */
    fun layerNorm(input: Tensor, normalizedShape: Ints, weight: Tensor? = null, bias: Tensor? = null, eps: Number = 1e-5): Tensor = callNative("F.layer_norm", input, normalizedShape, weight ?: Absent, bias ?: Absent, eps) as Tensor
    /** Divides by the root mean square over the last dimensions. `eps` defaults to float32's machine epsilon. */
    fun rmsNorm(input: Tensor, normalizedShape: Ints, weight: Tensor? = null, eps: Number? = null): Tensor = callNative("F.rms_norm", input, normalizedShape, weight ?: Absent, eps ?: Absent) as Tensor
    /** Divides by (k + alpha * the mean square of `size` neighbouring channels) ^ beta. */
    fun localResponseNorm(input: Tensor, size: Int, alpha: Number = 1e-4, beta: Number = 0.75, k: Number = 1): Tensor = callNative("F.local_response_norm", input, size, alpha, beta, k) as Tensor
    /** Divides by the `p`-norm along `dim`, or by `eps` if that is larger. */
    fun normalize(input: Tensor, p: Number = 2, dim: Ints = 1, eps: Number = 1e-12): Tensor = callNative("F.normalize", input, p, dim, eps) as Tensor
    /** Returns the cosine similarity of `x1` and `x2` along `dim`. */
    fun cosineSimilarity(x1: Tensor, x2: Tensor, dim: Int = 1, eps: Number = 1e-8): Tensor = callNative("F.cosine_similarity", x1, x2, dim, eps) as Tensor
    /** Returns the `p`-norm of x1 - x2 + eps along the last dimension. */
    fun pairwiseDistance(x1: Tensor, x2: Tensor, p: Number = 2, eps: Number = 1e-6, keepdim: Boolean = false): Tensor = callNative("F.pairwise_distance", x1, x2, p, eps, keepdim) as Tensor
    /** Computes the negative log likelihood of the class indices in `target`, given log probabilities [N, C, ...]. `weight`: One weight per class. */
    fun nllLoss(input: Tensor, target: Tensor, weight: Tensor? = null, sizeAverage: Boolean? = null, ignoreIndex: Int = -100, reduce: Boolean? = null, reduction: String = "mean"): Tensor = callNative("F.nll_loss", input, target, weight ?: Absent, sizeAverage ?: Absent, ignoreIndex, reduce ?: Absent, reduction) as Tensor
    /** Computes the cross-entropy of logits [N, C, ...]. `target` holds class indices, or probabilities shaped like `input`. `weight`: One weight per class. */
    fun crossEntropy(input: Tensor, target: Tensor, weight: Tensor? = null, sizeAverage: Boolean? = null, ignoreIndex: Int = -100, reduce: Boolean? = null, reduction: String = "mean", labelSmoothing: Number = 0): Tensor = callNative("F.cross_entropy", input, target, weight ?: Absent, sizeAverage ?: Absent, ignoreIndex, reduce ?: Absent, reduction, labelSmoothing) as Tensor
    /** Computes `cross_entropy(linear(input, linear_weight), target)` in chunks, so that it never holds all the logits. `linearBias`: One bias per class. `weight`: One weight per class. */
    fun linearCrossEntropy(input: Tensor, linearWeight: Tensor, target: Tensor, linearBias: Tensor? = null, weight: Tensor? = null, reduction: String = "mean", ignoreIndex: Int = -100, labelSmoothing: Number = 0): Tensor = callNative("F.linear_cross_entropy", input, linearWeight, target, linearBias ?: Absent, weight ?: Absent, reduction, ignoreIndex, labelSmoothing) as Tensor
    /** Computes the binary cross-entropy between probabilities and `target`. Logarithms are clamped to at least -100. */
    fun binaryCrossEntropy(input: Tensor, target: Tensor, weight: Tensor? = null, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean"): Tensor = callNative("F.binary_cross_entropy", input, target, weight ?: Absent, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Tensor
    /** Computes `binaryCrossEntropy` of sigmoid(input) in a numerically stable way. `posWeight`: The weight of positive examples. */
    fun binaryCrossEntropyWithLogits(input: Tensor, target: Tensor, weight: Tensor? = null, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", posWeight: Tensor? = null): Tensor = callNative("F.binary_cross_entropy_with_logits", input, target, weight ?: Absent, sizeAverage ?: Absent, reduce ?: Absent, reduction, posWeight ?: Absent) as Tensor
    /** Computes the Kullback-Leibler divergence KL(target || input). `input` holds log probabilities. `reduction`: Also accepts "batchmean", which divides the sum by the batch size. */
    fun klDiv(input: Tensor, target: Tensor, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", logTarget: Boolean = false): Tensor = callNative("F.kl_div", input, target, sizeAverage ?: Absent, reduce ?: Absent, reduction, logTarget) as Tensor
    /** Computes the squared error, averaged by default. `weight`: One weight per element. The "mean" reduction divides by the sum of the weights. */
    fun mseLoss(input: Tensor, target: Tensor, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", weight: Tensor? = null): Tensor = callNative("F.mse_loss", input, target, sizeAverage ?: Absent, reduce ?: Absent, reduction, weight ?: Absent) as Tensor
    /** Computes the absolute error, averaged by default. `weight`: One weight per element. The "mean" reduction divides by the sum of the weights. */
    fun l1Loss(input: Tensor, target: Tensor, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", weight: Tensor? = null): Tensor = callNative("F.l1_loss", input, target, sizeAverage ?: Absent, reduce ?: Absent, reduction, weight ?: Absent) as Tensor
    /** Computes the Huber loss: half the squared error for errors up to `delta`, and linear beyond that. `weight`: One weight per element. */
    fun huberLoss(input: Tensor, target: Tensor, reduction: String = "mean", delta: Number = 1, weight: Tensor? = null): Tensor = callNative("F.huber_loss", input, target, reduction, delta, weight ?: Absent) as Tensor
    /** Computes `huberLoss` with delta = `beta`, divided by `beta`. */
    fun smoothL1Loss(input: Tensor, target: Tensor, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", beta: Number = 1): Tensor = callNative("F.smooth_l1_loss", input, target, sizeAverage ?: Absent, reduce ?: Absent, reduction, beta) as Tensor
    /** Computes log(1 + exp(-target * input)), for targets of 1 or -1. */
    fun softMarginLoss(input: Tensor, target: Tensor, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean"): Tensor = callNative("F.soft_margin_loss", input, target, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Tensor
    /** Computes the mean of `binaryCrossEntropyWithLogits` over the last dimension, for each sample. */
    fun multilabelSoftMarginLoss(input: Tensor, target: Tensor, weight: Tensor? = null, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean"): Tensor = callNative("F.multilabel_soft_margin_loss", input, target, weight ?: Absent, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Tensor
    /** Computes max(0, margin - target * (input1 - input2)). A target of 1 ranks `input1` higher, and -1 `input2`. */
    fun marginRankingLoss(input1: Tensor, input2: Tensor, target: Tensor, margin: Number = 0, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean"): Tensor = callNative("F.margin_ranking_loss", input1, input2, target, margin, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Tensor
    /** Computes 1 - cos(input1, input2) where the target is 1, and max(0, cos - margin) where it is -1. */
    fun cosineEmbeddingLoss(input1: Tensor, input2: Tensor, target: Tensor, margin: Number = 0, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean"): Tensor = callNative("F.cosine_embedding_loss", input1, input2, target, margin, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Tensor
    /** Computes the distance `input` where the target is 1, and max(0, margin - input) where it is -1. */
    fun hingeEmbeddingLoss(input: Tensor, target: Tensor, margin: Number = 1, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean"): Tensor = callNative("F.hinge_embedding_loss", input, target, margin, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Tensor
    /** Computes the hinge loss of scores [N, C] against class indices. `p`: 1 or 2. `weight`: One weight per class. */
    fun multiMarginLoss(input: Tensor, target: Tensor, p: Int = 1, margin: Number = 1, weight: Tensor? = null, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean"): Tensor = callNative("F.multi_margin_loss", input, target, p, margin, weight ?: Absent, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Tensor
    /** Computes max(0, margin + distance(anchor, positive) - distance(anchor, negative)). `swap`: Whether the negative's distance is the smaller of those to the anchor and to the positive. */
    fun tripletMarginLoss(anchor: Tensor, positive: Tensor, negative: Tensor, margin: Number = 1, p: Number = 2, eps: Number = 1e-6, swap: Boolean = false, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean"): Tensor = callNative("F.triplet_margin_loss", anchor, positive, negative, margin, p, eps, swap, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Tensor
    /** Computes the negative log likelihood of `target` under a normal distribution of mean `input` and variance `var`. `full`: Whether to include the constant term. `eps`: The least variance. */
    fun gaussianNllLoss(input: Tensor, target: Tensor, `var`: Operand, full: Boolean = false, eps: Number = 1e-6, reduction: String = "mean"): Tensor = callNative("F.gaussian_nll_loss", input, target, `var`, full, eps, reduction) as Tensor
    /** Computes the negative log likelihood of the counts `target` under a Poisson distribution. `logInput`: Whether the input is the logarithm of the rate. `full`: Whether to include Stirling's approximation of log(target!). */
    fun poissonNllLoss(input: Tensor, target: Tensor, logInput: Boolean = true, full: Boolean = false, sizeAverage: Boolean? = null, eps: Number = 1e-8, reduce: Boolean? = null, reduction: String = "mean"): Tensor = callNative("F.poisson_nll_loss", input, target, logInput, full, sizeAverage ?: Absent, eps, reduce ?: Absent, reduction) as Tensor
    /** Computes the connectionist temporal classification loss of log probabilities [T, N, C]. `targets` is padded to [N, S], or holds all targets one after another. `reduction`: "mean" first divides each loss by its target's length. `zeroInfinity`: Whether a target that cannot fit its input gives 0, and not infinity. */
    fun ctcLoss(logProbs: Tensor, targets: Tensor, inputLengths: Tensor, targetLengths: Tensor, blank: Int = 0, reduction: String = "mean", zeroInfinity: Boolean = false): Tensor = callNative("F.ctc_loss", logProbs, targets, inputLengths, targetLengths, blank, reduction, zeroInfinity) as Tensor
    /** The same, for lengths that the host knows. `reduction`: "mean" first divides each loss by its target's length. `zeroInfinity`: Whether a target that cannot fit its input gives 0, and not infinity. */
    fun ctcLoss(logProbs: Tensor, targets: Tensor, inputLengths: Ints, targetLengths: Ints, blank: Int = 0, reduction: String = "mean", zeroInfinity: Boolean = false): Tensor = callNative("F.ctc_loss", logProbs, targets, inputLengths, targetLengths, blank, reduction, zeroInfinity) as Tensor
}

/** Returns a tensor of zeros. */
fun zeros(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("zeros", size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns a tensor of zeros. */
fun zeros(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("zeros", size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns a tensor of ones. */
fun ones(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("ones", size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns a tensor of ones. */
fun ones(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("ones", size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns a tensor filled with `fillValue`. The dtype defaults to float32. */
fun full(size: Ints, fillValue: Scalar, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("full", size, fillValue, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Same as `zeros`: everygrad never leaves a tensor uninitialised. */
fun empty(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("empty", size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Same as `zeros`: everygrad never leaves a tensor uninitialised. */
fun empty(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("empty", size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns zeros with the shape, dtype and device of `input`. */
fun zerosLike(input: Tensor, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("zeros_like", input, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns ones with the shape, dtype and device of `input`. */
fun onesLike(input: Tensor, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("ones_like", input, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns a tensor filled with `fillValue`, with the shape, dtype and device of `input`. */
fun fullLike(input: Tensor, fillValue: Scalar, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("full_like", input, fillValue, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Same as `zerosLike`. */
fun emptyLike(input: Tensor, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("empty_like", input, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns the numbers from 0 up to, but not including, `end`. */
fun arange(end: Scalar, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("arange", end, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns the numbers in [start, end), `step` apart. The dtype defaults to int32 if all three are integers. */
fun arange(start: Scalar, end: Scalar, step: Scalar = 1, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("arange", start, end, step, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns `steps` evenly spaced numbers, from `start` to `end` inclusive. */
fun linspace(start: Number, end: Number, steps: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("linspace", start, end, steps, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns an `n` by `m` matrix with ones on the diagonal and zeros elsewhere. `m` defaults to `n`. */
fun eye(n: Int, m: Int? = null, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("eye", n, m ?: Absent, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns a Hann window. A `periodic` one, which suits `stft`, is a longer one without its last point. */
fun hannWindow(windowLength: Int, periodic: Boolean = true, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("hann_window", windowLength, periodic, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns the window alpha - beta * cos(2 pi n / N). `periodic` is as in `hannWindow`. */
fun hammingWindow(windowLength: Int, periodic: Boolean = true, alpha: Number = 0.54, beta: Number = 0.46, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("hamming_window", windowLength, periodic, alpha, beta, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns a Blackman window. `periodic` is as in `hannWindow`. */
fun blackmanWindow(windowLength: Int, periodic: Boolean = true, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("blackman_window", windowLength, periodic, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns uniform random numbers in [0, 1). */
fun rand(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("rand", size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns uniform random numbers in [0, 1). */
fun rand(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("rand", size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns standard normal random numbers. */
fun randn(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randn", size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns standard normal random numbers. */
fun randn(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randn", size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns uniform random integers in [0, high). */
fun randint(high: Int, size: Ints, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randint", high, size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns uniform random integers in [low, high). */
fun randint(low: Int, high: Int, size: Ints, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randint", low, high, size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Like `rand`, with the shape and device of `input`. */
fun randLike(input: Tensor, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("rand_like", input, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Like `randn`, with the shape and device of `input`. */
fun randnLike(input: Tensor, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randn_like", input, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Like `randint`, with the shape, dtype and device of `input`. */
fun randintLike(input: Tensor, high: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randint_like", input, high, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Like `randint`, with the shape, dtype and device of `input`. */
fun randintLike(input: Tensor, low: Int, high: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randint_like", input, low, high, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Draws one normal random number for each element of `mean` and `std`, which are broadcast together. */
fun normal(mean: Operand, std: Operand = 1): Tensor = callNative("normal", mean, std) as Tensor
/** Returns normal random numbers with the given mean and standard deviation. */
fun normal(mean: Number, std: Number, size: Ints, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("normal", mean, std, size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Returns the integers from 0 to `n` - 1 in a random order. */
fun randperm(n: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randperm", n, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Tests whether each of `elements` is among `testElements`. `assumeUnique` has no effect. */
fun isin(elements: Operand, testElements: Operand, assumeUnique: Boolean = false, invert: Boolean = false): Tensor = callNative("isin", elements, testElements, assumeUnique, invert) as Tensor
/** Returns `input` where `condition` is true, and `other` elsewhere. */
fun where(condition: Tensor, input: Operand, other: Operand): Tensor = callNative("where", condition, input, other) as Tensor
/** Returns `var` and `mean`. */
fun varMean(x: Tensor, dim: Ints? = null, correction: Scalar = 1, keepdim: Boolean = false, unbiased: Boolean? = null): List<Tensor> = callNative("var_mean", x, dim ?: Absent, correction, keepdim, unbiased ?: Absent).asList { it as Tensor }
/** Returns `std` and `mean`. */
fun stdMean(x: Tensor, dim: Ints? = null, correction: Scalar = 1, keepdim: Boolean = false, unbiased: Boolean? = null): List<Tensor> = callNative("std_mean", x, dim ?: Absent, correction, keepdim, unbiased ?: Absent).asList { it as Tensor }
/** Returns the `p`-norm distance from each row of `x1` to each row of `x2`. `computeMode` says when a matrix product, which is faster and less exact, serves for a `p` of 2. By default it does above 25 rows. */
fun cdist(x1: Tensor, x2: Tensor, p: Number = 2, computeMode: String = "use_mm_for_euclid_dist_if_necessary"): Tensor = callNative("cdist", x1, x2, p, computeMode) as Tensor
/** Integrates `y` along `dim` by the trapezoidal rule. Its points are at `x`, or else `dx` apart. */
fun trapezoid(y: Tensor, x: Tensor? = null, dx: Number = 1, dim: Int = -1): Tensor = callNative("trapezoid", y, x ?: Absent, dx, dim) as Tensor
/** Returns where each of `values` would be inserted in the last dimension of `sortedSequence`: before equal entries, or with `right` after them. `side` is "left" or "right". `sorter` gives the order of a sequence that is not sorted. */
fun searchsorted(sortedSequence: Tensor, values: Operand, outInt32: Boolean = false, right: Boolean = false, side: String? = null, sorter: Tensor? = null): Tensor = callNative("searchsorted", sortedSequence, values, outInt32, right, side ?: Absent, sorter ?: Absent) as Tensor
/** Same as `searchsorted(boundaries, values)`, for 1-D boundaries. */
fun bucketize(values: Operand, boundaries: Tensor, outInt32: Boolean = false, right: Boolean = false): Tensor = callNative("bucketize", values, boundaries, outInt32, right) as Tensor
/** Reshapes a scalar to [1]. */
fun atleast_1d(tensor: Tensor): Tensor = callNative("atleast_1d", tensor) as Tensor
/** Applies `atleast_1d` to each tensor. */
fun atleast_1d(tensors: List<Tensor>): List<Tensor> = callNative("atleast_1d", tensors).asList { it as Tensor }
/** Reshapes a scalar to [1, 1], and [N] to [1, N]. */
fun atleast_2d(tensor: Tensor): Tensor = callNative("atleast_2d", tensor) as Tensor
/** Applies `atleast_2d` to each tensor. */
fun atleast_2d(tensors: List<Tensor>): List<Tensor> = callNative("atleast_2d", tensors).asList { it as Tensor }
/** Applies `atleast_2d`, and then reshapes [M, N] to [M, N, 1]. */
fun atleast_3d(tensor: Tensor): Tensor = callNative("atleast_3d", tensor) as Tensor
/** Applies `atleast_3d` to each tensor. */
fun atleast_3d(tensors: List<Tensor>): List<Tensor> = callNative("atleast_3d", tensors).asList { it as Tensor }
/** Expands the tensors to their common shape. */
fun broadcastTensors(tensors: List<Tensor>): List<Tensor> = callNative("broadcast_tensors", tensors).asList { it as Tensor }
/** Expands vectors to a grid, each along its own dimension. The `indexing` "xy" swaps the first two dimensions. */
fun meshgrid(tensors: List<Tensor>, indexing: String = "ij"): List<Tensor> = callNative("meshgrid", tensors, indexing).asList { it as Tensor }
/** Concatenates tensors along an existing dimension. */
fun cat(tensors: List<Tensor>, dim: Int = 0): Tensor = callNative("cat", tensors, dim) as Tensor
/** Concatenates tensors along a new dimension. */
fun stack(tensors: List<Tensor>, dim: Int = 0): Tensor = callNative("stack", tensors, dim) as Tensor
/** Concatenates vectors, or else along dimension 1. */
fun hstack(tensors: List<Tensor>): Tensor = callNative("hstack", tensors) as Tensor
/** Concatenates along dimension 0, after `atleast_2d`. */
fun vstack(tensors: List<Tensor>): Tensor = callNative("vstack", tensors) as Tensor
/** Concatenates along dimension 2, after `atleast_3d`. */
fun dstack(tensors: List<Tensor>): Tensor = callNative("dstack", tensors) as Tensor
/** Concatenates along dimension 1, with each vector as a column. */
fun columnStack(tensors: List<Tensor>): Tensor = callNative("column_stack", tensors) as Tensor
/** Returns a matrix with the given ones along its diagonal. A vector counts as a row. */
fun blockDiag(tensors: List<Tensor>): Tensor = callNative("block_diag", tensors) as Tensor
/** Sums the products over the last `dims` dimensions of `a` and the first of `b`. */
fun tensordot(a: Tensor, b: Tensor, dims: Int = 2): Tensor = callNative("tensordot", a, b, dims) as Tensor
/** Sums the products over the dimensions `dims[0]` of `a` and `dims[1]` of `b`. */
fun tensordot(a: Tensor, b: Tensor, dims: List<Ints>): Tensor = callNative("tensordot", a, b, dims) as Tensor
/** Computes an Einstein summation, such as "bij,bjk->bik". Operands are contracted from left to right. */
fun einsum(equation: String, operands: List<Tensor>): Tensor = callNative("einsum", equation, operands) as Tensor
/** Computes every live tensor on every open device. The future is ready once they are all idle. */
fun synchronize() { callNative("synchronize") }
/** Enables or disables debug mode, in which each op runs immediately and unfused. The first op to produce a NaN throws an error with its name. */
fun setDebugMode(enabled: Boolean) { callNative("set_debug_mode", enabled) }
/** Returns `function(inputs)` without saving its intermediate results (activation checkpointing). `backward` calls `function` again with the same random numbers, tensor values and training modes. Anything else that `function` uses, such as a module, must stay alive until then. */
fun checkpoint(function: (List<Tensor>) -> List<Tensor>, inputs: List<Tensor>): List<Tensor> = callNative("checkpoint", Callback { a -> function(a[0].asList { it as Tensor }) }, inputs).asList { it as Tensor }
/** Seeds the default generator and resets its counter. */
fun manualSeed(seed: Long) { callNative("manual_seed", seed) }

/** The result of `max`, `min` or `sort` along a dimension. */
data class ValuesIndices(
    val values: Tensor,
    val indices: Tensor,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("values" to values, "indices" to indices)
    internal companion object {
        fun from(map: Map<*, *>): ValuesIndices = ValuesIndices(map["values"] as Tensor, map["indices"] as Tensor)
    }
}

/** The result of `aminmax`. */
data class MinMax(
    val min: Tensor,
    val max: Tensor,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("min" to min, "max" to max)
    internal companion object {
        fun from(map: Map<*, *>): MinMax = MinMax(map["min"] as Tensor, map["max"] as Tensor)
    }
}
