// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.train

import everygrad.*


/** Sums over batches, which stay on the device until `compute`. Beside "loss" there are "perplexity", "mae", "accuracy", "top5_accuracy" and the like, "confusion_matrix", and as means over the classes that occur "precision", "recall" and "f1". */
class Metrics internal constructor(handle: Handle) : Resource(handle) {
    constructor(names: List<String>? = null) : this(callNative("train.Metrics", names ?: Absent) as Handle)
    /** Adds a batch, whose `loss` is a mean. `output` is as `crossEntropy` takes it, or one logit for each target of 0 or 1; negative targets do not count. The loss counts once for each target, or without those `count` times. A `lossWeight` says otherwise. With `counted`, bools for the targets, only those targets count where it holds. */
    fun update(loss: Tensor?, output: Tensor? = null, target: Tensor? = null, count: Int = 1, counted: Tensor? = null, lossWeight: Tensor? = null) { callNative("train.Metrics.update", this, loss, output ?: Absent, target ?: Absent, count, counted ?: Absent, lossWeight ?: Absent) }
    /** Adds one batch's value of a metric of your own, which counts `count` times towards the mean of that name. */
    fun updateMean(name: String, value: Tensor, count: Int = 1) { callNative("train.Metrics.update_mean", this, name, value, count) }
    /** The metrics of all batches so far. */
    fun compute(): MetricValues = MetricValues.from(callNative("train.Metrics.compute", this) as Map<*, *>)
    /** Forgets those batches. */
    fun reset() { callNative("train.Metrics.reset", this) }
    /** The sums. */
    fun stateDict(): Map<String, Tensor> = callNative("train.Metrics.state_dict", this).asMap { it as Tensor }
    /** Returns to saved sums. */
    fun loadStateDict(stateDict: Map<String, Tensor>) { callNative("train.Metrics.load_state_dict", this, stateDict) }
}

/** Trains a model, which it leaves in evaluation mode. Whatever it is given must outlive it. */
class Trainer internal constructor(handle: Handle) : Resource(handle) {
    /** `epochs`: With neither this nor `maxSteps`, one. `maxSteps`: Steps of the optimizer. `accumulate`: Batches for each step. Their gradients are weighed by the targets that their losses count. `maxGradNorm`: Clips the joint norm of the gradients. `scheduler`: A ReduceLROnPlateau steps at each evaluation, with the monitored metric. `schedulerInterval`: Any other steps after each "step" or "epoch". `afterStep`: Runs after each step of the optimizer, with no gradients, as to clamp parameters. `metrics`: Names for Metrics. `validation`: The batches whose metrics get the prefix "val_". `evaluateEvery`: The steps between evaluations. With none, each epoch ends with one. So does the run. `evaluateFirst`: Whether to validate before the first step too. `monitor`: The metric that says which evaluation is best. With none: "val_loss", or with no validation "loss". `patience`: Stops after this many evaluations in a row that are not the best. `minDelta`: By how much an evaluation must beat the best. `restoreBest`: Whether the model ends with the weights of the best evaluation. `storage`: Keeps the checkpoint "last", at each evaluation and when the run is cancelled, and "best". `resume`: Whether to go on from the storage's "last", if it has one. `checkpointEvery`: Saves "last" after this many steps too. `checkpointSeconds`: Saves "last" after this many seconds too. `saveFrozen`: Whether checkpoints hold the parameters that do not train. `settings`: What sets this run apart. A checkpoint with other settings is refused. */
    constructor(model: everygrad.nn.Module, optimizer: everygrad.optim.Optimizer, loader: everygrad.data.DataLoader, step: (List<Tensor>) -> StepOutput, epochs: Int? = null, maxSteps: Int? = null, accumulate: Int = 1, maxGradNorm: Number? = null, scheduler: everygrad.optim.lrscheduler.LRScheduler? = null, schedulerInterval: String = "step", afterStep: (() -> Unit)? = null, metrics: List<String>? = null, validation: everygrad.data.DataLoader? = null, evaluateEvery: Int? = null, evaluateFirst: Boolean = false, monitor: String? = null, patience: Int? = null, minDelta: Number = 0, restoreBest: Boolean = false, storage: everygrad.io.Storage? = null, resume: Boolean = true, checkpointEvery: Int? = null, checkpointSeconds: Number? = null, saveFrozen: Boolean = true, settings: Map<String, String>? = null) : this(callNative("train.Trainer", model, optimizer, loader, Callback { a -> step(a[0].asList { it as Tensor }) }, epochs ?: Absent, maxSteps ?: Absent, accumulate, maxGradNorm ?: Absent, scheduler ?: Absent, schedulerInterval, afterStep?.let { f -> Callback { f() } } ?: Absent, metrics ?: Absent, validation ?: Absent, evaluateEvery ?: Absent, evaluateFirst, monitor ?: Absent, patience ?: Absent, minDelta, restoreBest, storage ?: Absent, resume, checkpointEvery ?: Absent, checkpointSeconds ?: Absent, saveFrozen, settings ?: Absent) as Handle)
    /** Does the next piece of work: a step, a batch of the validation, or a save. Gives what has happened since the last call; on a GPU, the event of a step waits for its loss. It fails, and saves nothing, once a loss is not finite. */
    fun advance(): List<Event> = callNative("train.Trainer.advance", this).asList { Event.from(it as Map<*, *>) }
    /** Whether the run has ended, or has been cancelled. After that, `advance` takes a cancelled run further. */
    fun done(): Boolean = callNative("train.Trainer.done", this) as Boolean
    /** Makes the next `advance` save "last", and stop. A signal handler or another thread may call this. */
    fun cancel() { callNative("train.Trainer.cancel", this) }
    fun summary(): Summary = Summary.from(callNative("train.Trainer.summary", this) as Map<*, *>)
    /** The bytes of a checkpoint: the model, the optimizer, the schedule, the random state and the loader's position. */
    fun saveCheckpoint(): ByteArray = callNative("train.Trainer.save_checkpoint", this) as ByteArray
    /** Returns to a checkpoint of a like run, from any host, or throws before it has changed anything. */
    fun loadCheckpoint(bytes: ByteArray) { callNative("train.Trainer.load_checkpoint", this, bytes) }
    /** Advances until `done`. Interrupting the thread cancels the run, which saves first. */
    fun fit(onEvent: (Event) -> Unit = {}): Summary = fitInterruptibly(this, onEvent)
}

data class MetricValues(
    val values: Map<String, Double>,
    /** If it was asked for: how many of each true class, a row, were given each class, a column. */
    val confusionMatrix: List<List<Int>>,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("values" to values, "confusionMatrix" to confusionMatrix)
    internal companion object {
        fun from(map: Map<*, *>): MetricValues = MetricValues(map["values"].asMap { it as Double }, map["confusionMatrix"].asList { it.asList { it.asInt() } })
    }
}

/** What the model makes of a batch. Only metrics need more than the loss. */
data class StepOutput(
    val loss: Tensor,
    val output: Tensor? = null,
    val target: Tensor? = null,
    /** Your own, each one number for the batch. They are averaged over the samples. */
    val metrics: Map<String, Tensor> = emptyMap(),
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("loss" to loss, "output" to output, "target" to target, "metrics" to metrics)
    internal companion object {
        fun from(map: Map<*, *>): StepOutput = StepOutput(map["loss"] as Tensor, map["output"]?.let { it as Tensor }, map["target"]?.let { it as Tensor }, map["metrics"].asMap { it as Tensor })
    }
}

/** Something that has happened. */
data class Event(
    /** "step", "evaluation" or "checkpoint". */
    val type: String,
    /** The steps so far. */
    val step: Int = 0,
    /** The epoch of the latest one, from 1. */
    val epoch: Int = 0,
    /** Of a step: "loss", "lr" and "samples". Of an evaluation: those of the steps since the last, and of the validation. */
    val metrics: Map<String, Double> = emptyMap(),
    /** Of the validation, or with none of those steps. */
    val confusionMatrix: List<List<Int>> = emptyList(),
    /** Of a checkpoint that is now stored: "last" or "best". */
    val name: String,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("type" to type, "step" to step, "epoch" to epoch, "metrics" to metrics, "confusionMatrix" to confusionMatrix, "name" to name)
    internal companion object {
        fun from(map: Map<*, *>): Event = Event(map["type"] as String, map["step"].asInt(), map["epoch"].asInt(), map["metrics"].asMap { it as Double }, map["confusionMatrix"].asList { it.asList { it.asInt() } }, map["name"] as String)
    }
}

/** Where a run stands. */
data class Summary(
    /** "running", "cancelled", "finished" or "stopped_early". */
    val status: String,
    val step: Int = 0,
    /** The steps of the whole run, if that is known. */
    val totalSteps: Int? = null,
    /** The step of the best evaluation. */
    val bestStep: Int? = null,
    /** The metrics of each evaluation, with its "step" and "epoch". */
    val history: List<Map<String, Double>> = emptyList(),
    /** The latest of those, or the best once the model has its weights again. */
    val metrics: Map<String, Double> = emptyMap(),
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("status" to status, "step" to step, "totalSteps" to totalSteps, "bestStep" to bestStep, "history" to history, "metrics" to metrics)
    internal companion object {
        fun from(map: Map<*, *>): Summary = Summary(map["status"] as String, map["step"].asInt(), map["totalSteps"]?.let { it.asInt() }, map["bestStep"]?.let { it.asInt() }, map["history"].asList { it.asMap { it as Double } }, map["metrics"].asMap { it as Double })
    }
}
