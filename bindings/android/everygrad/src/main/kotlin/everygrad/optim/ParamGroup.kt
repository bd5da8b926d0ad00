package everygrad.optim

import everygrad.Struct
import everygrad.Tensor

/** Parameters that share hyperparameters. `options`, such as "lr" and "weightDecay", override the optimizer's. */
data class ParamGroup(val params: List<Tensor>, val options: Map<String, Any> = emptyMap()) : Struct() {
    override fun fields(): Map<String, Any?> = options + ("params" to params)
}
