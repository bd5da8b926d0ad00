// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.autograd

import everygrad.*

/** Returns the gradient of the sum of `outputs` with respect to each of `inputs`. Does not change any tensor's `grad`. `gradOutputs`: The gradient with respect to each output. Not needed for a scalar output. `retainGraph`: Whether to keep the graph for another backward pass. Defaults to `createGraph`. `createGraph`: Whether the gradients can be differentiated again. `allowUnused`: If true, an input that no output depends on gets no gradient. Otherwise such an input is an error. `materializeGrads`: If true, an input that no output depends on gets a gradient of zeros. */
fun grad(outputs: List<Tensor>, inputs: List<Tensor>, gradOutputs: List<Tensor>? = null, retainGraph: Boolean? = null, createGraph: Boolean = false, allowUnused: Boolean = false, materializeGrads: Boolean = false): List<Tensor> = callNative("autograd.grad", outputs, inputs, gradOutputs ?: Absent, retainGraph ?: Absent, createGraph, allowUnused, materializeGrads).asList { it as Tensor }
