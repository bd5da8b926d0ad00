// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.nn.utils

import everygrad.*

/** Scales the gradients so that their total norm is at most `maxNorm`, and returns the norm before clipping. With `errorIfNonfinite`, a NaN or infinite norm causes an error when the norm or the gradients are read. */
fun clipGradNorm_(parameters: List<Tensor>, maxNorm: Number, normType: Number = 2, errorIfNonfinite: Boolean = false): Tensor = callNative("nn.utils.clip_grad_norm_", parameters, maxNorm, normType, errorIfNonfinite) as Tensor
/** Clamps every gradient element to [-clip_value, clip_value]. */
fun clipGradValue_(parameters: List<Tensor>, clipValue: Number) { callNative("nn.utils.clip_grad_value_", parameters, clipValue) }
/** Replaces a layer's parameter by its length, NAME_g, and its direction, NAME_v. There is one length for each index along `dim`, or with none a single one. */
fun weightNorm(module: everygrad.nn.BuiltInLayer, name: String = "weight", dim: Int? = 0) { callNative("nn.utils.weight_norm", module, name, dim) }
/** Has a layer divide a parameter, now NAME_orig, by its largest singular value. Each call in training mode improves the estimate, whose vectors are NAME_u and NAME_v. `dim` is that of the outputs: 0, or 1 in a transposed convolution. */
fun spectralNorm(module: everygrad.nn.BuiltInLayer, name: String = "weight", nPowerIterations: Int = 1, eps: Number = 1e-12, dim: Int? = null) { callNative("nn.utils.spectral_norm", module, name, nPowerIterations, eps, dim ?: Absent) }
/** Makes the weight that `weightNorm` computes a plain parameter. */
fun removeWeightNorm(module: everygrad.nn.BuiltInLayer, name: String = "weight") { callNative("nn.utils.remove_weight_norm", module, name) }
/** Makes the weight that `spectralNorm` computes a plain parameter. */
fun removeSpectralNorm(module: everygrad.nn.BuiltInLayer, name: String = "weight") { callNative("nn.utils.remove_spectral_norm", module, name) }
