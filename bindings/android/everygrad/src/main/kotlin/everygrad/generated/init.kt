// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.nn.init

import everygrad.*

/** Returns the recommended gain for a nonlinearity, such as "relu". `param` is the negative slope of a leaky ReLU. */
fun calculateGain(nonlinearity: String, param: Number? = null): Double = callNative("nn.init.calculate_gain", nonlinearity, param ?: Absent) as Double
/** Fills `tensor` with `val`. */
fun constant_(tensor: Tensor, `val`: Scalar): Tensor = inPlace(tensor, callNative("nn.init.constant_", tensor, `val`))
/** Fills `tensor` with zeros. */
fun zeros_(tensor: Tensor): Tensor = inPlace(tensor, callNative("nn.init.zeros_", tensor))
/** Fills `tensor` with ones. */
fun ones_(tensor: Tensor): Tensor = inPlace(tensor, callNative("nn.init.ones_", tensor))
/** Fills a 2-D `tensor` with the identity matrix. */
fun eye_(tensor: Tensor): Tensor = inPlace(tensor, callNative("nn.init.eye_", tensor))
/** Fills a convolution weight with the Dirac delta, so that each channel passes through unchanged. */
fun dirac_(tensor: Tensor, groups: Int = 1): Tensor = inPlace(tensor, callNative("nn.init.dirac_", tensor, groups))
/** Fills `tensor` with uniform random numbers in [a, b). */
fun uniform_(tensor: Tensor, a: Number = 0, b: Number = 1): Tensor = inPlace(tensor, callNative("nn.init.uniform_", tensor, a, b))
/** Fills `tensor` with normal random numbers. */
fun normal_(tensor: Tensor, mean: Number = 0, std: Number = 1): Tensor = inPlace(tensor, callNative("nn.init.normal_", tensor, mean, std))
/** Fills `tensor` from a normal distribution truncated to [a, b]. */
fun truncNormal_(tensor: Tensor, mean: Number = 0, std: Number = 1, a: Number = -2, b: Number = 2): Tensor = inPlace(tensor, callNative("nn.init.trunc_normal_", tensor, mean, std, a, b))
/** Applies Xavier (Glorot) uniform initialisation. */
fun xavierUniform_(tensor: Tensor, gain: Number = 1): Tensor = inPlace(tensor, callNative("nn.init.xavier_uniform_", tensor, gain))
/** Applies Xavier (Glorot) normal initialisation. */
fun xavierNormal_(tensor: Tensor, gain: Number = 1): Tensor = inPlace(tensor, callNative("nn.init.xavier_normal_", tensor, gain))
/** Applies Kaiming (He) uniform initialisation. `mode` is "fan_in" or "fan_out". */
fun kaimingUniform_(tensor: Tensor, a: Number = 0, mode: String = "fan_in", nonlinearity: String = "leaky_relu"): Tensor = inPlace(tensor, callNative("nn.init.kaiming_uniform_", tensor, a, mode, nonlinearity))
/** Applies Kaiming (He) normal initialisation. `mode` is "fan_in" or "fan_out". */
fun kaimingNormal_(tensor: Tensor, a: Number = 0, mode: String = "fan_in", nonlinearity: String = "leaky_relu"): Tensor = inPlace(tensor, callNative("nn.init.kaiming_normal_", tensor, a, mode, nonlinearity))
/** Fills `tensor` with a random matrix that has orthonormal rows or columns, whichever are fewer. Dimensions after the first are flattened into columns. */
fun orthogonal_(tensor: Tensor, gain: Number = 1): Tensor = inPlace(tensor, callNative("nn.init.orthogonal_", tensor, gain))
