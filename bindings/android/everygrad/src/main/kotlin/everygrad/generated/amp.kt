// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.amp

import everygrad.*


/** Scales the loss so that float16 gradients do not underflow, and skips the steps in which they overflow. */
class GradScaler internal constructor(handle: Handle) : Resource(handle) {
    /** `growthFactor`: Multiplies the scale after `growthInterval` steps in a row without an overflow. `backoffFactor`: Multiplies the scale after an overflow, but never takes it below 2^-14. `enabled`: If false, `step` only calls the optimizer's, and the other methods do nothing. */
    constructor(initScale: Number = 65536, growthFactor: Number = 2, backoffFactor: Number = 0.5, growthInterval: Int = 2000, enabled: Boolean = true) : this(callNative("amp.GradScaler", initScale, growthFactor, backoffFactor, growthInterval, enabled) as Handle)
    /** Returns `outputs`, usually the loss, times the scale. */
    fun scale(outputs: Tensor): Tensor = callNative("amp.GradScaler.scale", this, outputs) as Tensor
    /** Divides the optimizer's gradients by the scale now, for example to clip them. Otherwise `step` does so. */
    fun unscale_(optimizer: everygrad.optim.Optimizer) { callNative("amp.GradScaler.unscale_", this, optimizer) }
    /** Takes the optimizer's step, unless a gradient is infinite or NaN. A skipped step changes neither the parameters nor the optimizer's state. */
    fun step(optimizer: everygrad.optim.Optimizer) { callNative("amp.GradScaler.step", this, optimizer) }
    /** Adjusts the scale, or sets it to `newScale`. Call it once, after the `step` of every optimizer. */
    fun update(newScale: Number? = null) { callNative("amp.GradScaler.update", this, newScale ?: Absent) }
    /** Reads the scale from the device. It is 1 if the scaler is not enabled. */
    fun getScale(): Double = callNative("amp.GradScaler.get_scale", this) as Double
    /** Returns the option `enabled`. */
    fun isEnabled(): Boolean = callNative("amp.GradScaler.is_enabled", this) as Boolean
    /** Returns the tensors "scale" and "_growth_tracker", and the options as numbers. It is empty if the scaler is not enabled. */
    fun stateDict(): everygrad.optim.OptimizerState = everygrad.optim.OptimizerState.from(callNative("amp.GradScaler.state_dict", this) as Map<*, *>)
    /** Restores a saved state. If it throws, nothing has changed. */
    fun loadStateDict(stateDict: everygrad.optim.OptimizerState) { callNative("amp.GradScaler.load_state_dict", this, stateDict) }
}
