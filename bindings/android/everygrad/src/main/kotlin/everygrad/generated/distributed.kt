// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.distributed

import everygrad.*


/** Assigns work to workers, and combines their updates. Everything passed to the coordinator must outlive it. */
class Coordinator internal constructor(handle: Handle) : Resource(handle) {
    /** `mode`: "sync", "local" or "federated" to train, or "tasks" to run only submitted tasks. `model`: The model to train, which must be on the CPU. Without this or `job`, the first worker supplies the weights. `job`: A job that defines the model, the data and the length of the run. Its workers need no model of their own. `optimizer`: Applies each round's mean gradient, or after local steps the mean weight change. Defaults to SGD with a learning rate of 1, plus Nesterov momentum of 0.5 in "local" mode. `makeOptimizer`: An alternative to `optimizer`: creates it once the parameters are known. `scheduler`: The learning-rate scheduler, stepped after each round. `maxGradNorm`: Clips the total gradient norm at each step, on the coordinator or on a worker. `loader`: The batches to send to workers. Without a loader, all workers hold the same data set and receive sample indices. `batchSize`: The batch size for data that the workers hold. `seed`: The seed for the order of that data, and for the workers' random numbers. `epochs`: The run ends when it reaches `epochs`, `maxSteps` or `rounds`. Defaults to 1 epoch, or 10 federated rounds. `localSteps`: The steps that a worker takes per round. Defaults to 50, or to one pass over its data in "federated" mode. `localLr`: Returns the workers' learning rate for a step of the run. By default each worker keeps its own. `encoding`: The wire format of updates and weights: "float32", "bfloat16" or "int8". The last two use error feedback. `minWorkers`: The number of workers to wait for before the first round, also on resuming. Defaults to the checkpoint's, or 1. `quorum`: The minimum number of sites (data holders) whose updates complete a federated round. Defaults to the checkpoint's value, or else to 1 if `minWorkers` is set and 2 if not. `deadline`: The seconds after which a federated round stops waiting, once it has its quorum. Other work is reassigned after half this time. `maxUpdateNorm`: Scales down any update whose norm exceeds this. `validation`: The data that `model` is evaluated on between rounds, using `step`. `metrics`: The metrics to compute, named as in `Metrics`. `evaluateEvery`: The number of steps between evaluations. Defaults to once per epoch or federated round. The run always ends with an evaluation. `storage`: Where to save the checkpoint "last", and to resume from. It is also saved when the run ends or is cancelled. `checkpointEvery`: The interval between checkpoints, in rounds. `checkpointSeconds`: The interval between checkpoints, in seconds. `token`: The secret that a worker must present before it is sent anything. `heartbeat`: The seconds between pings. An idle worker is dropped after five intervals of silence. `maxUploads`: The maximum number of updates being received at once. Each needs memory for a whole update. `maxBytes`: The size limit for a task's result, the first worker's model, and a round's data. `clock`: Returns the time in seconds, from any origin. Defaults to the system clock. `secure`: Secure aggregation: the coordinator learns only the sum of a federated round's updates. See docs/privacy.md. `threshold`: With `secure`: a round is abandoned unless more than this share of its workers stay. From 0.5, and below 1. `epsilon`: The budget of differential privacy for each site. Updates are clipped to `maxUpdateNorm`, by default 1. `delta`: With `epsilon`: its delta. `noiseMultiplier`: With `epsilon`: the noise's deviation over the clipping norm. Defaults to the least that allows all the rounds. `aggregate`: How a federated round combines updates that it can see: "bounded-mean", "mean", "median" or "trimmed-mean". `maxSamples`: A site's update counts as that of at most this many samples. `proximalMu`: FedProx: local steps add half this times the squared distance from the round's weights to their loss. `validationSplit`: The share of its samples that each site holds out, to measure a federated run that has no `validation`. Defaults to 0.1 for a described job without `epsilon`, and otherwise to 0. */
    constructor(mode: String = "sync", model: everygrad.nn.Module? = null, job: everygrad.tasks.Job? = null, optimizer: everygrad.optim.Optimizer? = null, makeOptimizer: ((List<Tensor>) -> everygrad.optim.Optimizer)? = null, scheduler: everygrad.optim.lrscheduler.LRScheduler? = null, maxGradNorm: Number? = null, loader: everygrad.data.DataLoader? = null, batchSize: Int = 64, seed: Long = 0, epochs: Int? = null, maxSteps: Int? = null, rounds: Int? = null, localSteps: Int? = null, localLr: ((Int) -> Number)? = null, encoding: String = "float32", minWorkers: Int? = null, quorum: Int? = null, deadline: Number = 60, maxUpdateNorm: Number? = null, validation: everygrad.data.DataLoader? = null, step: ((List<Tensor>) -> everygrad.train.StepOutput)? = null, metrics: List<String>? = null, evaluateEvery: Int? = null, storage: everygrad.io.Storage? = null, checkpointEvery: Int? = null, checkpointSeconds: Number = 30, token: String? = null, heartbeat: Number = 2, maxUploads: Int = 16, maxBytes: Long = 1073741824, clock: (() -> Number)? = null, secure: Boolean = false, threshold: Number = 0.5, epsilon: Number? = null, delta: Number = 1e-5, noiseMultiplier: Number? = null, aggregate: String = "bounded-mean", maxSamples: Long? = null, proximalMu: Number = 0, validationSplit: Number? = null) : this(callNative("distributed.Coordinator", mode, model ?: Absent, job ?: Absent, optimizer ?: Absent, makeOptimizer?.let { f -> Callback { a -> f(a[0].asList { it as Tensor }) } } ?: Absent, scheduler ?: Absent, maxGradNorm ?: Absent, loader ?: Absent, batchSize, seed, epochs ?: Absent, maxSteps ?: Absent, rounds ?: Absent, localSteps ?: Absent, localLr?.let { f -> Callback { a -> f(a[0].asInt()) } } ?: Absent, encoding, minWorkers ?: Absent, quorum ?: Absent, deadline, maxUpdateNorm ?: Absent, validation ?: Absent, step?.let { f -> Callback { a -> f(a[0].asList { it as Tensor }) } } ?: Absent, metrics ?: Absent, evaluateEvery ?: Absent, storage ?: Absent, checkpointEvery ?: Absent, checkpointSeconds, token ?: Absent, heartbeat, maxUploads, maxBytes, clock?.let { f -> Callback { f() } } ?: Absent, secure, threshold, epsilon ?: Absent, delta, noiseMultiplier ?: Absent, aggregate, maxSamples ?: Absent, proximalMu, validationSplit ?: Absent) as Handle)
    /** Registers a new connection, and returns its id. */
    fun connect(): Int = callNative("distributed.Coordinator.connect", this).asInt()
    /** Handles one incoming message. An invalid message closes that connection, and affects nothing else. */
    fun receive(connection: Int, message: ByteArray) { callNative("distributed.Coordinator.receive", this, connection, message) }
    /** Removes a connection that has closed. */
    fun disconnect(connection: Int) { callNative("distributed.Coordinator.disconnect", this, connection) }
    /** Returns the connections that have gained a message to send, or need closing, since the previous call. */
    fun takePending(): List<Int> = callNative("distributed.Coordinator.take_pending", this).asList { it.asInt() }
    /** Returns the next message to send, if any. Call it only when the socket has room: large messages use no memory until then. */
    fun nextMessage(connection: Int): ByteArray? = callNative("distributed.Coordinator.next_message", this, connection)?.let { it as ByteArray }
    /** Returns false if the connection should be closed once it has no messages left to send. */
    fun isOpen(connection: Int): Boolean = callNative("distributed.Coordinator.is_open", this, connection) as Boolean
    /** Does any work that is due, and returns the new events. Call it after messages arrive, and at least every `sleepSeconds`. Throws if the checkpoint belongs to another run, or if training has diverged. */
    fun advance(): List<Event> = callNative("distributed.Coordinator.advance", this).asList { Event.from(it as Map<*, *>) }
    /** Returns how long the caller may wait before the next `advance` if no message arrives. At most 0.05. */
    fun sleepSeconds(): Double = callNative("distributed.Coordinator.sleep_seconds", this) as Double
    /** Returns true if the run has finished or was cancelled. Its final messages may still need sending. */
    fun done(): Boolean = callNative("distributed.Coordinator.done", this) as Boolean
    /** Saves "last" and stops. Workers wait for a coordinator to resume the run. Safe to call from a signal handler. */
    fun cancel() { callNative("distributed.Coordinator.cancel", this) }
    /** Ends the run early, and tells the workers that it has finished. */
    fun finish() { callNative("distributed.Coordinator.finish", this) }
    /** Sends a message of up to 64 KiB to `worker`, or by default to all workers. */
    fun send(name: String, payload: Payload? = null, worker: Int? = null) { callNative("distributed.Coordinator.send", this, name, payload ?: Absent, worker ?: Absent) }
    /** Queues a task for a worker, ahead of any further training. Returns the id that the task's event will carry. `worker`: The worker that must run the task. By default any worker may, and the task is reassigned if it is lost or late. `sendWeights`: Whether to load the current weights into the worker's model first. */
    fun submit(name: String, payload: Payload? = null, worker: Int? = null, sendWeights: Boolean = false): Int = callNative("distributed.Coordinator.submit", this, name, payload ?: Absent, worker ?: Absent, sendWeights).asInt()
    /** Cancels an unfinished task. It produces no event. */
    fun withdraw(task: Int) { callNative("distributed.Coordinator.withdraw", this, task) }
    /** Returns the current state of the run. */
    fun summary(): Summary = Summary.from(callNative("distributed.Coordinator.summary", this) as Map<*, *>)
    /** Returns the run's curves, which checkpoints keep. Each entry has a "step", and a "loss" or an evaluation's metrics. */
    fun history(): List<Map<String, Double>> = callNative("distributed.Coordinator.history", this).asList { it.asMap { it as Double } }
    /** Returns the terms of a federated run, or none in another mode. */
    fun terms(): Terms? = callNative("distributed.Coordinator.terms", this)?.let { Terms.from(it as Map<*, *>) }
    /** Returns the trainable parameters and the buffers. Empty until the coordinator has a model. */
    fun stateDict(): Map<String, Tensor> = callNative("distributed.Coordinator.state_dict", this).asMap { it as Tensor }
    /** Returns true if `token` is correct. The comparison takes constant time. */
    fun accepts(token: String): Boolean = callNative("distributed.Coordinator.accepts", this, token) as Boolean
}

/** Computes updates for a coordinator. When the run finishes, the model has the final weights. Everything passed to the worker must outlive it. */
class Worker internal constructor(handle: Handle) : Resource(handle) {
    /** `name`: The name that the coordinator shows for this worker. `token`: The run's token, if it has one. `model`: The model. Only its trainable parameters and buffers are transferred. Defaults to the model of the coordinator's job. `step`: Computes the loss of a batch, as for a Trainer. `optimizer`: The optimizer for local steps. Defaults to Adam. `dataset`: The worker's own samples, which are never sent. `table`: When a job runs in "federated" mode, set one of `table`, `images`, `text`, `audio` and `chats` instead of `dataset`. `onTask`: Runs a custom task, given its name and payload. If it throws, the task fails and the worker continues. `giveUpAfter`: How many seconds to keep trying to reach the coordinator. `seed`: Determines the worker's identity, so it must be unique within a run. Defaults to a random value. `clock`: Returns the time in seconds, from any origin. Defaults to the system clock. `audio`: A folder of recordings, and chats, as for `table`. `secure`: Refuses a run that has no secure aggregation. `epsilon`: Refuses a run unless it has differential privacy, with at most this epsilon and at most `delta`. `base`: A copy of the model that the coordinator's job starts from. If its hash is right, it is not downloaded. `cache`: Keeps a downloaded base for later runs, under its hash. */
    constructor(name: String? = null, token: String? = null, model: everygrad.nn.Module? = null, step: ((List<Tensor>) -> everygrad.train.StepOutput)? = null, optimizer: everygrad.optim.Optimizer? = null, dataset: everygrad.data.Dataset? = null, table: everygrad.io.Table? = null, images: everygrad.io.Folder? = null, text: String? = null, onTask: ((String, Payload) -> Payload)? = null, giveUpAfter: Number = 600, seed: Long? = null, clock: (() -> Number)? = null, audio: everygrad.io.Folder? = null, chats: everygrad.io.Chats? = null, secure: Boolean = false, epsilon: Number? = null, delta: Number = 1e-5, base: everygrad.tasks.Pipeline? = null, cache: everygrad.io.Storage? = null) : this(callNative("distributed.Worker", name ?: Absent, token ?: Absent, model ?: Absent, step?.let { f -> Callback { a -> f(a[0].asList { it as Tensor }) } } ?: Absent, optimizer ?: Absent, dataset ?: Absent, table ?: Absent, images ?: Absent, text ?: Absent, onTask?.let { f -> Callback { a -> f(a[0] as String, Payload.from(a[1] as Map<*, *>)) } } ?: Absent, giveUpAfter, seed ?: Absent, clock?.let { f -> Callback { f() } } ?: Absent, audio ?: Absent, chats ?: Absent, secure, epsilon ?: Absent, delta, base ?: Absent, cache ?: Absent) as Handle)
    /** Tells the worker that a connection has opened. */
    fun connect() { callNative("distributed.Worker.connect", this) }
    /** Handles one incoming message, and answers pings. May be called while an `advance` is pending. */
    fun receive(message: ByteArray) { callNative("distributed.Worker.receive", this, message) }
    /** Tells the worker that the connection closed or failed to open. Returns the seconds to wait before reconnecting. */
    fun disconnect(reason: String = ""): Double = callNative("distributed.Worker.disconnect", this, reason) as Double
    /** Returns the next message to send, if any. Flow control limits this to what the coordinator can accept. */
    fun nextMessage(): ByteArray? = callNative("distributed.Worker.next_message", this)?.let { it as ByteArray }
    /** Returns false if the connection should be closed, because the coordinator said goodbye or stopped responding. */
    fun isOpen(): Boolean = callNative("distributed.Worker.is_open", this) as Boolean
    /** Does the next piece of work, at most one step, and returns the new events. Fails if the coordinator rejects the worker, if `giveUpAfter` expires, or if the model or device fails. */
    fun advance(): List<Event> = callNative("distributed.Worker.advance", this).asList { Event.from(it as Map<*, *>) }
    /** Returns true if `advance` has something to do. */
    fun hasWork(): Boolean = callNative("distributed.Worker.has_work", this) as Boolean
    /** Returns true if the worker has finished, was cancelled or has failed. */
    fun done(): Boolean = callNative("distributed.Worker.done", this) as Boolean
    /** Leaves the run. Safe to call from a signal handler. */
    fun cancel() { callNative("distributed.Worker.cancel", this) }
    /** Sends a message of up to 64 KiB to the coordinator. Returns false, and sends nothing, if not connected to one. */
    fun send(name: String, payload: Payload? = null): Boolean = callNative("distributed.Worker.send", this, name, payload ?: Absent) as Boolean
    /** Returns the worker's status and totals. */
    fun summary(): WorkerSummary = WorkerSummary.from(callNative("distributed.Worker.summary", this) as Map<*, *>)
}

/** An event from a coordinator or a worker. */
data class Event(
    /** On either side: "joined", "left", "message" or "note". On a coordinator: "refused", "round", "abandoned", "evaluation", "checkpoint", "result" or "failed". On a worker: "terms" or "update". */
    val type: String,
    /** The number of rounds completed. */
    val round: Int = 0,
    /** The number of batches in those rounds. In "federated" mode, it equals `round`. */
    val step: Int = 0,
    /** The connection id of the worker that the event is about. */
    val worker: Int = 0,
    /** For "result" and "failed": the id that `submit` returned. */
    val task: Int = 0,
    /** The name of the message or task, or else of the worker. */
    val name: String,
    /** The cause, the note or the terms. For a "round" with an "epsilon": against whom that holds. */
    val reason: String,
    /** For "round": "loss", "samples", "updates" and "seconds"; with differential privacy, "epsilon" replaces the first two. For "update": "loss", "samples" and "seconds". For "evaluation": the metrics, with the prefix "val_". */
    val metrics: Map<String, Double> = emptyMap(),
    /** The content of a "message" or "result" event. */
    val payload: Payload,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("type" to type, "round" to round, "step" to step, "worker" to worker, "task" to task, "name" to name, "reason" to reason, "metrics" to metrics, "payload" to payload)
    internal companion object {
        fun from(map: Map<*, *>): Event = Event(map["type"] as String, map["round"].asInt(), map["step"].asInt(), map["worker"].asInt(), map["task"].asInt(), map["name"] as String, map["reason"] as String, map["metrics"].asMap { it as Double }, Payload.from(map["payload"] as Map<*, *>))
    }
}

/** The content of a custom message or task, or of a task's result. */
data class Payload(
    val tensors: Map<String, Tensor> = emptyMap(),
    val numbers: Map<String, Double> = emptyMap(),
    val text: Map<String, String> = emptyMap(),
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("tensors" to tensors, "numbers" to numbers, "text" to text)
    internal companion object {
        fun from(map: Map<*, *>): Payload = Payload(map["tensors"].asMap { it as Tensor }, map["numbers"].asMap { it as Double }, map["text"].asMap { it as String })
    }
}

/** The current state of a run. */
data class Summary(
    /** "waiting" for workers, "running", "cancelled" or "finished". */
    val status: String,
    val mode: String,
    val round: Int = 0,
    val step: Int = 0,
    /** The total number of steps in the run, if known. */
    val totalSteps: Int? = null,
    /** The metrics of the latest evaluation. */
    val metrics: Map<String, Double> = emptyMap(),
    /** The total size of all messages since this coordinator was created. */
    val bytesSent: Long = 0,
    val bytesReceived: Long = 0,
    /** The workers that are connected, or that were when the run ended. */
    val workers: List<WorkerInfo> = emptyList(),
    /** The samples of all rounds so far. */
    val samples: Long = 0,
    /** The number of sites without which the run cannot go on. */
    val neededWorkers: Int = 0,
    /** With differential privacy: the epsilon that has been spent, and against whom it holds. */
    val epsilon: Double? = null,
    val guarantee: String,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("status" to status, "mode" to mode, "round" to round, "step" to step, "totalSteps" to totalSteps, "metrics" to metrics, "bytesSent" to bytesSent, "bytesReceived" to bytesReceived, "workers" to workers, "samples" to samples, "neededWorkers" to neededWorkers, "epsilon" to epsilon, "guarantee" to guarantee)
    internal companion object {
        fun from(map: Map<*, *>): Summary = Summary(map["status"] as String, map["mode"] as String, map["round"].asInt(), map["step"].asInt(), map["totalSteps"]?.let { it.asInt() }, map["metrics"].asMap { it as Double }, map["bytesSent"] as Long, map["bytesReceived"] as Long, map["workers"].asList { WorkerInfo.from(it as Map<*, *>) }, map["samples"] as Long, map["neededWorkers"].asInt(), map["epsilon"]?.let { it as Double }, map["guarantee"] as String)
    }
}

/** What a volunteer should know before joining a federated run. */
data class Terms(
    /** The kind of data to bring: "table", "images", "audio", "text" or "chat". Empty if workers bring their own model. */
    val input: String,
    /** Sentences on which data to bring, on what leaves the device, and on how that is protected. */
    val data: String,
    val sent: String,
    val privacy: String,
    /** The values for the `WorkerOptions` of the same names, with which a worker holds the run to these terms. */
    val secure: Boolean = false,
    val epsilon: Double? = null,
    val delta: Double = 1e-5,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("input" to input, "data" to data, "sent" to sent, "privacy" to privacy, "secure" to secure, "epsilon" to epsilon, "delta" to delta)
    internal companion object {
        fun from(map: Map<*, *>): Terms = Terms(map["input"] as String, map["data"] as String, map["sent"] as String, map["privacy"] as String, map["secure"] as Boolean, map["epsilon"]?.let { it as Double }, map["delta"] as Double)
    }
}

/** A worker's status and totals. */
data class WorkerSummary(
    /** "connecting", "working", "finished" (the run is over), "cancelled" or "failed". */
    val status: String,
    /** The number of updates computed, and the samples in them. */
    val updates: Int = 0,
    val samples: Long = 0,
    val bytesSent: Long = 0,
    val bytesReceived: Long = 0,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("status" to status, "updates" to updates, "samples" to samples, "bytesSent" to bytesSent, "bytesReceived" to bytesReceived)
    internal companion object {
        fun from(map: Map<*, *>): WorkerSummary = WorkerSummary(map["status"] as String, map["updates"].asInt(), map["samples"] as Long, map["bytesSent"] as Long, map["bytesReceived"] as Long)
    }
}

/** The coordinator's record of one worker. */
data class WorkerInfo(
    val worker: Int = 0,
    /** `name` and `device` are reported by the worker, and not verified. */
    val name: String,
    val device: String,
    val isBusy: Boolean = false,
    /** The number of this worker's updates that were accepted, and the samples in them. */
    val updates: Int = 0,
    val samples: Long = 0,
    /** The worker's throughput while computing. 0 until it has been measured. */
    val samplesPerSecond: Double = 0.0,
    /** The seconds since it got the task that it is busy with, and since its last message. */
    val busySeconds: Double = 0.0,
    val silentSeconds: Double = 0.0,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("worker" to worker, "name" to name, "device" to device, "isBusy" to isBusy, "updates" to updates, "samples" to samples, "samplesPerSecond" to samplesPerSecond, "busySeconds" to busySeconds, "silentSeconds" to silentSeconds)
    internal companion object {
        fun from(map: Map<*, *>): WorkerInfo = WorkerInfo(map["worker"].asInt(), map["name"] as String, map["device"] as String, map["isBusy"] as Boolean, map["updates"].asInt(), map["samples"] as Long, map["samplesPerSecond"] as Double, map["busySeconds"] as Double, map["silentSeconds"] as Double)
    }
}
