// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.optim.swautils

import everygrad.*

/** Moves each of `averages` towards the tensor of the same name in `tensors`, as the update after `nAveraged` others. Integers are copied. */
fun updateAverages(averages: Map<String, Tensor>, tensors: Map<String, Tensor>, nAveraged: Tensor, decay: Number? = null) { callNative("optim.swa_utils.update_averages", averages, tensors, nAveraged, decay ?: Absent) }

/** Holds the average in `module`, a second model of the same architecture, which must outlive it. It freezes that model and converts it to float32, since 16 bits would round small updates away. */
class AveragedModel internal constructor(handle: Handle) : everygrad.nn.Module(handle) {
    /** `decay`: For an exponential moving average, the share of the old average that is kept, such as 0.999. By default all updates count equally. `useBuffers`: Whether floating-point buffers are averaged too. Otherwise they are copied. */
    constructor(module: everygrad.nn.Module, decay: Number? = null, useBuffers: Boolean = false) : this(callNative("optim.swa_utils.AveragedModel", module, decay ?: Absent, useBuffers) as Handle)
    /** Adds the present weights of `model` to the average. The first call copies them. */
    fun updateParameters(model: everygrad.nn.Module) { callNative("optim.swa_utils.AveragedModel.update_parameters", this, model) }
    var nAveraged: Tensor
        get() = member("n_averaged") as Tensor
        set(value) = setMember("n_averaged", value)
}
