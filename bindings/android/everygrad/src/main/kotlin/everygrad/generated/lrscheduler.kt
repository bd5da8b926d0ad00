// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.optim.lrscheduler

import everygrad.*


/** The base class of all schedulers. The constructor sets the first learning rates. The optimizer must outlive the scheduler. */
open class LRScheduler internal constructor(handle: Handle) : Resource(handle) {
    /** Advances the schedule. Call it after the optimizer's `step`. Only ReduceLROnPlateau needs `metrics`. */
    fun step(metrics: Number? = null) { callNative("optim.lr_scheduler.LRScheduler.step", this, metrics ?: Absent) }
    /** Returns each group's current learning rate. */
    fun getLastLr(): List<Double> = callNative("optim.lr_scheduler.LRScheduler.get_last_lr", this).asList { it as Double }
    /** Returns how many times `step` has been called. */
    fun lastEpoch(): Int = callNative("optim.lr_scheduler.LRScheduler.last_epoch", this).asInt()
    /** Returns the position in the schedule. The learning rates themselves are in the optimizer's state. */
    fun stateDict(): Map<String, Double> = callNative("optim.lr_scheduler.LRScheduler.state_dict", this).asMap { it as Double }
    /** Restores a saved position. */
    fun loadStateDict(stateDict: Map<String, Number>) { callNative("optim.lr_scheduler.LRScheduler.load_state_dict", this, stateDict) }
}

/** Multiplies the learning rate by `gamma` every `stepSize` steps. */
class StepLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, stepSize: Int, gamma: Number = 0.1) : this(callNative("optim.lr_scheduler.StepLR", optimizer, stepSize, gamma) as Handle)
}

/** Multiplies the learning rate by `gamma` at each milestone. */
class MultiStepLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, milestones: Ints, gamma: Number = 0.1) : this(callNative("optim.lr_scheduler.MultiStepLR", optimizer, milestones, gamma) as Handle)
}

/** Multiplies the learning rate by `gamma` at every step. */
class ExponentialLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, gamma: Number) : this(callNative("optim.lr_scheduler.ExponentialLR", optimizer, gamma) as Handle)
}

/** Scales the learning rate by `factor` for the first `totalIters` steps. */
class ConstantLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, factor: Number? = null, totalIters: Int = 5) : this(callNative("optim.lr_scheduler.ConstantLR", optimizer, factor ?: Absent, totalIters) as Handle)
}

/** Multiplies the learning rate by `factor` when the metric passed to `step` has not improved for more than `patience` steps. */
class ReduceLROnPlateau internal constructor(handle: Handle) : LRScheduler(handle) {
    /** `mode`: "min" if a lower metric is better, or "max" if a higher one is. `thresholdMode`: "rel" or "abs". `minLr`: One value for all groups, or one per group. */
    constructor(optimizer: everygrad.optim.Optimizer, mode: String = "min", factor: Number = 0.1, patience: Int = 10, threshold: Number = 1e-4, thresholdMode: String = "rel", cooldown: Int = 0, minLr: Reals? = null, eps: Number = 1e-8) : this(callNative("optim.lr_scheduler.ReduceLROnPlateau", optimizer, mode, factor, patience, threshold, thresholdMode, cooldown, minLr ?: Absent, eps) as Handle)
}

/** Sets the learning rate to its initial value times `lrLambda` of the step count. */
class LambdaLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, lrLambda: (Int) -> Number) : this(callNative("optim.lr_scheduler.LambdaLR", optimizer, Callback { a -> lrLambda(a[0].asInt()) }) as Handle)
    /** Takes one function per group. */
    constructor(optimizer: everygrad.optim.Optimizer, lrLambda: List<(Int) -> Number>) : this(callNative("optim.lr_scheduler.LambdaLR", optimizer, lrLambda.map { g -> Callback { a -> g(a[0].asInt()) } }) as Handle)
}

/** Scales the learning rate by a factor that goes linearly from `startFactor` to `endFactor` in `totalIters` steps, and then stays constant. */
class LinearLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, startFactor: Number? = null, endFactor: Number = 1, totalIters: Int = 5) : this(callNative("optim.lr_scheduler.LinearLR", optimizer, startFactor ?: Absent, endFactor, totalIters) as Handle)
}

/** Lowers the learning rate to `etaMin` over `tMax` steps, following half a cosine wave. */
class CosineAnnealingLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, tMax: Int, etaMin: Number = 0) : this(callNative("optim.lr_scheduler.CosineAnnealingLR", optimizer, tMax, etaMin) as Handle)
}

/** Raises the learning rate to `maxLr`, then lowers it almost to zero. The momentum moves in the opposite direction. */
class OneCycleLR internal constructor(handle: Handle) : LRScheduler(handle) {
    /** `totalSteps`: Set either this, or both `epochs` and `stepsPerEpoch`. `annealStrategy`: "cos" or "linear". */
    constructor(optimizer: everygrad.optim.Optimizer, maxLr: Number, totalSteps: Int? = null, epochs: Int? = null, stepsPerEpoch: Int? = null, pctStart: Number = 0.3, annealStrategy: String = "cos", cycleMomentum: Boolean = true, baseMomentum: Number = 0.85, maxMomentum: Number = 0.95, divFactor: Number = 25, finalDivFactor: Number = 1e4, threePhase: Boolean = false) : this(callNative("optim.lr_scheduler.OneCycleLR", optimizer, maxLr, totalSteps ?: Absent, epochs ?: Absent, stepsPerEpoch ?: Absent, pctStart, annealStrategy, cycleMomentum, baseMomentum, maxMomentum, divFactor, finalDivFactor, threePhase) as Handle)
    /** Takes one `maxLr` per group. `totalSteps`: Set either this, or both `epochs` and `stepsPerEpoch`. `annealStrategy`: "cos" or "linear". */
    constructor(optimizer: everygrad.optim.Optimizer, maxLr: Reals, totalSteps: Int? = null, epochs: Int? = null, stepsPerEpoch: Int? = null, pctStart: Number = 0.3, annealStrategy: String = "cos", cycleMomentum: Boolean = true, baseMomentum: Number = 0.85, maxMomentum: Number = 0.95, divFactor: Number = 25, finalDivFactor: Number = 1e4, threePhase: Boolean = false) : this(callNative("optim.lr_scheduler.OneCycleLR", optimizer, maxLr, totalSteps ?: Absent, epochs ?: Absent, stepsPerEpoch ?: Absent, pctStart, annealStrategy, cycleMomentum, baseMomentum, maxMomentum, divFactor, finalDivFactor, threePhase) as Handle)
}

/** Runs `schedulers` in turn, switching to the next at each milestone. They must outlive this scheduler. */
class SequentialLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, schedulers: List<LRScheduler>, milestones: Ints) : this(callNative("optim.lr_scheduler.SequentialLR", optimizer, schedulers, milestones) as Handle)
}
