// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.nn.utils

import everygrad.*

/** Scales the gradients so that their total norm is at most `maxNorm`, and returns the norm before clipping. With `errorIfNonfinite`, a NaN or infinite norm causes an error when the norm or the gradients are read. */
fun clipGradNorm_(parameters: List<Tensor>, maxNorm: Number, normType: Number = 2, errorIfNonfinite: Boolean = false): Tensor = callNative("nn.utils.clip_grad_norm_", parameters, maxNorm, normType, errorIfNonfinite) as Tensor
/** Clamps every gradient element to [-clip_value, clip_value]. */
fun clipGradValue_(parameters: List<Tensor>, clipValue: Number) { callNative("nn.utils.clip_grad_value_", parameters, clipValue) }
