// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad

/** The ops that are methods of a tensor. */
sealed class TensorOps(handle: Handle) : Resource(handle) {
    /** Zeros with the dtype and device of `input`. */
    fun newZeros(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("new_zeros", this, size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
    /** Zeros with the dtype and device of `input`. */
    fun newZeros(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("new_zeros", this, size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
    /** Ones with the dtype and device of `input`. */
    fun newOnes(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("new_ones", this, size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
    /** Ones with the dtype and device of `input`. */
    fun newOnes(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("new_ones", this, size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
    /** One number, with the dtype and device of `input`. */
    fun newFull(size: Ints, fillValue: Scalar, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("new_full", this, size, fillValue, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
    /** 1 with the probability that `input` gives, and otherwise 0. */
    fun bernoulli(): Tensor = callNative("bernoulli", this) as Tensor
    /** For each row of weights, indices drawn in proportion to them. */
    fun multinomial(numSamples: Long, replacement: Boolean = false): Tensor = callNative("multinomial", this, numSamples, replacement) as Tensor
    /** Draws every element of `input` uniformly from [from, to). */
    fun uniform_(from: Number = 0, to: Number = 1): Tensor = inPlace(this as Tensor, callNative("uniform_", this, from, to))
    /** Draws every element of `input` from a normal distribution. */
    fun normal_(mean: Number = 0, std: Number = 1): Tensor = inPlace(this as Tensor, callNative("normal_", this, mean, std))
    /** Sets every element of `input` to 1 with probability `p`, by default a half, and otherwise to 0. */
    fun bernoulli_(p: Operand? = null): Tensor = inPlace(this as Tensor, callNative("bernoulli_", this, p ?: Absent))
    /** The same values in a cell of their own. Gradients flow through. */
    fun clone(): Tensor = callNative("clone", this) as Tensor
    /** The same values, stored in row-major order. */
    fun contiguous(): Tensor = callNative("contiguous", this) as Tensor
    /** The same cell, cut off from the gradient. */
    fun detach(): Tensor = callNative("detach", this) as Tensor
    /** Converts to another dtype. */
    fun to(dtype: DType): Tensor = callNative("to", this, dtype) as Tensor
    /** Copies to another device. */
    fun to(device: Device): Tensor = callNative("to", this, device) as Tensor
    /** Converts to the dtype of `other`, and copies to its device. */
    fun typeAs(other: Tensor): Tensor = callNative("type_as", this, other) as Tensor
    /** Gives `input` the values of `src`, broadcast, converted and moved to fit. */
    fun copy_(src: Tensor): Tensor = inPlace(this as Tensor, callNative("copy_", this, src))
    /** Sets every element of `input` to `value`. */
    fun fill_(value: Operand): Tensor = inPlace(this as Tensor, callNative("fill_", this, value))
    /** Sets every element of `input` to zero. */
    fun zero_(): Tensor = inPlace(this as Tensor, callNative("zero_", this))
    /** input + alpha * other. */
    fun add(other: Operand, alpha: Scalar = 1): Tensor = callNative("add", this, other, alpha) as Tensor
    /** input - alpha * other. */
    fun sub(other: Operand, alpha: Scalar = 1): Tensor = callNative("sub", this, other, alpha) as Tensor
    /** input * other. */
    fun mul(other: Operand): Tensor = callNative("mul", this, other) as Tensor
    /** input / other; `roundingMode` is "trunc" or "floor" to round the quotient. */
    fun div(other: Operand, roundingMode: String? = null): Tensor = callNative("div", this, other, roundingMode ?: Absent) as Tensor
    /** input / other, rounded down. */
    fun floorDivide(other: Operand): Tensor = callNative("floor_divide", this, other) as Tensor
    /** The remainder that has the sign of `other`, as in Python. */
    fun remainder(other: Operand): Tensor = callNative("remainder", this, other) as Tensor
    /** The remainder that has the sign of `input`, as in C. */
    fun fmod(other: Operand): Tensor = callNative("fmod", this, other) as Tensor
    /** `input` to the power `exponent`. */
    fun pow(exponent: Operand): Tensor = callNative("pow", this, exponent) as Tensor
    /** The larger of each pair. NaN wins. */
    fun maximum(other: Operand): Tensor = callNative("maximum", this, other) as Tensor
    /** The smaller of each pair. NaN wins. */
    fun minimum(other: Operand): Tensor = callNative("minimum", this, other) as Tensor
    /** Limits the values to [min, max]; one bound may be left out. */
    fun clamp(min: Operand? = null, max: Operand? = null): Tensor = callNative("clamp", this, min ?: Absent, max ?: Absent) as Tensor
    /** input + weight * (end - input). */
    fun lerp(end: Tensor, weight: Operand): Tensor = callNative("lerp", this, end, weight) as Tensor
    /** input + value * tensor1 * tensor2. */
    fun addcmul(tensor1: Tensor, tensor2: Tensor, value: Scalar = 1): Tensor = callNative("addcmul", this, tensor1, tensor2, value) as Tensor
    /** input + value * tensor1 / tensor2. */
    fun addcdiv(tensor1: Tensor, tensor2: Tensor, value: Scalar = 1): Tensor = callNative("addcdiv", this, tensor1, tensor2, value) as Tensor
    /** -input. */
    fun neg(): Tensor = callNative("neg", this) as Tensor
    /** The absolute value. */
    fun abs(): Tensor = callNative("abs", this) as Tensor
    /** -1, 0 or 1. */
    fun sign(): Tensor = callNative("sign", this) as Tensor
    /** input * input. */
    fun square(): Tensor = callNative("square", this) as Tensor
    /** 1 / input. */
    fun reciprocal(): Tensor = callNative("reciprocal", this) as Tensor
    /** The square root. */
    fun sqrt(): Tensor = callNative("sqrt", this) as Tensor
    /** 1 / sqrt(input). */
    fun rsqrt(): Tensor = callNative("rsqrt", this) as Tensor
    /** Rounds down. */
    fun floor(): Tensor = callNative("floor", this) as Tensor
    /** Rounds up. */
    fun ceil(): Tensor = callNative("ceil", this) as Tensor
    /** Rounds towards zero. */
    fun trunc(): Tensor = callNative("trunc", this) as Tensor
    /** Rounds to `decimals` places, and a half to the even neighbour. */
    fun round(decimals: Int = 0): Tensor = callNative("round", this, decimals) as Tensor
    /** input - trunc(input). */
    fun frac(): Tensor = callNative("frac", this) as Tensor
    /** e to the power `input`. */
    fun exp(): Tensor = callNative("exp", this) as Tensor
    /** 2 to the power `input`. */
    fun exp2(): Tensor = callNative("exp2", this) as Tensor
    /** exp(input) - 1, accurate near zero. */
    fun expm1(): Tensor = callNative("expm1", this) as Tensor
    /** The natural logarithm. */
    fun log(): Tensor = callNative("log", this) as Tensor
    /** The logarithm to base 2. */
    fun log2(): Tensor = callNative("log2", this) as Tensor
    /** The logarithm to base 10. */
    fun log10(): Tensor = callNative("log10", this) as Tensor
    /** log(1 + input), accurate near zero. */
    fun log1p(): Tensor = callNative("log1p", this) as Tensor
    /** log(exp(input) + exp(other)), computed stably. */
    fun logaddexp(other: Tensor): Tensor = callNative("logaddexp", this, other) as Tensor
    /** input * log(other), and 0 where `input` is. */
    fun xlogy(other: Operand): Tensor = callNative("xlogy", this, other) as Tensor
    /** 1 / (1 + exp(-input)). */
    fun sigmoid(): Tensor = callNative("sigmoid", this) as Tensor
    /** The inverse of `sigmoid`, after limiting the input to [eps, 1 - eps]. */
    fun logit(eps: Number? = null): Tensor = callNative("logit", this, eps ?: Absent) as Tensor
    /** The error function. */
    fun erf(): Tensor = callNative("erf", this) as Tensor
    /** The inverse of the error function. */
    fun erfinv(): Tensor = callNative("erfinv", this) as Tensor
    /** max(input, 0). */
    fun relu(inplace: Boolean = false): Tensor = callNative("relu", this, inplace) as Tensor
    /** exp(input), scaled to sum to 1 along `dim`. */
    fun softmax(dim: Int, dtype: DType? = null): Tensor = callNative("softmax", this, dim, dtype ?: Absent) as Tensor
    /** log(softmax(input)), computed stably. */
    fun logSoftmax(dim: Int, dtype: DType? = null): Tensor = callNative("log_softmax", this, dim, dtype ?: Absent) as Tensor
    /** The sine. */
    fun sin(): Tensor = callNative("sin", this) as Tensor
    /** The cosine. */
    fun cos(): Tensor = callNative("cos", this) as Tensor
    /** The tangent. */
    fun tan(): Tensor = callNative("tan", this) as Tensor
    /** The inverse sine. */
    fun asin(): Tensor = callNative("asin", this) as Tensor
    /** The inverse cosine. */
    fun acos(): Tensor = callNative("acos", this) as Tensor
    /** The inverse tangent. */
    fun atan(): Tensor = callNative("atan", this) as Tensor
    /** The angle of the point (other, input), from -pi to pi. */
    fun atan2(other: Tensor): Tensor = callNative("atan2", this, other) as Tensor
    /** The hyperbolic sine. */
    fun sinh(): Tensor = callNative("sinh", this) as Tensor
    /** The hyperbolic cosine. */
    fun cosh(): Tensor = callNative("cosh", this) as Tensor
    /** The hyperbolic tangent. */
    fun tanh(): Tensor = callNative("tanh", this) as Tensor
    /** The inverse hyperbolic sine. */
    fun asinh(): Tensor = callNative("asinh", this) as Tensor
    /** The inverse hyperbolic cosine. */
    fun acosh(): Tensor = callNative("acosh", this) as Tensor
    /** The inverse hyperbolic tangent. */
    fun atanh(): Tensor = callNative("atanh", this) as Tensor
    /** input == other. */
    fun eq(other: Operand): Tensor = callNative("eq", this, other) as Tensor
    /** input != other. */
    fun ne(other: Operand): Tensor = callNative("ne", this, other) as Tensor
    /** input < other. */
    fun lt(other: Operand): Tensor = callNative("lt", this, other) as Tensor
    /** input <= other. */
    fun le(other: Operand): Tensor = callNative("le", this, other) as Tensor
    /** input > other. */
    fun gt(other: Operand): Tensor = callNative("gt", this, other) as Tensor
    /** input >= other. */
    fun ge(other: Operand): Tensor = callNative("ge", this, other) as Tensor
    /** Whether each value is NaN. */
    fun isnan(): Tensor = callNative("isnan", this) as Tensor
    /** Whether each value is infinite. */
    fun isinf(): Tensor = callNative("isinf", this) as Tensor
    /** Whether each value is neither infinite nor NaN. */
    fun isfinite(): Tensor = callNative("isfinite", this) as Tensor
    /** Whether |input - other| <= atol + rtol * |other|. */
    fun isclose(other: Tensor, rtol: Number = 1e-5, atol: Number = 1e-8, equalNan: Boolean = false): Tensor = callNative("isclose", this, other, rtol, atol, equalNan) as Tensor
    /** Whether each value is zero. */
    fun logicalNot(): Tensor = callNative("logical_not", this) as Tensor
    /** Whether both values are nonzero. */
    fun logicalAnd(other: Tensor): Tensor = callNative("logical_and", this, other) as Tensor
    /** Whether either value is nonzero. */
    fun logicalOr(other: Tensor): Tensor = callNative("logical_or", this, other) as Tensor
    /** Whether just one of the values is nonzero. */
    fun logicalXor(other: Tensor): Tensor = callNative("logical_xor", this, other) as Tensor
    /** Flips every bit of integers or bools. */
    fun bitwiseNot(): Tensor = callNative("bitwise_not", this) as Tensor
    /** input & other. */
    fun bitwiseAnd(other: Operand): Tensor = callNative("bitwise_and", this, other) as Tensor
    /** input | other. */
    fun bitwiseOr(other: Operand): Tensor = callNative("bitwise_or", this, other) as Tensor
    /** input ^ other. */
    fun bitwiseXor(other: Operand): Tensor = callNative("bitwise_xor", this, other) as Tensor
    /** `value` where `mask` holds, and `input` elsewhere. */
    fun maskedFill(mask: Tensor, value: Operand): Tensor = callNative("masked_fill", this, mask, value) as Tensor
    /** Replaces NaN and the infinities, by default with 0 and the largest finite numbers. */
    fun nanToNum(nan: Number = 0, posinf: Number? = null, neginf: Number? = null): Tensor = callNative("nan_to_num", this, nan, posinf ?: Absent, neginf ?: Absent) as Tensor
    /** Zeroes each matrix above the given diagonal. */
    fun tril(diagonal: Int = 0): Tensor = callNative("tril", this, diagonal) as Tensor
    /** Zeroes each matrix below the given diagonal. */
    fun triu(diagonal: Int = 0): Tensor = callNative("triu", this, diagonal) as Tensor
    /** The sum. */
    fun sum(dim: Ints? = null, keepdim: Boolean = false, dtype: DType? = null): Tensor = callNative("sum", this, dim ?: Absent, keepdim, dtype ?: Absent) as Tensor
    /** The mean. */
    fun mean(dim: Ints? = null, keepdim: Boolean = false, dtype: DType? = null): Tensor = callNative("mean", this, dim ?: Absent, keepdim, dtype ?: Absent) as Tensor
    /** The product. */
    fun prod(dim: Int? = null, keepdim: Boolean = false, dtype: DType? = null): Tensor = callNative("prod", this, dim ?: Absent, keepdim, dtype ?: Absent) as Tensor
    /** The variance, divided by the count less `correction`. `unbiased` is the older name for a correction of 1 or 0. */
    fun `var`(dim: Ints? = null, correction: Scalar = 1, keepdim: Boolean = false, unbiased: Boolean? = null): Tensor = callNative("var", this, dim ?: Absent, correction, keepdim, unbiased ?: Absent) as Tensor
    /** The square root of `var`. */
    fun std(dim: Ints? = null, correction: Scalar = 1, keepdim: Boolean = false, unbiased: Boolean? = null): Tensor = callNative("std", this, dim ?: Absent, correction, keepdim, unbiased ?: Absent) as Tensor
    /** As `linalg.vector_norm`. */
    fun norm(p: Number = 2, dim: Ints? = null, keepdim: Boolean = false, dtype: DType? = null): Tensor = callNative("norm", this, p, dim ?: Absent, keepdim, dtype ?: Absent) as Tensor
    /** Whether every value is nonzero. Here an empty list of dimensions reduces none. */
    fun all(dim: Ints? = null, keepdim: Boolean = false): Tensor = callNative("all", this, dim ?: Absent, keepdim) as Tensor
    /** Whether some value is nonzero. Here an empty list of dimensions reduces none. */
    fun any(dim: Ints? = null, keepdim: Boolean = false): Tensor = callNative("any", this, dim ?: Absent, keepdim) as Tensor
    /** How many values are nonzero. */
    fun countNonzero(dim: Ints? = null): Tensor = callNative("count_nonzero", this, dim ?: Absent) as Tensor
    /** The largest value. Ties share the gradient. */
    fun amax(dim: Ints? = null, keepdim: Boolean = false): Tensor = callNative("amax", this, dim ?: Absent, keepdim) as Tensor
    /** The smallest value. Ties share the gradient. */
    fun amin(dim: Ints? = null, keepdim: Boolean = false): Tensor = callNative("amin", this, dim ?: Absent, keepdim) as Tensor
    /** The index of the first largest value. */
    fun argmax(dim: Int? = null, keepdim: Boolean = false): Tensor = callNative("argmax", this, dim ?: Absent, keepdim) as Tensor
    /** The index of the first smallest value. */
    fun argmin(dim: Int? = null, keepdim: Boolean = false): Tensor = callNative("argmin", this, dim ?: Absent, keepdim) as Tensor
    /** The largest of all values. */
    fun max(): Tensor = callNative("max", this) as Tensor
    /** The first largest value along `dim`, and its index. */
    fun max(dim: Int, keepdim: Boolean = false): ValuesIndices = ValuesIndices.from(callNative("max", this, dim, keepdim) as Map<*, *>)
    /** As `maximum`. */
    fun max(other: Tensor): Tensor = callNative("max", this, other) as Tensor
    /** The smallest of all values. */
    fun min(): Tensor = callNative("min", this) as Tensor
    /** The first smallest value along `dim`, and its index. */
    fun min(dim: Int, keepdim: Boolean = false): ValuesIndices = ValuesIndices.from(callNative("min", this, dim, keepdim) as Map<*, *>)
    /** As `minimum`. */
    fun min(other: Tensor): Tensor = callNative("min", this, other) as Tensor
    /** log(sum(exp(input))), computed stably. */
    fun logsumexp(dim: Ints, keepdim: Boolean = false): Tensor = callNative("logsumexp", this, dim, keepdim) as Tensor
    /** The running sum along `dim`. */
    fun cumsum(dim: Int, dtype: DType? = null): Tensor = callNative("cumsum", this, dim, dtype ?: Absent) as Tensor
    /** The running product along `dim`. */
    fun cumprod(dim: Int, dtype: DType? = null): Tensor = callNative("cumprod", this, dim, dtype ?: Absent) as Tensor
    /** The values in order along `dim`, and where each came from. The order is always stable, with NaN largest. */
    fun sort(dim: Int = -1, descending: Boolean = false, stable: Boolean = false): ValuesIndices = ValuesIndices.from(callNative("sort", this, dim, descending, stable) as Map<*, *>)
    /** The indices that `sort` gives. */
    fun argsort(dim: Int = -1, descending: Boolean = false, stable: Boolean = false): Tensor = callNative("argsort", this, dim, descending, stable) as Tensor
    /** The `k` largest or smallest values along `dim`, and where each came from. They are always sorted. */
    fun topk(k: Int, dim: Int = -1, largest: Boolean = true, sorted: Boolean = true): ValuesIndices = ValuesIndices.from(callNative("topk", this, k, dim, largest, sorted) as Map<*, *>)
    /** The same values in another shape; one size may be -1. */
    fun reshape(shape: List<Int>): Tensor = callNative("reshape", this, shape) as Tensor
    /** The same values in another shape; one size may be -1. */
    fun reshape(vararg shape: Int): Tensor = callNative("reshape", this, shape.toList()) as Tensor
    /** As `reshape`. */
    fun view(shape: List<Int>): Tensor = callNative("view", this, shape) as Tensor
    /** As `reshape`. */
    fun view(vararg shape: Int): Tensor = callNative("view", this, shape.toList()) as Tensor
    /** As `reshape`, to the shape of `other`. */
    fun reshapeAs(other: Tensor): Tensor = callNative("reshape_as", this, other) as Tensor
    /** As `reshapeAs`. */
    fun viewAs(other: Tensor): Tensor = callNative("view_as", this, other) as Tensor
    /** Joins the dimensions from `startDim` to `endDim` into one. */
    fun flatten(startDim: Int = 0, endDim: Int = -1): Tensor = callNative("flatten", this, startDim, endDim) as Tensor
    /** Splits one dimension into several; one size may be -1. */
    fun unflatten(dim: Int, sizes: Ints): Tensor = callNative("unflatten", this, dim, sizes) as Tensor
    /** Drops every dimension of size 1. */
    fun squeeze(): Tensor = callNative("squeeze", this) as Tensor
    /** Drops those of the dimensions in `dim` that have size 1. */
    fun squeeze(dim: Ints): Tensor = callNative("squeeze", this, dim) as Tensor
    /** Inserts a dimension of size 1. */
    fun unsqueeze(dim: Int): Tensor = callNative("unsqueeze", this, dim) as Tensor
    /** Reorders the dimensions. */
    fun permute(dims: List<Int>): Tensor = callNative("permute", this, dims) as Tensor
    /** Reorders the dimensions. */
    fun permute(vararg dims: Int): Tensor = callNative("permute", this, dims.toList()) as Tensor
    /** Moves the dimensions `source` to the places `destination`. The others keep their order. */
    fun movedim(source: Ints, destination: Ints): Tensor = callNative("movedim", this, source, destination) as Tensor
    /** Swaps two dimensions. */
    fun transpose(dim0: Int, dim1: Int): Tensor = callNative("transpose", this, dim0, dim1) as Tensor
    /** Transposes a matrix. */
    fun t(): Tensor = callNative("t", this) as Tensor
    /** Repeats dimensions of size 1 without copying; -1 keeps a size. */
    fun expand(size: List<Int>): Tensor = callNative("expand", this, size) as Tensor
    /** Repeats dimensions of size 1 without copying; -1 keeps a size. */
    fun expand(vararg size: Int): Tensor = callNative("expand", this, size.toList()) as Tensor
    /** As `expand`, to the shape of `other`. */
    fun expandAs(other: Tensor): Tensor = callNative("expand_as", this, other) as Tensor
    /** As `expand`. */
    fun broadcastTo(size: Ints): Tensor = callNative("broadcast_to", this, size) as Tensor
    /** The diagonal of `dim1` and `dim2`, as the last dimension. */
    fun diagonal(offset: Int = 0, dim1: Int = 0, dim2: Int = 1): Tensor = callNative("diagonal", this, offset, dim1, dim2) as Tensor
    /** The diagonal of a matrix; or of a vector, the matrix that has it as that diagonal. */
    fun diag(diagonal: Int = 0): Tensor = callNative("diag", this, diagonal) as Tensor
    /** Windows of `size` entries along `dimension`, `step` apart, with a new last dimension that runs along each. */
    fun unfold(dimension: Int, size: Int, step: Int): Tensor = callNative("unfold", this, dimension, size, step) as Tensor
    /** Reverses the order along `dims`. */
    fun flip(dims: List<Int>): Tensor = callNative("flip", this, dims) as Tensor
    /** Reverses the order along `dims`. */
    fun flip(vararg dims: Int): Tensor = callNative("flip", this, dims.toList()) as Tensor
    /** `length` entries along `dim`, from `start`. */
    fun narrow(dim: Int, start: Int, length: Int): Tensor = callNative("narrow", this, dim, start, length) as Tensor
    /** One entry along `dim`, without that dimension. */
    fun select(dim: Int, index: Int): Tensor = callNative("select", this, dim, index) as Tensor
    /** Pieces of `splitSize` entries along `dim`; the last may be smaller. */
    fun split(splitSize: Int, dim: Int = 0): List<Tensor> = callNative("split", this, splitSize, dim).asList { it as Tensor }
    /** Pieces of the given sizes along `dim`. */
    fun split(splitSize: Ints, dim: Int = 0): List<Tensor> = callNative("split", this, splitSize, dim).asList { it as Tensor }
    /** At most `chunks` pieces of equal size along `dim`; the last may be smaller. */
    fun chunk(chunks: Int, dim: Int = 0): List<Tensor> = callNative("chunk", this, chunks, dim).asList { it as Tensor }
    /** Every entry along `dim`, without that dimension. */
    fun unbind(dim: Int = 0): List<Tensor> = callNative("unbind", this, dim).asList { it as Tensor }
    /** Copies the whole tensor `repeats` times along each dimension. Further leading dimensions are new. */
    fun repeat(repeats: List<Int>): Tensor = callNative("repeat", this, repeats) as Tensor
    /** Copies the whole tensor `repeats` times along each dimension. Further leading dimensions are new. */
    fun repeat(vararg repeats: Int): Tensor = callNative("repeat", this, repeats.toList()) as Tensor
    /** As `repeat`, but `dims` may leave out leading dimensions. */
    fun tile(dims: List<Int>): Tensor = callNative("tile", this, dims) as Tensor
    /** As `repeat`, but `dims` may leave out leading dimensions. */
    fun tile(vararg dims: Int): Tensor = callNative("tile", this, dims.toList()) as Tensor
    /** Repeats each entry along `dim`, or without one each element. */
    fun repeatInterleave(repeats: Int, dim: Int? = null, outputSize: Int? = null): Tensor = callNative("repeat_interleave", this, repeats, dim ?: Absent, outputSize ?: Absent) as Tensor
    /** Repeats each entry by a count of its own. No op reads values back, so `outputSize` must give their sum. */
    fun repeatInterleave(repeats: Tensor, dim: Int? = null, outputSize: Int? = null): Tensor = callNative("repeat_interleave", this, repeats, dim ?: Absent, outputSize ?: Absent) as Tensor
    /** Moves entries `shifts` places along `dims`, around the end. Without `dims`, it rolls the flattened tensor. */
    fun roll(shifts: Ints, dims: Ints? = null): Tensor = callNative("roll", this, shifts, dims ?: Absent) as Tensor
    /** Python's `input[indices]`. */
    fun index(indices: List<Index?>): Tensor = callNative("index", this, indices) as Tensor
    /** `input`, after `input[indices] = values`, or `+=` with `accumulate`. The last of equal indices wins. */
    fun indexPut(indices: List<Index?>, values: Operand, accumulate: Boolean = false): Tensor = callNative("index_put", this, indices, values, accumulate) as Tensor
    /** For each place in `index`, the value at that index along `dim`. */
    fun gather(dim: Int, index: Tensor): Tensor = callNative("gather", this, dim, index) as Tensor
    /** As `gather`, but the other dimensions broadcast. Without `dim`, both are flattened. */
    fun takeAlongDim(indices: Tensor, dim: Int? = null): Tensor = callNative("take_along_dim", this, indices, dim ?: Absent) as Tensor
    /** The entries along `dim` that the list `index` names. */
    fun indexSelect(dim: Int, index: Tensor): Tensor = callNative("index_select", this, dim, index) as Tensor
    /** `input`, with each value of `src` at its `index` along `dim`. `reduce` is "add" or "multiply". */
    fun scatter(dim: Int, index: Tensor, src: Tensor, reduce: String? = null): Tensor = callNative("scatter", this, dim, index, src, reduce ?: Absent) as Tensor
    /** `input`, with `value` at each `index` along `dim`. */
    fun scatter(dim: Int, index: Tensor, value: Scalar, reduce: String? = null): Tensor = callNative("scatter", this, dim, index, value, reduce ?: Absent) as Tensor
    /** `input`, with each value of `src` added at its `index` along `dim`. */
    fun scatterAdd(dim: Int, index: Tensor, src: Tensor): Tensor = callNative("scatter_add", this, dim, index, src) as Tensor
    /** `input`, with each entry of `alpha * source` along `dim` added to the one that `index` names. */
    fun indexAdd(dim: Int, index: Tensor, source: Tensor, alpha: Scalar = 1): Tensor = callNative("index_add", this, dim, index, source, alpha) as Tensor
    /** The matrix product, broadcast over leading dimensions. */
    fun matmul(other: Tensor): Tensor = callNative("matmul", this, other) as Tensor
    /** The product of two matrices. */
    fun mm(mat2: Tensor): Tensor = callNative("mm", this, mat2) as Tensor
    /** The products of two batches of matrices. */
    fun bmm(mat2: Tensor): Tensor = callNative("bmm", this, mat2) as Tensor
    /** The product of a matrix and a vector. */
    fun mv(vec: Tensor): Tensor = callNative("mv", this, vec) as Tensor
    /** The inner product of two vectors. */
    fun dot(tensor: Tensor): Tensor = callNative("dot", this, tensor) as Tensor
    /** The outer product of two vectors. */
    fun outer(vec2: Tensor): Tensor = callNative("outer", this, vec2) as Tensor
    /** beta * input + alpha * mm(mat1, mat2). */
    fun addmm(mat1: Tensor, mat2: Tensor, beta: Scalar = 1, alpha: Scalar = 1): Tensor = callNative("addmm", this, mat1, mat2, beta, alpha) as Tensor
    /** beta * input + alpha * bmm(batch1, batch2). */
    fun baddbmm(batch1: Tensor, batch2: Tensor, beta: Scalar = 1, alpha: Scalar = 1): Tensor = callNative("baddbmm", this, batch1, batch2, beta, alpha) as Tensor
    /** The indices of the nonzero elements, one a row. */
    fun nonzero(): Tensor = callNative("nonzero", this, false) as Tensor
    /** The indices of the nonzero elements, a list for each dimension. */
    fun nonzeroAsTuple(): List<Tensor> = callNative("nonzero", this, true).asList { it as Tensor }
    /** The elements where `mask` holds, as a list. The two broadcast. */
    fun maskedSelect(mask: Tensor): Tensor = callNative("masked_select", this, mask) as Tensor
    /** Whether both have the same shape and the same values. */
    fun equal(other: Tensor): Boolean = callNative("equal", this, other) as Boolean
    /** Whether `isclose` holds everywhere. */
    fun allclose(other: Tensor, rtol: Number = 1e-5, atol: Number = 1e-8, equalNan: Boolean = false): Boolean = callNative("allclose", this, other, rtol, atol, equalNan) as Boolean
    /** As `add`, but gives `input` the result. */
    fun add_(other: Operand, alpha: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("add_", this, other, alpha))
    /** As `sub`, but gives `input` the result. */
    fun sub_(other: Operand, alpha: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("sub_", this, other, alpha))
    /** As `mul`, but gives `input` the result. */
    fun mul_(other: Operand): Tensor = inPlace(this as Tensor, callNative("mul_", this, other))
    /** As `div`, but gives `input` the result. */
    fun div_(other: Operand, roundingMode: String? = null): Tensor = inPlace(this as Tensor, callNative("div_", this, other, roundingMode ?: Absent))
    /** As `floorDivide`, but gives `input` the result. */
    fun floorDivide_(other: Operand): Tensor = inPlace(this as Tensor, callNative("floor_divide_", this, other))
    /** As `remainder`, but gives `input` the result. */
    fun remainder_(other: Operand): Tensor = inPlace(this as Tensor, callNative("remainder_", this, other))
    /** As `fmod`, but gives `input` the result. */
    fun fmod_(other: Operand): Tensor = inPlace(this as Tensor, callNative("fmod_", this, other))
    /** As `pow`, but gives `input` the result. */
    fun pow_(exponent: Operand): Tensor = inPlace(this as Tensor, callNative("pow_", this, exponent))
    /** As `clamp`, but gives `input` the result. */
    fun clamp_(min: Operand? = null, max: Operand? = null): Tensor = inPlace(this as Tensor, callNative("clamp_", this, min ?: Absent, max ?: Absent))
    /** As `lerp`, but gives `input` the result. */
    fun lerp_(end: Tensor, weight: Operand): Tensor = inPlace(this as Tensor, callNative("lerp_", this, end, weight))
    /** As `addcmul`, but gives `input` the result. */
    fun addcmul_(tensor1: Tensor, tensor2: Tensor, value: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("addcmul_", this, tensor1, tensor2, value))
    /** As `addcdiv`, but gives `input` the result. */
    fun addcdiv_(tensor1: Tensor, tensor2: Tensor, value: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("addcdiv_", this, tensor1, tensor2, value))
    /** As `neg`, but gives `input` the result. */
    fun neg_(): Tensor = inPlace(this as Tensor, callNative("neg_", this))
    /** As `abs`, but gives `input` the result. */
    fun abs_(): Tensor = inPlace(this as Tensor, callNative("abs_", this))
    /** As `sign`, but gives `input` the result. */
    fun sign_(): Tensor = inPlace(this as Tensor, callNative("sign_", this))
    /** As `square`, but gives `input` the result. */
    fun square_(): Tensor = inPlace(this as Tensor, callNative("square_", this))
    /** As `reciprocal`, but gives `input` the result. */
    fun reciprocal_(): Tensor = inPlace(this as Tensor, callNative("reciprocal_", this))
    /** As `sqrt`, but gives `input` the result. */
    fun sqrt_(): Tensor = inPlace(this as Tensor, callNative("sqrt_", this))
    /** As `rsqrt`, but gives `input` the result. */
    fun rsqrt_(): Tensor = inPlace(this as Tensor, callNative("rsqrt_", this))
    /** As `floor`, but gives `input` the result. */
    fun floor_(): Tensor = inPlace(this as Tensor, callNative("floor_", this))
    /** As `ceil`, but gives `input` the result. */
    fun ceil_(): Tensor = inPlace(this as Tensor, callNative("ceil_", this))
    /** As `trunc`, but gives `input` the result. */
    fun trunc_(): Tensor = inPlace(this as Tensor, callNative("trunc_", this))
    /** As `round`, but gives `input` the result. */
    fun round_(decimals: Int = 0): Tensor = inPlace(this as Tensor, callNative("round_", this, decimals))
    /** As `frac`, but gives `input` the result. */
    fun frac_(): Tensor = inPlace(this as Tensor, callNative("frac_", this))
    /** As `exp`, but gives `input` the result. */
    fun exp_(): Tensor = inPlace(this as Tensor, callNative("exp_", this))
    /** As `exp2`, but gives `input` the result. */
    fun exp2_(): Tensor = inPlace(this as Tensor, callNative("exp2_", this))
    /** As `expm1`, but gives `input` the result. */
    fun expm1_(): Tensor = inPlace(this as Tensor, callNative("expm1_", this))
    /** As `log`, but gives `input` the result. */
    fun log_(): Tensor = inPlace(this as Tensor, callNative("log_", this))
    /** As `log2`, but gives `input` the result. */
    fun log2_(): Tensor = inPlace(this as Tensor, callNative("log2_", this))
    /** As `log10`, but gives `input` the result. */
    fun log10_(): Tensor = inPlace(this as Tensor, callNative("log10_", this))
    /** As `log1p`, but gives `input` the result. */
    fun log1p_(): Tensor = inPlace(this as Tensor, callNative("log1p_", this))
    /** As `xlogy`, but gives `input` the result. */
    fun xlogy_(other: Operand): Tensor = inPlace(this as Tensor, callNative("xlogy_", this, other))
    /** As `sigmoid`, but gives `input` the result. */
    fun sigmoid_(): Tensor = inPlace(this as Tensor, callNative("sigmoid_", this))
    /** As `logit`, but gives `input` the result. */
    fun logit_(eps: Number? = null): Tensor = inPlace(this as Tensor, callNative("logit_", this, eps ?: Absent))
    /** As `erf`, but gives `input` the result. */
    fun erf_(): Tensor = inPlace(this as Tensor, callNative("erf_", this))
    /** As `erfinv`, but gives `input` the result. */
    fun erfinv_(): Tensor = inPlace(this as Tensor, callNative("erfinv_", this))
    /** As `relu`, but gives `input` the result. */
    fun relu_(): Tensor = inPlace(this as Tensor, callNative("relu_", this))
    /** As `sin`, but gives `input` the result. */
    fun sin_(): Tensor = inPlace(this as Tensor, callNative("sin_", this))
    /** As `cos`, but gives `input` the result. */
    fun cos_(): Tensor = inPlace(this as Tensor, callNative("cos_", this))
    /** As `tan`, but gives `input` the result. */
    fun tan_(): Tensor = inPlace(this as Tensor, callNative("tan_", this))
    /** As `asin`, but gives `input` the result. */
    fun asin_(): Tensor = inPlace(this as Tensor, callNative("asin_", this))
    /** As `acos`, but gives `input` the result. */
    fun acos_(): Tensor = inPlace(this as Tensor, callNative("acos_", this))
    /** As `atan`, but gives `input` the result. */
    fun atan_(): Tensor = inPlace(this as Tensor, callNative("atan_", this))
    /** As `atan2`, but gives `input` the result. */
    fun atan2_(other: Tensor): Tensor = inPlace(this as Tensor, callNative("atan2_", this, other))
    /** As `sinh`, but gives `input` the result. */
    fun sinh_(): Tensor = inPlace(this as Tensor, callNative("sinh_", this))
    /** As `cosh`, but gives `input` the result. */
    fun cosh_(): Tensor = inPlace(this as Tensor, callNative("cosh_", this))
    /** As `tanh`, but gives `input` the result. */
    fun tanh_(): Tensor = inPlace(this as Tensor, callNative("tanh_", this))
    /** As `asinh`, but gives `input` the result. */
    fun asinh_(): Tensor = inPlace(this as Tensor, callNative("asinh_", this))
    /** As `acosh`, but gives `input` the result. */
    fun acosh_(): Tensor = inPlace(this as Tensor, callNative("acosh_", this))
    /** As `atanh`, but gives `input` the result. */
    fun atanh_(): Tensor = inPlace(this as Tensor, callNative("atanh_", this))
    /** As `eq`, but gives `input` the result. */
    fun eq_(other: Operand): Tensor = inPlace(this as Tensor, callNative("eq_", this, other))
    /** As `ne`, but gives `input` the result. */
    fun ne_(other: Operand): Tensor = inPlace(this as Tensor, callNative("ne_", this, other))
    /** As `lt`, but gives `input` the result. */
    fun lt_(other: Operand): Tensor = inPlace(this as Tensor, callNative("lt_", this, other))
    /** As `le`, but gives `input` the result. */
    fun le_(other: Operand): Tensor = inPlace(this as Tensor, callNative("le_", this, other))
    /** As `gt`, but gives `input` the result. */
    fun gt_(other: Operand): Tensor = inPlace(this as Tensor, callNative("gt_", this, other))
    /** As `ge`, but gives `input` the result. */
    fun ge_(other: Operand): Tensor = inPlace(this as Tensor, callNative("ge_", this, other))
    /** As `logicalNot`, but gives `input` the result. */
    fun logicalNot_(): Tensor = inPlace(this as Tensor, callNative("logical_not_", this))
    /** As `logicalAnd`, but gives `input` the result. */
    fun logicalAnd_(other: Tensor): Tensor = inPlace(this as Tensor, callNative("logical_and_", this, other))
    /** As `logicalOr`, but gives `input` the result. */
    fun logicalOr_(other: Tensor): Tensor = inPlace(this as Tensor, callNative("logical_or_", this, other))
    /** As `logicalXor`, but gives `input` the result. */
    fun logicalXor_(other: Tensor): Tensor = inPlace(this as Tensor, callNative("logical_xor_", this, other))
    /** As `bitwiseNot`, but gives `input` the result. */
    fun bitwiseNot_(): Tensor = inPlace(this as Tensor, callNative("bitwise_not_", this))
    /** As `bitwiseAnd`, but gives `input` the result. */
    fun bitwiseAnd_(other: Operand): Tensor = inPlace(this as Tensor, callNative("bitwise_and_", this, other))
    /** As `bitwiseOr`, but gives `input` the result. */
    fun bitwiseOr_(other: Operand): Tensor = inPlace(this as Tensor, callNative("bitwise_or_", this, other))
    /** As `bitwiseXor`, but gives `input` the result. */
    fun bitwiseXor_(other: Operand): Tensor = inPlace(this as Tensor, callNative("bitwise_xor_", this, other))
    /** As `maskedFill`, but gives `input` the result. */
    fun maskedFill_(mask: Tensor, value: Operand): Tensor = inPlace(this as Tensor, callNative("masked_fill_", this, mask, value))
    /** As `nanToNum`, but gives `input` the result. */
    fun nanToNum_(nan: Number = 0, posinf: Number? = null, neginf: Number? = null): Tensor = inPlace(this as Tensor, callNative("nan_to_num_", this, nan, posinf ?: Absent, neginf ?: Absent))
    /** As `tril`, but gives `input` the result. */
    fun tril_(diagonal: Int = 0): Tensor = inPlace(this as Tensor, callNative("tril_", this, diagonal))
    /** As `triu`, but gives `input` the result. */
    fun triu_(diagonal: Int = 0): Tensor = inPlace(this as Tensor, callNative("triu_", this, diagonal))
    /** As `cumsum`, but gives `input` the result. */
    fun cumsum_(dim: Int, dtype: DType? = null): Tensor = inPlace(this as Tensor, callNative("cumsum_", this, dim, dtype ?: Absent))
    /** As `cumprod`, but gives `input` the result. */
    fun cumprod_(dim: Int, dtype: DType? = null): Tensor = inPlace(this as Tensor, callNative("cumprod_", this, dim, dtype ?: Absent))
    /** As `indexPut`, but gives `input` the result. */
    fun indexPut_(indices: List<Index?>, values: Operand, accumulate: Boolean = false): Tensor = inPlace(this as Tensor, callNative("index_put_", this, indices, values, accumulate))
    /** As `scatter`, but gives `input` the result. */
    fun scatter_(dim: Int, index: Tensor, src: Tensor, reduce: String? = null): Tensor = inPlace(this as Tensor, callNative("scatter_", this, dim, index, src, reduce ?: Absent))
    /** As `scatter`, but gives `input` the result. */
    fun scatter_(dim: Int, index: Tensor, value: Scalar, reduce: String? = null): Tensor = inPlace(this as Tensor, callNative("scatter_", this, dim, index, value, reduce ?: Absent))
    /** As `scatterAdd`, but gives `input` the result. */
    fun scatterAdd_(dim: Int, index: Tensor, src: Tensor): Tensor = inPlace(this as Tensor, callNative("scatter_add_", this, dim, index, src))
    /** As `indexAdd`, but gives `input` the result. */
    fun indexAdd_(dim: Int, index: Tensor, source: Tensor, alpha: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("index_add_", this, dim, index, source, alpha))
    /** As `addmm`, but gives `input` the result. */
    fun addmm_(mat1: Tensor, mat2: Tensor, beta: Scalar = 1, alpha: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("addmm_", this, mat1, mat2, beta, alpha))
    /** As `baddbmm`, but gives `input` the result. */
    fun baddbmm_(batch1: Tensor, batch2: Tensor, beta: Scalar = 1, alpha: Scalar = 1): Tensor = inPlace(this as Tensor, callNative("baddbmm_", this, batch1, batch2, beta, alpha))
}

/** PyTorch's `torch.nn.functional`. */
object F {
    /** 1 / (1 + exp(-input)). */
    fun sigmoid(input: Tensor): Tensor = callNative("F.sigmoid", input) as Tensor
    /** max(input, 0). */
    fun relu(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.relu", input, inplace) as Tensor
    /** exp(input), scaled to sum to 1 along `dim`. */
    fun softmax(input: Tensor, dim: Int, dtype: DType? = null): Tensor = callNative("F.softmax", input, dim, dtype ?: Absent) as Tensor
    /** log(softmax(input)), computed stably. */
    fun logSoftmax(input: Tensor, dim: Int, dtype: DType? = null): Tensor = callNative("F.log_softmax", input, dim, dtype ?: Absent) as Tensor
    /** The hyperbolic tangent. */
    fun tanh(input: Tensor): Tensor = callNative("F.tanh", input) as Tensor
    /** `input` where it is positive, and `negativeSlope` times it elsewhere. */
    fun leakyRelu(input: Tensor, negativeSlope: Number = 0.01, inplace: Boolean = false): Tensor = callNative("F.leaky_relu", input, negativeSlope, inplace) as Tensor
    /** As `leakyRelu`, with a learnt slope: one for all channels, or one for each. */
    fun prelu(input: Tensor, weight: Tensor): Tensor = callNative("F.prelu", input, weight) as Tensor
    /** Limits the values to [0, 6]. */
    fun relu6(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.relu6", input, inplace) as Tensor
    /** `input` where it is positive, and alpha * (exp(input) - 1) elsewhere. */
    fun elu(input: Tensor, alpha: Number = 1, inplace: Boolean = false): Tensor = callNative("F.elu", input, alpha, inplace) as Tensor
    /** The `elu` that is scaled to keep a mean of 0 and a variance of 1. */
    fun selu(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.selu", input, inplace) as Tensor
    /** The Gaussian error linear unit; `approximate` is "none" or "tanh". */
    fun gelu(input: Tensor, approximate: String = "none"): Tensor = callNative("F.gelu", input, approximate) as Tensor
    /** input * sigmoid(input). */
    fun silu(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.silu", input, inplace) as Tensor
    /** input * tanh(softplus(input)). */
    fun mish(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.mish", input, inplace) as Tensor
    /** The first half along `dim`, times the sigmoid of the second. */
    fun glu(input: Tensor, dim: Int = -1): Tensor = callNative("F.glu", input, dim) as Tensor
    /** log(1 + exp(beta * input)) / beta, and `input` itself where beta * input is above `threshold`. */
    fun softplus(input: Tensor, beta: Number = 1, threshold: Number = 20): Tensor = callNative("F.softplus", input, beta, threshold) as Tensor
    /** input / (1 + |input|). */
    fun softsign(input: Tensor): Tensor = callNative("F.softsign", input) as Tensor
    /** log(sigmoid(input)), computed stably. */
    fun logsigmoid(input: Tensor): Tensor = callNative("F.logsigmoid", input) as Tensor
    /** Limits the values to [min_val, max_val], with no gradient at the bounds. */
    fun hardtanh(input: Tensor, minVal: Scalar = -1, maxVal: Scalar = 1, inplace: Boolean = false): Tensor = callNative("F.hardtanh", input, minVal, maxVal, inplace) as Tensor
    /** relu6(input + 3) / 6. */
    fun hardsigmoid(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.hardsigmoid", input, inplace) as Tensor
    /** input * hardsigmoid(input). */
    fun hardswish(input: Tensor, inplace: Boolean = false): Tensor = callNative("F.hardswish", input, inplace) as Tensor
    /** input @ weight.T + bias. */
    fun linear(input: Tensor, weight: Tensor, bias: Tensor? = null): Tensor = callNative("F.linear", input, weight, bias ?: Absent) as Tensor
    /** The rows of `weight` that `input` names. `paddingIdx`: A row that gets no gradient. `maxNorm`: Rows that are looked up are first scaled, in place, to at most this norm. `scaleGradByFreq`: Whether a row's gradient is divided by the number of times that it was looked up. `sparse`: Has no effect: gradients are dense. */
    fun embedding(input: Tensor, weight: Tensor, paddingIdx: Int? = null, maxNorm: Number? = null, normType: Number = 2, scaleGradByFreq: Boolean = false, sparse: Boolean = false): Tensor = callNative("F.embedding", input, weight, paddingIdx ?: Absent, maxNorm ?: Absent, normType, scaleGradByFreq, sparse) as Tensor
    /** A new last dimension, with 1 at each index. -1 classes are one more than the largest, if `input` came from the host. */
    fun oneHot(input: Tensor, numClasses: Int = -1): Tensor = callNative("F.one_hot", input, numClasses) as Tensor
    /** While training, zeroes each element with probability `p`, and scales the rest by 1 / (1 - p). */
    fun dropout(input: Tensor, p: Number = 0.5, training: Boolean = true, inplace: Boolean = false): Tensor = callNative("F.dropout", input, p, training, inplace) as Tensor
    /** As `dropout`, for whole channels of images [N, C, ...]. */
    fun dropout2d(input: Tensor, p: Number = 0.5, training: Boolean = true, inplace: Boolean = false): Tensor = callNative("F.dropout2d", input, p, training, inplace) as Tensor
    /** softmax(query @ key.T * scale + mask) @ value. A query that may attend to nothing gives zeros. `attnMask`: True where a query may attend to a key, or floats to add to the scores. `scale`: None is 1 / sqrt(the size of a query). `enableGqa`: Whether groups of the query's heads share a head of the key and the value. */
    fun scaledDotProductAttention(query: Tensor, key: Tensor, value: Tensor, attnMask: Tensor? = null, dropoutP: Number = 0, isCausal: Boolean = false, scale: Number? = null, enableGqa: Boolean = false): Tensor = callNative("F.scaled_dot_product_attention", query, key, value, attnMask ?: Absent, dropoutP, isCausal, scale ?: Absent, enableGqa) as Tensor
    /** The cross-correlation of signals [N, C, L] with filters [O, C / groups, K]. */
    fun conv1d(input: Tensor, weight: Tensor, bias: Tensor? = null, stride: Ints = 1, padding: Padding = 0, dilation: Ints = 1, groups: Int = 1): Tensor = callNative("F.conv1d", input, weight, bias ?: Absent, stride, padding, dilation, groups) as Tensor
    /** The cross-correlation of images [N, C, H, W] with filters [O, C / groups, KH, KW]. */
    fun conv2d(input: Tensor, weight: Tensor, bias: Tensor? = null, stride: Ints = 1, padding: Padding = 0, dilation: Ints = 1, groups: Int = 1): Tensor = callNative("F.conv2d", input, weight, bias ?: Absent, stride, padding, dilation, groups) as Tensor
    /** The transpose of `conv1d`, with filters [C, O / groups, K]. `outputPadding`: Added to one side of the output. It is below the stride or the dilation. */
    fun convTranspose1d(input: Tensor, weight: Tensor, bias: Tensor? = null, stride: Ints = 1, padding: Ints = 0, outputPadding: Ints = 0, groups: Int = 1, dilation: Ints = 1): Tensor = callNative("F.conv_transpose1d", input, weight, bias ?: Absent, stride, padding, outputPadding, groups, dilation) as Tensor
    /** The transpose of `conv2d`, with filters [C, O / groups, KH, KW]. `outputPadding`: Added to one side of the output. It is below the stride or the dilation. */
    fun convTranspose2d(input: Tensor, weight: Tensor, bias: Tensor? = null, stride: Ints = 1, padding: Ints = 0, outputPadding: Ints = 0, groups: Int = 1, dilation: Ints = 1): Tensor = callNative("F.conv_transpose2d", input, weight, bias ?: Absent, stride, padding, outputPadding, groups, dilation) as Tensor
    /** The windows of images [N, C, H, W], as columns [N, C * KH * KW, windows]. */
    fun unfold(input: Tensor, kernelSize: Ints, dilation: Ints = 1, padding: Ints = 0, stride: Ints = 1): Tensor = callNative("F.unfold", input, kernelSize, dilation, padding, stride) as Tensor
    /** The transpose of `unfold`: images of `outputSize`, in which overlapping windows add up. */
    fun fold(input: Tensor, outputSize: Ints, kernelSize: Ints, dilation: Ints = 1, padding: Ints = 0, stride: Ints = 1): Tensor = callNative("F.fold", input, outputSize, kernelSize, dilation, padding, stride) as Tensor
    /** The largest value in each window of signals [N, C, L]. The first of equals takes the gradient. `stride`: Empty is the kernel's size. */
    fun maxPool1d(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, dilation: Ints = 1, ceilMode: Boolean = false): Tensor = callNative("F.max_pool1d", input, kernelSize, stride ?: Absent, padding, dilation, ceilMode, false) as Tensor
    /** As `maxPool1d`, and the position of each value. `stride`: Empty is the kernel's size. */
    fun maxPool1dWithIndices(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, dilation: Ints = 1, ceilMode: Boolean = false): ValuesIndices = ValuesIndices.from(callNative("F.max_pool1d", input, kernelSize, stride ?: Absent, padding, dilation, ceilMode, true) as Map<*, *>)
    /** The largest value in each window of images [N, C, H, W]. The first of equals takes the gradient. `stride`: Empty is the kernel's size. */
    fun maxPool2d(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, dilation: Ints = 1, ceilMode: Boolean = false): Tensor = callNative("F.max_pool2d", input, kernelSize, stride ?: Absent, padding, dilation, ceilMode, false) as Tensor
    /** As `maxPool2d`, and the row-major position of each value in its image. `stride`: Empty is the kernel's size. */
    fun maxPool2dWithIndices(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, dilation: Ints = 1, ceilMode: Boolean = false): ValuesIndices = ValuesIndices.from(callNative("F.max_pool2d", input, kernelSize, stride ?: Absent, padding, dilation, ceilMode, true) as Map<*, *>)
    /** The mean of each window of signals. `stride`: Empty is the kernel's size. */
    fun avgPool1d(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, ceilMode: Boolean = false, countIncludePad: Boolean = true, divisorOverride: Int? = null): Tensor = callNative("F.avg_pool1d", input, kernelSize, stride ?: Absent, padding, ceilMode, countIncludePad, divisorOverride ?: Absent) as Tensor
    /** The mean of each window of images. `stride`: Empty is the kernel's size. */
    fun avgPool2d(input: Tensor, kernelSize: Ints, stride: Ints? = null, padding: Ints = 0, ceilMode: Boolean = false, countIncludePad: Boolean = true, divisorOverride: Int? = null): Tensor = callNative("F.avg_pool2d", input, kernelSize, stride ?: Absent, padding, ceilMode, countIncludePad, divisorOverride ?: Absent) as Tensor
    /** The largest value in each of `outputSize` cells laid over a signal. */
    fun adaptiveMaxPool1d(input: Tensor, outputSize: Ints): Tensor = callNative("F.adaptive_max_pool1d", input, outputSize, false) as Tensor
    /** As `adaptiveMaxPool1d`, and the position of each value. */
    fun adaptiveMaxPool1dWithIndices(input: Tensor, outputSize: Ints): ValuesIndices = ValuesIndices.from(callNative("F.adaptive_max_pool1d", input, outputSize, true) as Map<*, *>)
    /** The largest value in each cell of a grid of `outputSize` laid over an image. */
    fun adaptiveMaxPool2d(input: Tensor, outputSize: Ints): Tensor = callNative("F.adaptive_max_pool2d", input, outputSize, false) as Tensor
    /** As `adaptiveMaxPool2d`, and the row-major position of each value in its image. */
    fun adaptiveMaxPool2dWithIndices(input: Tensor, outputSize: Ints): ValuesIndices = ValuesIndices.from(callNative("F.adaptive_max_pool2d", input, outputSize, true) as Map<*, *>)
    /** The mean of each of `outputSize` cells laid over a signal. */
    fun adaptiveAvgPool1d(input: Tensor, outputSize: Ints): Tensor = callNative("F.adaptive_avg_pool1d", input, outputSize) as Tensor
    /** The mean of each cell of a grid of `outputSize` laid over an image. */
    fun adaptiveAvgPool2d(input: Tensor, outputSize: Ints): Tensor = callNative("F.adaptive_avg_pool2d", input, outputSize) as Tensor
    /** Pads the last dimensions, the last first, by pairs (before, after); negative amounts crop. `mode` is "constant", "reflect", "replicate" or "circular". */
    fun pad(input: Tensor, pad: Ints, mode: String = "constant", value: Scalar = 0): Tensor = callNative("F.pad", input, pad, mode, value) as Tensor
    /** Resizes the one to three spatial dimensions of [N, C, ...]. `size`: Give either this or `scaleFactor`. `mode`: "nearest", "nearest-exact", "linear", "bilinear", "trilinear", "bicubic" or "area". `antialias`: For "bilinear" and "bicubic": whether shrinking widens the filter. */
    fun interpolate(input: Tensor, size: Ints? = null, scaleFactor: Reals? = null, mode: String = "nearest", alignCorners: Boolean? = null, recomputeScaleFactor: Boolean? = null, antialias: Boolean = false): Tensor = callNative("F.interpolate", input, size ?: Absent, scaleFactor ?: Absent, mode, alignCorners ?: Absent, recomputeScaleFactor ?: Absent, antialias) as Tensor
    /** Rearranges [..., C * r * r, H, W] as [..., C, H * r, W * r]. */
    fun pixelShuffle(input: Tensor, upscaleFactor: Int): Tensor = callNative("F.pixel_shuffle", input, upscaleFactor) as Tensor
    /** The inverse of `pixelShuffle`. */
    fun pixelUnshuffle(input: Tensor, downscaleFactor: Int): Tensor = callNative("F.pixel_unshuffle", input, downscaleFactor) as Tensor
    /** Normalises each channel. Training uses the batch's statistics, and moves the running ones towards them. */
    fun batchNorm(input: Tensor, runningMean: Tensor?, runningVar: Tensor?, weight: Tensor? = null, bias: Tensor? = null, training: Boolean = false, momentum: Number = 0.1, eps: Number = 1e-5): Tensor = callNative("F.batch_norm", input, runningMean, runningVar, weight ?: Absent, bias ?: Absent, training, momentum, eps) as Tensor
    /** Normalises each channel of each sample. */
    fun instanceNorm(input: Tensor, runningMean: Tensor? = null, runningVar: Tensor? = null, weight: Tensor? = null, bias: Tensor? = null, useInputStats: Boolean = true, momentum: Number = 0.1, eps: Number = 1e-5): Tensor = callNative("F.instance_norm", input, runningMean ?: Absent, runningVar ?: Absent, weight ?: Absent, bias ?: Absent, useInputStats, momentum, eps) as Tensor
    /** Normalises each group of channels of each sample. */
    fun groupNorm(input: Tensor, numGroups: Int, weight: Tensor? = null, bias: Tensor? = null, eps: Number = 1e-5): Tensor = callNative("F.group_norm", input, numGroups, weight ?: Absent, bias ?: Absent, eps) as Tensor
    /** Normalises over the last dimensions, which have `normalizedShape`. */
    fun layerNorm(input: Tensor, normalizedShape: Ints, weight: Tensor? = null, bias: Tensor? = null, eps: Number = 1e-5): Tensor = callNative("F.layer_norm", input, normalizedShape, weight ?: Absent, bias ?: Absent, eps) as Tensor
    /** Divides by the root mean square over the last dimensions. An `eps` of none is float32's epsilon. */
    fun rmsNorm(input: Tensor, normalizedShape: Ints, weight: Tensor? = null, eps: Number? = null): Tensor = callNative("F.rms_norm", input, normalizedShape, weight ?: Absent, eps ?: Absent) as Tensor
    /** Divides by the `p`-norm along `dim`, or by `eps` if that is larger. */
    fun normalize(input: Tensor, p: Number = 2, dim: Ints = 1, eps: Number = 1e-12): Tensor = callNative("F.normalize", input, p, dim, eps) as Tensor
    /** The cosine of the angle between vectors along `dim`. */
    fun cosineSimilarity(x1: Tensor, x2: Tensor, dim: Int = 1, eps: Number = 1e-8): Tensor = callNative("F.cosine_similarity", x1, x2, dim, eps) as Tensor
    /** The negative log likelihood of the classes in `target`, from log probabilities [N, C, ...]. `weight`: One for each class. */
    fun nllLoss(input: Tensor, target: Tensor, weight: Tensor? = null, sizeAverage: Boolean? = null, ignoreIndex: Int = -100, reduce: Boolean? = null, reduction: String = "mean"): Tensor = callNative("F.nll_loss", input, target, weight ?: Absent, sizeAverage ?: Absent, ignoreIndex, reduce ?: Absent, reduction) as Tensor
    /** The cross-entropy of logits [N, C, ...] with `target`: class indices, or probabilities of the logits' shape. `weight`: One for each class. */
    fun crossEntropy(input: Tensor, target: Tensor, weight: Tensor? = null, sizeAverage: Boolean? = null, ignoreIndex: Int = -100, reduce: Boolean? = null, reduction: String = "mean", labelSmoothing: Number = 0): Tensor = callNative("F.cross_entropy", input, target, weight ?: Absent, sizeAverage ?: Absent, ignoreIndex, reduce ?: Absent, reduction, labelSmoothing) as Tensor
    /** The cross-entropy of probabilities with `target`. Logarithms stop at -100. */
    fun binaryCrossEntropy(input: Tensor, target: Tensor, weight: Tensor? = null, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean"): Tensor = callNative("F.binary_cross_entropy", input, target, weight ?: Absent, sizeAverage ?: Absent, reduce ?: Absent, reduction) as Tensor
    /** As `binaryCrossEntropy` of sigmoid(input), computed stably. `posWeight`: The weight of positive examples. */
    fun binaryCrossEntropyWithLogits(input: Tensor, target: Tensor, weight: Tensor? = null, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", posWeight: Tensor? = null): Tensor = callNative("F.binary_cross_entropy_with_logits", input, target, weight ?: Absent, sizeAverage ?: Absent, reduce ?: Absent, reduction, posWeight ?: Absent) as Tensor
    /** The Kullback-Leibler divergence of `target` from log probabilities. `reduction`: Also "batchmean", which divides the sum by the first size. */
    fun klDiv(input: Tensor, target: Tensor, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", logTarget: Boolean = false): Tensor = callNative("F.kl_div", input, target, sizeAverage ?: Absent, reduce ?: Absent, reduction, logTarget) as Tensor
    /** The squared error. `weight`: One for each element. A mean divides by their sum. */
    fun mseLoss(input: Tensor, target: Tensor, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", weight: Tensor? = null): Tensor = callNative("F.mse_loss", input, target, sizeAverage ?: Absent, reduce ?: Absent, reduction, weight ?: Absent) as Tensor
    /** The absolute error. `weight`: One for each element. A mean divides by their sum. */
    fun l1Loss(input: Tensor, target: Tensor, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", weight: Tensor? = null): Tensor = callNative("F.l1_loss", input, target, sizeAverage ?: Absent, reduce ?: Absent, reduction, weight ?: Absent) as Tensor
    /** Half the squared error up to `delta`, and a straight line beyond. `weight`: One for each element. */
    fun huberLoss(input: Tensor, target: Tensor, reduction: String = "mean", delta: Number = 1, weight: Tensor? = null): Tensor = callNative("F.huber_loss", input, target, reduction, delta, weight ?: Absent) as Tensor
    /** `huberLoss` with a delta of `beta`, divided by `beta`. */
    fun smoothL1Loss(input: Tensor, target: Tensor, sizeAverage: Boolean? = null, reduce: Boolean? = null, reduction: String = "mean", beta: Number = 1): Tensor = callNative("F.smooth_l1_loss", input, target, sizeAverage ?: Absent, reduce ?: Absent, reduction, beta) as Tensor
}

/** A tensor of zeros. */
fun zeros(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("zeros", size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** A tensor of zeros. */
fun zeros(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("zeros", size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** A tensor of ones. */
fun ones(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("ones", size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** A tensor of ones. */
fun ones(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("ones", size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** A tensor filled with one number, float32 unless a dtype is named. */
fun full(size: Ints, fillValue: Scalar, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("full", size, fillValue, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** As `zeros`: no tensor is ever left unwritten. */
fun empty(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("empty", size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** As `zeros`: no tensor is ever left unwritten. */
fun empty(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("empty", size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Zeros with the shape, dtype and device of `input`. */
fun zerosLike(input: Tensor, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("zeros_like", input, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Ones with the shape, dtype and device of `input`. */
fun onesLike(input: Tensor, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("ones_like", input, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** One number, with the shape, dtype and device of `input`. */
fun fullLike(input: Tensor, fillValue: Scalar, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("full_like", input, fillValue, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** As `zerosLike`. */
fun emptyLike(input: Tensor, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("empty_like", input, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** The numbers from 0 up to, but not including, `end`. */
fun arange(end: Scalar, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("arange", end, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** The numbers from `start` up to, but not including, `end`; int32 when all three arguments are integers. */
fun arange(start: Scalar, end: Scalar, step: Scalar = 1, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("arange", start, end, step, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** `steps` evenly spaced numbers, from `start` to `end` inclusive. */
fun linspace(start: Number, end: Number, steps: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("linspace", start, end, steps, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** A matrix of `n` rows and `m` columns, with ones on its diagonal. It is square without `m`. */
fun eye(n: Int, m: Int? = null, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("eye", n, m ?: Absent, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Uniform random numbers in [0, 1). */
fun rand(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("rand", size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Uniform random numbers in [0, 1). */
fun rand(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("rand", size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Standard normal random numbers. */
fun randn(size: List<Int>, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randn", size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Standard normal random numbers. */
fun randn(vararg size: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randn", size.toList(), dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Uniform random integers in [0, high). */
fun randint(high: Int, size: Ints, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randint", high, size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Uniform random integers in [low, high). */
fun randint(low: Int, high: Int, size: Ints, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randint", low, high, size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** As `rand`, with the shape and device of `input`. */
fun randLike(input: Tensor, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("rand_like", input, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** As `randn`, with the shape and device of `input`. */
fun randnLike(input: Tensor, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randn_like", input, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** As `randint`, with the shape, dtype and device of `input`. */
fun randintLike(input: Tensor, high: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randint_like", input, high, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** As `randint`, with the shape, dtype and device of `input`. */
fun randintLike(input: Tensor, low: Int, high: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randint_like", input, low, high, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** Normal random numbers, one for each `mean` and `std`, which broadcast. */
fun normal(mean: Operand, std: Operand = 1): Tensor = callNative("normal", mean, std) as Tensor
/** Normal random numbers. */
fun normal(mean: Number, std: Number, size: Ints, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("normal", mean, std, size, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** The integers from 0 to `n` - 1 in a random order. */
fun randperm(n: Int, dtype: DType? = null, device: Device? = null, requiresGrad: Boolean = false): Tensor = callNative("randperm", n, dtype ?: Absent, device ?: Absent, requiresGrad) as Tensor
/** `input` where `condition` holds, and `other` elsewhere. */
fun where(condition: Tensor, input: Operand, other: Operand): Tensor = callNative("where", condition, input, other) as Tensor
/** Joins tensors along a dimension that they have. */
fun cat(tensors: List<Tensor>, dim: Int = 0): Tensor = callNative("cat", tensors, dim) as Tensor
/** Joins tensors along a new dimension. */
fun stack(tensors: List<Tensor>, dim: Int = 0): Tensor = callNative("stack", tensors, dim) as Tensor
/** Sums of products in Einstein's notation, such as "bij,bjk->bik". It multiplies from left to right. */
fun einsum(equation: String, operands: List<Tensor>): Tensor = callNative("einsum", equation, operands) as Tensor
/** Computes every live tensor on every open device. The future is ready once they are all idle. */
fun synchronize() { callNative("synchronize") }
/** While on, each op runs at once and unfused, and the first one to produce a NaN throws an error that names it. */
fun setDebugMode(enabled: Boolean) { callNative("set_debug_mode", enabled) }
/** Gives `function(inputs)`, but keeps nothing that it made for `backward`, which calls it again with the same random numbers, values and modes. Whatever else it uses, such as a module, must be there until then. */
fun checkpoint(function: (List<Tensor>) -> List<Tensor>, inputs: List<Tensor>): List<Tensor> = callNative("checkpoint", Callback { a -> function(a[0].asList { it as Tensor }) }, inputs).asList { it as Tensor }
/** Restarts the default generator. */
fun manualSeed(seed: Long) { callNative("manual_seed", seed) }

/** What `max`, `min` and `sort` give along a dimension. */
data class ValuesIndices(
    val values: Tensor,
    val indices: Tensor,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("values" to values, "indices" to indices)
    internal companion object {
        fun from(map: Map<*, *>): ValuesIndices = ValuesIndices(map["values"] as Tensor, map["indices"] as Tensor)
    }
}
