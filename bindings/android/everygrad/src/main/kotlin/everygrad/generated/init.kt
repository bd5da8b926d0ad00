// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.nn.init

import everygrad.*

/** The factor that keeps a signal's variance through a nonlinearity, such as "relu". `param` is a leaky ReLU's slope. */
fun calculateGain(nonlinearity: String, param: Number? = null): Double = callNative("nn.init.calculate_gain", nonlinearity, param ?: Absent) as Double
/** One number everywhere. */
fun constant_(tensor: Tensor, `val`: Scalar): Tensor = inPlace(tensor, callNative("nn.init.constant_", tensor, `val`))
/** Zeros. */
fun zeros_(tensor: Tensor): Tensor = inPlace(tensor, callNative("nn.init.zeros_", tensor))
/** Ones. */
fun ones_(tensor: Tensor): Tensor = inPlace(tensor, callNative("nn.init.ones_", tensor))
/** The identity matrix. */
fun eye_(tensor: Tensor): Tensor = inPlace(tensor, callNative("nn.init.eye_", tensor))
/** Filters that pass each channel through unchanged. */
fun dirac_(tensor: Tensor, groups: Int = 1): Tensor = inPlace(tensor, callNative("nn.init.dirac_", tensor, groups))
/** Uniform in [a, b). */
fun uniform_(tensor: Tensor, a: Number = 0, b: Number = 1): Tensor = inPlace(tensor, callNative("nn.init.uniform_", tensor, a, b))
/** Normal. */
fun normal_(tensor: Tensor, mean: Number = 0, std: Number = 1): Tensor = inPlace(tensor, callNative("nn.init.normal_", tensor, mean, std))
/** Normal, but only within [a, b]. */
fun truncNormal_(tensor: Tensor, mean: Number = 0, std: Number = 1, a: Number = -2, b: Number = 2): Tensor = inPlace(tensor, callNative("nn.init.trunc_normal_", tensor, mean, std, a, b))
/** Glorot's uniform initialisation. */
fun xavierUniform_(tensor: Tensor, gain: Number = 1): Tensor = inPlace(tensor, callNative("nn.init.xavier_uniform_", tensor, gain))
/** Glorot's normal initialisation. */
fun xavierNormal_(tensor: Tensor, gain: Number = 1): Tensor = inPlace(tensor, callNative("nn.init.xavier_normal_", tensor, gain))
/** He's uniform initialisation. `mode` is "fan_in" or "fan_out". */
fun kaimingUniform_(tensor: Tensor, a: Number = 0, mode: String = "fan_in", nonlinearity: String = "leaky_relu"): Tensor = inPlace(tensor, callNative("nn.init.kaiming_uniform_", tensor, a, mode, nonlinearity))
/** He's normal initialisation. `mode` is "fan_in" or "fan_out". */
fun kaimingNormal_(tensor: Tensor, a: Number = 0, mode: String = "fan_in", nonlinearity: String = "leaky_relu"): Tensor = inPlace(tensor, callNative("nn.init.kaiming_normal_", tensor, a, mode, nonlinearity))
/** A random matrix with orthonormal rows or columns, whichever are fewer. Later dimensions count as columns. */
fun orthogonal_(tensor: Tensor, gain: Number = 1): Tensor = inPlace(tensor, callNative("nn.init.orthogonal_", tensor, gain))
