// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.optim.lrscheduler

import everygrad.*


/** The base of all schedules. One sets its first rates when it is made; its optimizer must outlive it. */
open class LRScheduler internal constructor(handle: Handle) : Resource(handle) {
    /** Sets the next rates. Call it after the optimizer's `step`. Only ReduceLROnPlateau needs `metrics`. */
    fun step(metrics: Number? = null) { callNative("optim.lr_scheduler.LRScheduler.step", this, metrics ?: Absent) }
    /** Each group's present rate. */
    fun getLastLr(): List<Double> = callNative("optim.lr_scheduler.LRScheduler.get_last_lr", this).asList { it as Double }
    /** How many times `step` has been called. */
    fun lastEpoch(): Int = callNative("optim.lr_scheduler.LRScheduler.last_epoch", this).asInt()
    /** The position in the schedule. The rates themselves are part of the optimizer's state. */
    fun stateDict(): Map<String, Double> = callNative("optim.lr_scheduler.LRScheduler.state_dict", this).asMap { it as Double }
    /** Returns to a saved position. */
    fun loadStateDict(stateDict: Map<String, Number>) { callNative("optim.lr_scheduler.LRScheduler.load_state_dict", this, stateDict) }
}

/** Multiplies the rate by `gamma` every `stepSize` steps. */
class StepLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, stepSize: Int, gamma: Number = 0.1) : this(callNative("optim.lr_scheduler.StepLR", optimizer, stepSize, gamma) as Handle)
}

/** Multiplies the rate by `gamma` at each milestone. */
class MultiStepLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, milestones: Ints, gamma: Number = 0.1) : this(callNative("optim.lr_scheduler.MultiStepLR", optimizer, milestones, gamma) as Handle)
}

/** Multiplies the rate by `gamma` at every step. */
class ExponentialLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, gamma: Number) : this(callNative("optim.lr_scheduler.ExponentialLR", optimizer, gamma) as Handle)
}

/** Scales the rate by `factor` for the first `totalIters` steps. */
class ConstantLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, factor: Number? = null, totalIters: Int = 5) : this(callNative("optim.lr_scheduler.ConstantLR", optimizer, factor ?: Absent, totalIters) as Handle)
}

/** Multiplies the rate by `factor` when the metric given to `step` has not improved for more than `patience` steps. */
class ReduceLROnPlateau internal constructor(handle: Handle) : LRScheduler(handle) {
    /** `mode`: Whether the metric should fall, "min", or rise, "max". `thresholdMode`: "rel" or "abs". `minLr`: One for all groups, or one for each. */
    constructor(optimizer: everygrad.optim.Optimizer, mode: String = "min", factor: Number = 0.1, patience: Int = 10, threshold: Number = 1e-4, thresholdMode: String = "rel", cooldown: Int = 0, minLr: Reals? = null, eps: Number = 1e-8) : this(callNative("optim.lr_scheduler.ReduceLROnPlateau", optimizer, mode, factor, patience, threshold, thresholdMode, cooldown, minLr ?: Absent, eps) as Handle)
}

/** The initial rate times a function of the number of steps. */
class LambdaLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, lrLambda: (Int) -> Number) : this(callNative("optim.lr_scheduler.LambdaLR", optimizer, Callback { a -> lrLambda(a[0].asInt()) }) as Handle)
    /** With a function for each group. */
    constructor(optimizer: everygrad.optim.Optimizer, lrLambda: List<(Int) -> Number>) : this(callNative("optim.lr_scheduler.LambdaLR", optimizer, lrLambda.map { g -> Callback { a -> g(a[0].asInt()) } }) as Handle)
}

/** Scales the rate by a factor that moves in a straight line, and then stays. */
class LinearLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, startFactor: Number? = null, endFactor: Number = 1, totalIters: Int = 5) : this(callNative("optim.lr_scheduler.LinearLR", optimizer, startFactor ?: Absent, endFactor, totalIters) as Handle)
}

/** Lowers the rate to `etaMin` along half a cosine, in `tMax` steps. */
class CosineAnnealingLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, tMax: Int, etaMin: Number = 0) : this(callNative("optim.lr_scheduler.CosineAnnealingLR", optimizer, tMax, etaMin) as Handle)
}

/** Raises the rate to `maxLr` and then lowers it almost to zero, while the momentum does the opposite. */
class OneCycleLR internal constructor(handle: Handle) : LRScheduler(handle) {
    /** `totalSteps`: Give either this, or `epochs` and `stepsPerEpoch`. `annealStrategy`: "cos" or "linear". */
    constructor(optimizer: everygrad.optim.Optimizer, maxLr: Number, totalSteps: Int? = null, epochs: Int? = null, stepsPerEpoch: Int? = null, pctStart: Number = 0.3, annealStrategy: String = "cos", cycleMomentum: Boolean = true, baseMomentum: Number = 0.85, maxMomentum: Number = 0.95, divFactor: Number = 25, finalDivFactor: Number = 1e4, threePhase: Boolean = false) : this(callNative("optim.lr_scheduler.OneCycleLR", optimizer, maxLr, totalSteps ?: Absent, epochs ?: Absent, stepsPerEpoch ?: Absent, pctStart, annealStrategy, cycleMomentum, baseMomentum, maxMomentum, divFactor, finalDivFactor, threePhase) as Handle)
    /** With a highest rate for each group. `totalSteps`: Give either this, or `epochs` and `stepsPerEpoch`. `annealStrategy`: "cos" or "linear". */
    constructor(optimizer: everygrad.optim.Optimizer, maxLr: Reals, totalSteps: Int? = null, epochs: Int? = null, stepsPerEpoch: Int? = null, pctStart: Number = 0.3, annealStrategy: String = "cos", cycleMomentum: Boolean = true, baseMomentum: Number = 0.85, maxMomentum: Number = 0.95, divFactor: Number = 25, finalDivFactor: Number = 1e4, threePhase: Boolean = false) : this(callNative("optim.lr_scheduler.OneCycleLR", optimizer, maxLr, totalSteps ?: Absent, epochs ?: Absent, stepsPerEpoch ?: Absent, pctStart, annealStrategy, cycleMomentum, baseMomentum, maxMomentum, divFactor, finalDivFactor, threePhase) as Handle)
}

/** Follows each of `schedulers` in turn, starting the next at each milestone. They must outlive it. */
class SequentialLR internal constructor(handle: Handle) : LRScheduler(handle) {
    constructor(optimizer: everygrad.optim.Optimizer, schedulers: List<LRScheduler>, milestones: Ints) : this(callNative("optim.lr_scheduler.SequentialLR", optimizer, schedulers, milestones) as Handle)
}
