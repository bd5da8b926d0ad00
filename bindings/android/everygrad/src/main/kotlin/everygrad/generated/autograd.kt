// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.autograd

import everygrad.*

/** The gradient of the sum of `outputs` for each of `inputs`. No tensor's `grad` changes. `gradOutputs`: What each output is multiplied by. A scalar needs none. `retainGraph`: Whether the graph can be gone through again. None is `createGraph`. `createGraph`: Whether the gradients can be differentiated in turn. `allowUnused`: Whether an input that no output depends on gives no tensor, and not an error. `materializeGrads`: Whether such an input gives zeros. */
fun grad(outputs: List<Tensor>, inputs: List<Tensor>, gradOutputs: List<Tensor>? = null, retainGraph: Boolean? = null, createGraph: Boolean = false, allowUnused: Boolean = false, materializeGrads: Boolean = false): List<Tensor> = callNative("autograd.grad", outputs, inputs, gradOutputs ?: Absent, retainGraph ?: Absent, createGraph, allowUnused, materializeGrads).asList { it as Tensor }
