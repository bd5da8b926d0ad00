// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.distributions

import everygrad.*

/** Returns KL(p || q), for two distributions of the same class. */
fun klDivergence(p: Distribution, q: Distribution): Tensor = callNative("distributions.kl_divergence", p, q) as Tensor

/** A batch of distributions. A sample has the shape `sampleShape` + `batchShape` + `eventShape`. */
open class Distribution internal constructor(handle: Handle) : Resource(handle) {
    /** Draws samples, which have no gradient. */
    fun sample(sampleShape: Ints? = null): Tensor = callNative("distributions.Distribution.sample", this, sampleShape ?: Absent) as Tensor
    /** Draws samples through which gradients flow to the parameters. It throws for a discrete distribution. */
    fun rsample(sampleShape: Ints? = null): Tensor = callNative("distributions.Distribution.rsample", this, sampleShape ?: Absent) as Tensor
    /** Returns the logarithm of the probability, or of the density. */
    fun logProb(value: Tensor): Tensor = callNative("distributions.Distribution.log_prob", this, value) as Tensor
    fun entropy(): Tensor = callNative("distributions.Distribution.entropy", this) as Tensor
    fun mean(): Tensor = callNative("distributions.Distribution.mean", this) as Tensor
    fun variance(): Tensor = callNative("distributions.Distribution.variance", this) as Tensor
    fun stddev(): Tensor = callNative("distributions.Distribution.stddev", this) as Tensor
    fun batchShape(): List<Int> = callNative("distributions.Distribution.batch_shape", this).asList { it.asInt() }
    fun eventShape(): List<Int> = callNative("distributions.Distribution.event_shape", this).asList { it.asInt() }
}

/** The normal distribution, whose standard deviation is `scale`. */
class Normal internal constructor(handle: Handle) : Distribution(handle) {
    constructor(loc: Operand, scale: Operand) : this(callNative("distributions.Normal", loc, scale) as Handle)
}

/** The double exponential distribution. */
class Laplace internal constructor(handle: Handle) : Distribution(handle) {
    constructor(loc: Operand, scale: Operand) : this(callNative("distributions.Laplace", loc, scale) as Handle)
}

/** The uniform distribution on [low, high). */
class Uniform internal constructor(handle: Handle) : Distribution(handle) {
    constructor(low: Operand, high: Operand) : this(callNative("distributions.Uniform", low, high) as Handle)
}

/** The gamma distribution. */
class Gamma internal constructor(handle: Handle) : Distribution(handle) {
    constructor(concentration: Operand, rate: Operand) : this(callNative("distributions.Gamma", concentration, rate) as Handle)
}

/** The exponential distribution. */
class Exponential internal constructor(handle: Handle) : Distribution(handle) {
    constructor(rate: Operand) : this(callNative("distributions.Exponential", rate) as Handle)
}

/** The Dirichlet distribution over the last dimension. */
class Dirichlet internal constructor(handle: Handle) : Distribution(handle) {
    constructor(concentration: Tensor) : this(callNative("distributions.Dirichlet", concentration) as Handle)
}

/** The beta distribution. */
class Beta internal constructor(handle: Handle) : Distribution(handle) {
    constructor(concentration1: Operand, concentration0: Operand) : this(callNative("distributions.Beta", concentration1, concentration0) as Handle)
}

/** The normal distribution of vectors. */
class MultivariateNormal internal constructor(handle: Handle) : Distribution(handle) {
    /** `covarianceMatrix`: Give this or `scaleTril`. `scaleTril`: The covariance's Cholesky factor. */
    constructor(loc: Tensor, covarianceMatrix: Tensor? = null, scaleTril: Tensor? = null) : this(callNative("distributions.MultivariateNormal", loc, covarianceMatrix ?: Absent, scaleTril ?: Absent) as Handle)
}

/** The distribution of 0 and 1, as floats. */
class Bernoulli internal constructor(handle: Handle) : Distribution(handle) {
    constructor(probs: Tensor? = null, logits: Tensor? = null) : this(callNative("distributions.Bernoulli", probs ?: Absent, logits ?: Absent) as Handle)
    fun probs(): Tensor = callNative("distributions.Bernoulli.probs", this) as Tensor
    fun logits(): Tensor = callNative("distributions.Bernoulli.logits", this) as Tensor
}

/** The distribution of an int32 index into the last dimension. Its mean and its variance are NaN. */
class Categorical internal constructor(handle: Handle) : Distribution(handle) {
    constructor(probs: Tensor? = null, logits: Tensor? = null) : this(callNative("distributions.Categorical", probs ?: Absent, logits ?: Absent) as Handle)
    fun probs(): Tensor = callNative("distributions.Categorical.probs", this) as Tensor
    fun logits(): Tensor = callNative("distributions.Categorical.logits", this) as Tensor
}

/** Takes the last dimensions of a batch for one event, and so sums `logProb` over them. */
class Independent internal constructor(handle: Handle) : Distribution(handle) {
    constructor(baseDistribution: Distribution, reinterpretedBatchNdims: Int) : this(callNative("distributions.Independent", baseDistribution, reinterpretedBatchNdims) as Handle)
}
