// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.train

import everygrad.*


/** Accumulates metrics over batches. The sums stay on the device until `compute`. "loss" is always tracked. The other names are "perplexity", "mae", "accuracy", top-k names such as "top5_accuracy", "confusion_matrix", "precision", "recall" and "f1". The last three are macro averages over the classes that occur. */
class Metrics internal constructor(handle: Handle) : Resource(handle) {
    constructor(names: List<String>? = null) : this(callNative("train.Metrics", names ?: Absent) as Handle)
    /** Adds a batch. `loss` is its mean loss. `output` holds logits as for `crossEntropy`, or one logit per binary target. Negative class targets are ignored, as are targets where the bool mask `counted` is false. The loss is weighted by `lossWeight` if given, or else by the number of targets, or by `count` if there are none. */
    fun update(loss: Tensor?, output: Tensor? = null, target: Tensor? = null, count: Int = 1, counted: Tensor? = null, lossWeight: Tensor? = null) { callNative("train.Metrics.update", this, loss, output ?: Absent, target ?: Absent, count, counted ?: Absent, lossWeight ?: Absent) }
    /** Adds one batch's value of a custom metric, with weight `count` in that metric's mean. */
    fun updateMean(name: String, value: Tensor, count: Int = 1) { callNative("train.Metrics.update_mean", this, name, value, count) }
    /** Returns the metrics over all batches since the last `reset`. */
    fun compute(): MetricValues = MetricValues.from(callNative("train.Metrics.compute", this) as Map<*, *>)
    /** Clears the accumulated sums. */
    fun reset() { callNative("train.Metrics.reset", this) }
    /** Returns the accumulated sums. */
    fun stateDict(): Map<String, Tensor> = callNative("train.Metrics.state_dict", this).asMap { it as Tensor }
    /** Restores saved sums. */
    fun loadStateDict(stateDict: Map<String, Tensor>) { callNative("train.Metrics.load_state_dict", this, stateDict) }
}

/** Trains a model, and leaves it in evaluation mode. Everything passed to the trainer must outlive it. */
class Trainer internal constructor(handle: Handle) : Resource(handle) {
    /** `epochs`: The number of epochs. Defaults to 1 unless `maxSteps` is set. `maxSteps`: The maximum number of optimizer steps. `accumulate`: Batches per optimizer step. Each batch's gradient is weighted by the number of targets in its loss. `maxGradNorm`: Clips the total gradient norm to this value. `scheduler`: The learning-rate scheduler. A ReduceLROnPlateau is stepped at each evaluation, with the `monitor` metric. `schedulerInterval`: When any other scheduler is stepped: after each "step" or each "epoch". `afterStep`: Called after each optimizer step with gradient recording disabled, for example to clamp parameters. `metrics`: The metrics to compute, named as in `Metrics`. `validation`: The validation data. Its metrics have the prefix "val_". `evaluateEvery`: The number of steps between evaluations. Defaults to once per epoch. The run always ends with an evaluation. `evaluateFirst`: Whether to also evaluate before the first step. `monitor`: The metric that selects the best evaluation. Defaults to "val_loss", or to "loss" without `validation`. `patience`: Stops early after this many consecutive evaluations without a new best. `minDelta`: The margin by which an evaluation must beat the best one to replace it. `restoreBest`: Whether to restore the weights of the best evaluation when the run ends. `storage`: Where to save checkpoints: "last" at each evaluation and on cancellation, and "best" for the best evaluation. `resume`: Whether to resume from the checkpoint "last", if `storage` has one. `checkpointEvery`: Also saves "last" at this interval in steps. `checkpointSeconds`: Also saves "last" at this interval in seconds. `saveFrozen`: Whether checkpoints include frozen parameters. `settings`: Text that identifies this run. A checkpoint with different settings is rejected. `precision`: With float16 or bfloat16, the step function runs under autocast, in validation too. Float16 also scales the loss, as a GradScaler does. The model's weights keep their dtypes. */
    constructor(model: everygrad.nn.Module, optimizer: everygrad.optim.Optimizer, loader: everygrad.data.DataLoader, step: (List<Tensor>) -> StepOutput, epochs: Int? = null, maxSteps: Int? = null, accumulate: Int = 1, maxGradNorm: Number? = null, scheduler: everygrad.optim.lrscheduler.LRScheduler? = null, schedulerInterval: String = "step", afterStep: (() -> Unit)? = null, metrics: List<String>? = null, validation: everygrad.data.DataLoader? = null, evaluateEvery: Int? = null, evaluateFirst: Boolean = false, monitor: String? = null, patience: Int? = null, minDelta: Number = 0, restoreBest: Boolean = false, storage: everygrad.io.Storage? = null, resume: Boolean = true, checkpointEvery: Int? = null, checkpointSeconds: Number? = null, saveFrozen: Boolean = true, settings: Map<String, String>? = null, precision: DType? = null) : this(callNative("train.Trainer", model, optimizer, loader, Callback { a -> step(a[0].asList { it as Tensor }) }, epochs ?: Absent, maxSteps ?: Absent, accumulate, maxGradNorm ?: Absent, scheduler ?: Absent, schedulerInterval, afterStep?.let { f -> Callback { f() } } ?: Absent, metrics ?: Absent, validation ?: Absent, evaluateEvery ?: Absent, evaluateFirst, monitor ?: Absent, patience ?: Absent, minDelta, restoreBest, storage ?: Absent, resume, checkpointEvery ?: Absent, checkpointSeconds ?: Absent, saveFrozen, settings ?: Absent, precision ?: Absent) as Handle)
    /** Runs one training step, one validation batch or one save. Returns the events since the previous call. On a GPU, a step's event is delayed until its loss has been read. If a loss is not finite, it fails without saving. */
    fun advance(): List<Event> = callNative("train.Trainer.advance", this).asList { Event.from(it as Map<*, *>) }
    /** Returns true if the run has ended or was cancelled. Calling `advance` on a cancelled run resumes it. */
    fun done(): Boolean = callNative("train.Trainer.done", this) as Boolean
    /** Makes the next `advance` save "last" and stop. Safe to call from a signal handler or another thread. */
    fun cancel() { callNative("train.Trainer.cancel", this) }
    /** Returns the current state of the run. */
    fun summary(): Summary = Summary.from(callNative("train.Trainer.summary", this) as Map<*, *>)
    /** Returns a checkpoint of the model, optimizer, scheduler, random state and loader position. */
    fun saveCheckpoint(): ByteArray = callNative("train.Trainer.save_checkpoint", this) as ByteArray
    /** Loads a checkpoint of a run with the same configuration, from any platform. If it throws, nothing has changed. */
    fun loadCheckpoint(bytes: ByteArray) { callNative("train.Trainer.load_checkpoint", this, bytes) }
    /** Advances until `done`. Interrupting the thread cancels the run, which saves first. */
    fun fit(onEvent: (Event) -> Unit = {}): Summary = fitInterruptibly(this, onEvent)
}

data class MetricValues(
    val values: Map<String, Double>,
    /** Present if requested. Entry [i][j] counts the samples of class i that were predicted as class j. */
    val confusionMatrix: List<List<Int>>,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("values" to values, "confusionMatrix" to confusionMatrix)
    internal companion object {
        fun from(map: Map<*, *>): MetricValues = MetricValues(map["values"].asMap { it as Double }, map["confusionMatrix"].asList { it.asList { it.asInt() } })
    }
}

/** The result of a step function for one batch. `output` and `target` are needed only for metrics. */
data class StepOutput(
    val loss: Tensor,
    val output: Tensor? = null,
    val target: Tensor? = null,
    /** Custom metrics, each a scalar for the batch. They are averaged over samples. */
    val metrics: Map<String, Tensor> = emptyMap(),
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("loss" to loss, "output" to output, "target" to target, "metrics" to metrics)
    internal companion object {
        fun from(map: Map<*, *>): StepOutput = StepOutput(map["loss"] as Tensor, map["output"]?.let { it as Tensor }, map["target"]?.let { it as Tensor }, map["metrics"].asMap { it as Tensor })
    }
}

/** A progress event from a trainer. */
data class Event(
    /** "step", "evaluation" or "checkpoint". A job also has "stage", for work before its steps and after them. */
    val type: String,
    /** The number of steps completed. */
    val step: Int = 0,
    /** The epoch of the latest step, counting from 1. */
    val epoch: Int = 0,
    /** For a step: "loss", "lr" and "samples", and in float16 also "loss_scale" and "skipped", which is 0 or 1. For an evaluation: the training metrics since the previous evaluation, and the validation metrics. For a stage: its "progress", from 0 to 1. */
    val metrics: Map<String, Double> = emptyMap(),
    /** For an evaluation: the confusion matrix of the validation data, or of the training steps if there is none. */
    val confusionMatrix: List<List<Int>> = emptyList(),
    /** For a checkpoint: the name that was just saved, "last" or "best". For a stage: what it does, in words. */
    val name: String,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("type" to type, "step" to step, "epoch" to epoch, "metrics" to metrics, "confusionMatrix" to confusionMatrix, "name" to name)
    internal companion object {
        fun from(map: Map<*, *>): Event = Event(map["type"] as String, map["step"].asInt(), map["epoch"].asInt(), map["metrics"].asMap { it as Double }, map["confusionMatrix"].asList { it.asList { it.asInt() } }, map["name"] as String)
    }
}

/** The current state of a run. */
data class Summary(
    /** "running", "cancelled", "finished" or "stopped_early". */
    val status: String,
    val step: Int = 0,
    /** The total number of steps in the run, if known. */
    val totalSteps: Int? = null,
    /** The step of the best evaluation. */
    val bestStep: Int? = null,
    /** The metrics of each evaluation, with its "step" and "epoch". */
    val history: List<Map<String, Double>> = emptyList(),
    /** The latest entry of `history`, or the best one after the best weights have been restored. */
    val metrics: Map<String, Double> = emptyMap(),
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("status" to status, "step" to step, "totalSteps" to totalSteps, "bestStep" to bestStep, "history" to history, "metrics" to metrics)
    internal companion object {
        fun from(map: Map<*, *>): Summary = Summary(map["status"] as String, map["step"].asInt(), map["totalSteps"]?.let { it.asInt() }, map["bestStep"]?.let { it.asInt() }, map["history"].asList { it.asMap { it as Double } }, map["metrics"].asMap { it as Double })
    }
}
