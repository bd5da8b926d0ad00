// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.privacy

import everygrad.*

/** Returns the epsilon that `steps` such steps spend, by Rényi differential privacy. */
fun epsilon(noiseMultiplier: Number, sampleRate: Number, steps: Int, delta: Number = 1e-5): Double = callNative("privacy.epsilon", noiseMultiplier, sampleRate, steps, delta) as Double
/** Returns the least noise multiplier with which they spend at most `epsilon`. */
fun noiseMultiplier(epsilon: Number, sampleRate: Number, steps: Int, delta: Number = 1e-5): Double = callNative("privacy.noise_multiplier", epsilon, sampleRate, steps, delta) as Double
