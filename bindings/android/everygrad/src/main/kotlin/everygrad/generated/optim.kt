// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.optim

import everygrad.*


/** The base class of all optimizers. It stores the groups and the state. A subclass implements the update rule. */
open class Optimizer internal constructor(handle: Handle) : Resource(handle) {
    /** Updates every parameter that has a gradient, and starts running the step's pending ops. */
    fun step() { callNative("optim.Optimizer.step", this) }
    /** Clears every parameter's gradient. If `setToNone` is false, fills it with zeros instead. */
    fun zeroGrad(setToNone: Boolean = true) { callNative("optim.Optimizer.zero_grad", this, setToNone) }
    /** Adds a parameter group. Its parameters must not be in another group. */
    fun addParamGroup(paramGroup: ParamGroup) { callNative("optim.Optimizer.add_param_group", this, paramGroup) }
    /** Returns one hyperparameter of one group, such as "lr". */
    fun option(group: Int, name: String): Double = callNative("optim.Optimizer.option", this, group, name) as Double
    /** Sets one hyperparameter of one group. */
    fun setOption(group: Int, name: String, value: Number) { callNative("optim.Optimizer.set_option", this, group, name, value) }
    /** Returns the state. Its tensors share storage with the optimizer. */
    fun stateDict(): OptimizerState = OptimizerState.from(callNative("optim.Optimizer.state_dict", this) as Map<*, *>)
    /** Loads the state of an optimizer with the same type and parameter shapes. If it throws, nothing has changed. */
    fun loadStateDict(stateDict: OptimizerState) { callNative("optim.Optimizer.load_state_dict", this, stateDict) }
}

/** Stochastic gradient descent, with optional momentum. */
class SGD internal constructor(handle: Handle) : Optimizer(handle) {
    constructor(params: List<Tensor>, lr: Number = 1e-3, momentum: Number = 0, dampening: Number = 0, weightDecay: Number = 0, nesterov: Boolean = false, maximize: Boolean = false) : this(callNative("optim.SGD", params, lr, momentum, dampening, weightDecay, nesterov, maximize) as Handle)
    constructor(params: Collection<ParamGroup>, lr: Number = 1e-3, momentum: Number = 0, dampening: Number = 0, weightDecay: Number = 0, nesterov: Boolean = false, maximize: Boolean = false) : this(callNative("optim.SGD", params, lr, momentum, dampening, weightDecay, nesterov, maximize) as Handle)
}

/** Adam. Weight decay is added to the gradient as an L2 penalty. */
class Adam internal constructor(handle: Handle) : Optimizer(handle) {
    constructor(params: List<Tensor>, lr: Number = 1e-3, betas: List<Number>? = null, eps: Number = 1e-8, weightDecay: Number = 0, amsgrad: Boolean = false, maximize: Boolean = false) : this(callNative("optim.Adam", params, lr, betas ?: Absent, eps, weightDecay, amsgrad, maximize) as Handle)
    constructor(params: Collection<ParamGroup>, lr: Number = 1e-3, betas: List<Number>? = null, eps: Number = 1e-8, weightDecay: Number = 0, amsgrad: Boolean = false, maximize: Boolean = false) : this(callNative("optim.Adam", params, lr, betas ?: Absent, eps, weightDecay, amsgrad, maximize) as Handle)
}

/** Adam with decoupled weight decay, which shrinks the parameter directly. */
class AdamW internal constructor(handle: Handle) : Optimizer(handle) {
    constructor(params: List<Tensor>, lr: Number = 1e-3, betas: List<Number>? = null, eps: Number = 1e-8, weightDecay: Number = 1e-2, amsgrad: Boolean = false, maximize: Boolean = false) : this(callNative("optim.AdamW", params, lr, betas ?: Absent, eps, weightDecay, amsgrad, maximize) as Handle)
    constructor(params: Collection<ParamGroup>, lr: Number = 1e-3, betas: List<Number>? = null, eps: Number = 1e-8, weightDecay: Number = 1e-2, amsgrad: Boolean = false, maximize: Boolean = false) : this(callNative("optim.AdamW", params, lr, betas ?: Absent, eps, weightDecay, amsgrad, maximize) as Handle)
}

/** RMSprop, which divides the gradient by its running root mean square. */
class RMSprop internal constructor(handle: Handle) : Optimizer(handle) {
    constructor(params: List<Tensor>, lr: Number = 1e-2, alpha: Number = 0.99, eps: Number = 1e-8, weightDecay: Number = 0, momentum: Number = 0, centered: Boolean = false, maximize: Boolean = false) : this(callNative("optim.RMSprop", params, lr, alpha, eps, weightDecay, momentum, centered, maximize) as Handle)
    constructor(params: Collection<ParamGroup>, lr: Number = 1e-2, alpha: Number = 0.99, eps: Number = 1e-8, weightDecay: Number = 0, momentum: Number = 0, centered: Boolean = false, maximize: Boolean = false) : this(callNative("optim.RMSprop", params, lr, alpha, eps, weightDecay, momentum, centered, maximize) as Handle)
}

/** Adagrad, which divides the gradient by the square root of the sum of all squared gradients so far. */
class Adagrad internal constructor(handle: Handle) : Optimizer(handle) {
    constructor(params: List<Tensor>, lr: Number = 1e-2, lrDecay: Number = 0, weightDecay: Number = 0, initialAccumulatorValue: Number = 0, eps: Number = 1e-10, maximize: Boolean = false) : this(callNative("optim.Adagrad", params, lr, lrDecay, weightDecay, initialAccumulatorValue, eps, maximize) as Handle)
    constructor(params: Collection<ParamGroup>, lr: Number = 1e-2, lrDecay: Number = 0, weightDecay: Number = 0, initialAccumulatorValue: Number = 0, eps: Number = 1e-10, maximize: Boolean = false) : this(callNative("optim.Adagrad", params, lr, lrDecay, weightDecay, initialAccumulatorValue, eps, maximize) as Handle)
}

/** Adadelta, which scales the gradient by the ratio of the running root mean squares of the updates and the gradients. */
class Adadelta internal constructor(handle: Handle) : Optimizer(handle) {
    constructor(params: List<Tensor>, lr: Number = 1, rho: Number = 0.9, eps: Number = 1e-6, weightDecay: Number = 0, maximize: Boolean = false) : this(callNative("optim.Adadelta", params, lr, rho, eps, weightDecay, maximize) as Handle)
    constructor(params: Collection<ParamGroup>, lr: Number = 1, rho: Number = 0.9, eps: Number = 1e-6, weightDecay: Number = 0, maximize: Boolean = false) : this(callNative("optim.Adadelta", params, lr, rho, eps, weightDecay, maximize) as Handle)
}

/** Muon, which approximately orthogonalises the momentum with Newton-Schulz steps in float32. Parameters must be 2-D. */
class Muon internal constructor(handle: Handle) : Optimizer(handle) {
    /** `adjustLrFn`: How the learning rate scales with the matrix shape: "original" or "match_rms_adamw". */
    constructor(params: List<Tensor>, lr: Number = 1e-3, weightDecay: Number = 0.1, momentum: Number = 0.95, nesterov: Boolean = true, nsCoefficients: List<Number>? = null, eps: Number = 1e-7, nsSteps: Int = 5, adjustLrFn: String = "original") : this(callNative("optim.Muon", params, lr, weightDecay, momentum, nesterov, nsCoefficients ?: Absent, eps, nsSteps, adjustLrFn) as Handle)
    /** `adjustLrFn`: How the learning rate scales with the matrix shape: "original" or "match_rms_adamw". */
    constructor(params: Collection<ParamGroup>, lr: Number = 1e-3, weightDecay: Number = 0.1, momentum: Number = 0.95, nesterov: Boolean = true, nsCoefficients: List<Number>? = null, eps: Number = 1e-7, nsSteps: Int = 5, adjustLrFn: String = "original") : this(callNative("optim.Muon", params, lr, weightDecay, momentum, nesterov, nsCoefficients ?: Absent, eps, nsSteps, adjustLrFn) as Handle)
}

/** AdamW that stores each of its two moments in one byte for each element. A parameter of fewer than 4,096 elements keeps them in float32. */
class AdamW8bit internal constructor(handle: Handle) : Optimizer(handle) {
    constructor(params: List<Tensor>, lr: Number = 1e-3, betas: List<Number>? = null, eps: Number = 1e-8, weightDecay: Number = 1e-2) : this(callNative("optim.AdamW8bit", params, lr, betas ?: Absent, eps, weightDecay) as Handle)
    constructor(params: Collection<ParamGroup>, lr: Number = 1e-3, betas: List<Number>? = null, eps: Number = 1e-8, weightDecay: Number = 1e-2) : this(callNative("optim.AdamW8bit", params, lr, betas ?: Absent, eps, weightDecay) as Handle)
}

/** Everything an optimizer needs to resume. Parameters are numbered consecutively across the groups. */
data class OptimizerState(
    /** Has keys such as "state.0.exp_avg". If steps can be skipped, as with a GradScaler, it also has "state.0.step". */
    val tensors: Map<String, Tensor>,
    /** Has keys such as "state.0.step" and "param_groups.0.lr". */
    val numbers: Map<String, Double>,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("tensors" to tensors, "numbers" to numbers)
    internal companion object {
        fun from(map: Map<*, *>): OptimizerState = OptimizerState(map["tensors"].asMap { it as Tensor }, map["numbers"].asMap { it as Double })
    }
}
