// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.distributed

import everygrad.*


/** Deals out work, and combines the updates. Whatever it is given must outlive it. */
class Coordinator internal constructor(handle: Handle) : Resource(handle) {
    /** `mode`: "sync", "local" or "federated"; or "tasks", which runs only what is submitted. `model`: The tensors to train, on the CPU. With neither this nor a job, those of the first worker. `job`: A recipe, in place of the model, the data and the length of the run. Its workers need no model of their own. `optimizer`: Takes each round's mean gradient, or after local steps their mean distance. With none, that goes to SGD at a rate of 1, which in "local" has a Nesterov momentum of 0.5. `makeOptimizer`: Makes that optimizer from the parameters, once they are known. `scheduler`: Steps after each round. `maxGradNorm`: Clips the joint norm of the gradients, at each step here or on a worker. `loader`: The batches that are sent to workers. With none, each has the same data set, and is sent the numbers of samples. `batchSize`: Of the workers' own data. `seed`: Fixes the order of that data, and the workers' random numbers. `epochs`: The run ends at the first of these three. With none: one epoch, or ten rounds of federated averaging. `localSteps`: A worker's steps in a round. With none: 50, or in federated averaging one pass over its data. `localLr`: The workers' learning rate, by the run's step. With none, each keeps its own. `encoding`: How updates and weights travel: "float32"; or "bfloat16" or "int8", with error feedback. `minWorkers`: The first round, also after a checkpoint, waits for this many workers. With none: the checkpoint's, or one. `quorum`: The fewest sites whose updates end a round of federated averaging. With none: the checkpoint's; or else one if there is a `minWorkers`, and two if not. `deadline`: The seconds after which such a round waits for its quorum alone. Other work is given out again after half of it. `maxUpdateNorm`: Scales down each update of a larger norm. `validation`: With `step`, what `model` is evaluated on between rounds. `metrics`: Names for Metrics. `evaluateEvery`: The steps between evaluations. With none, each epoch or each federated round ends with one. So does the run. `storage`: Keeps the checkpoint "last", which the run goes on from. It is saved when the run ends or is cancelled too. `checkpointEvery`: Saves it after this many rounds. `checkpointSeconds`: Saves it after this many seconds. `token`: What a worker must give before it is sent anything. `heartbeat`: The seconds between pings. A worker that has no work is dropped after five in silence. `maxUploads`: How many updates may be arriving at once. Each takes the memory of one. `maxBytes`: The largest result of a task, model of a first worker, and data of a round. `clock`: Seconds since any fixed moment. With none, the system's. */
    constructor(mode: String = "sync", model: everygrad.nn.Module? = null, job: everygrad.tasks.Job? = null, optimizer: everygrad.optim.Optimizer? = null, makeOptimizer: ((List<Tensor>) -> everygrad.optim.Optimizer)? = null, scheduler: everygrad.optim.lrscheduler.LRScheduler? = null, maxGradNorm: Number? = null, loader: everygrad.data.DataLoader? = null, batchSize: Int = 64, seed: Long = 0, epochs: Int? = null, maxSteps: Int? = null, rounds: Int? = null, localSteps: Int? = null, localLr: ((Int) -> Number)? = null, encoding: String = "float32", minWorkers: Int? = null, quorum: Int? = null, deadline: Number = 60, maxUpdateNorm: Number? = null, validation: everygrad.data.DataLoader? = null, step: ((List<Tensor>) -> everygrad.train.StepOutput)? = null, metrics: List<String>? = null, evaluateEvery: Int? = null, storage: everygrad.io.Storage? = null, checkpointEvery: Int? = null, checkpointSeconds: Number = 30, token: String? = null, heartbeat: Number = 2, maxUploads: Int = 16, maxBytes: Long = 1073741824, clock: (() -> Number)? = null) : this(callNative("distributed.Coordinator", mode, model ?: Absent, job ?: Absent, optimizer ?: Absent, makeOptimizer?.let { f -> Callback { a -> f(a[0].asList { it as Tensor }) } } ?: Absent, scheduler ?: Absent, maxGradNorm ?: Absent, loader ?: Absent, batchSize, seed, epochs ?: Absent, maxSteps ?: Absent, rounds ?: Absent, localSteps ?: Absent, localLr?.let { f -> Callback { a -> f(a[0].asInt()) } } ?: Absent, encoding, minWorkers ?: Absent, quorum ?: Absent, deadline, maxUpdateNorm ?: Absent, validation ?: Absent, step?.let { f -> Callback { a -> f(a[0].asList { it as Tensor }) } } ?: Absent, metrics ?: Absent, evaluateEvery ?: Absent, storage ?: Absent, checkpointEvery ?: Absent, checkpointSeconds, token ?: Absent, heartbeat, maxUploads, maxBytes, clock?.let { f -> Callback { f() } } ?: Absent) as Handle)
    /** Notes a new connection, and gives its number. */
    fun connect(): Int = callNative("distributed.Coordinator.connect", this).asInt()
    /** Takes one message. Whatever is wrong with it ends that connection, and nothing else. */
    fun receive(connection: Int, message: ByteArray) { callNative("distributed.Coordinator.receive", this, connection, message) }
    /** Forgets a connection that has closed. */
    fun disconnect(connection: Int) { callNative("distributed.Coordinator.disconnect", this, connection) }
    /** The connections that have gained a message, or are to be closed, since the last call. */
    fun takePending(): List<Int> = callNative("distributed.Coordinator.take_pending", this).asList { it.asInt() }
    /** The next message to send. Ask only when the socket has room: until then, large ones take no memory. */
    fun nextMessage(connection: Int): ByteArray? = callNative("distributed.Coordinator.next_message", this, connection)?.let { it as ByteArray }
    /** Whether to keep a connection that has no message left. */
    fun isOpen(connection: Int): Boolean = callNative("distributed.Coordinator.is_open", this, connection) as Boolean
    /** Does what is due, and gives what has happened. Call it after messages arrive, and after `sleepSeconds`. It throws if the checkpoint is of another run, or if the run has diverged. */
    fun advance(): List<Event> = callNative("distributed.Coordinator.advance", this).asList { Event.from(it as Map<*, *>) }
    /** How long the next `advance` may wait if no message arrives: a twentieth of a second at most. */
    fun sleepSeconds(): Double = callNative("distributed.Coordinator.sleep_seconds", this) as Double
    /** Whether the run has finished, or has been cancelled. Its last messages may still be waiting. */
    fun done(): Boolean = callNative("distributed.Coordinator.done", this) as Boolean
    /** Saves "last" and stops. Workers wait for a coordinator that goes on. A signal handler may call this. */
    fun cancel() { callNative("distributed.Coordinator.cancel", this) }
    /** Ends the run early, and lets the workers go. */
    fun finish() { callNative("distributed.Coordinator.finish", this) }
    /** Sends up to 64 KiB to a worker, or with none to all. */
    fun send(name: String, payload: Payload? = null, worker: Int? = null) { callNative("distributed.Coordinator.send", this, name, payload ?: Absent, worker ?: Absent) }
    /** Has a worker run a task, before any more training, and gives the number that its event will have. `worker`: The one to run it. With none: any, and another if that one is lost or late. `sendWeights`: Whether the worker's model gets the present weights first. */
    fun submit(name: String, payload: Payload? = null, worker: Int? = null, sendWeights: Boolean = false): Int = callNative("distributed.Coordinator.submit", this, name, payload ?: Absent, worker ?: Absent, sendWeights).asInt()
    /** Gives up a task that has not ended. It will have no event. */
    fun withdraw(task: Int) { callNative("distributed.Coordinator.withdraw", this, task) }
    fun summary(): Summary = Summary.from(callNative("distributed.Coordinator.summary", this) as Map<*, *>)
    /** The trained parameters and the buffers. Empty until they are known. */
    fun stateDict(): Map<String, Tensor> = callNative("distributed.Coordinator.state_dict", this).asMap { it as Tensor }
    /** Whether that is the token. The time that this takes says nothing of how near it is. */
    fun accepts(token: String): Boolean = callNative("distributed.Coordinator.accepts", this, token) as Boolean
}

/** Whatever it is given must outlive it. When the run finishes, its model has the final weights. */
class Worker internal constructor(handle: Handle) : Resource(handle) {
    /** `name`: What the coordinator calls it. `token`: The run's, if it has one. `model`: Only its trainable parameters and its buffers travel. With none, it makes that of the coordinator's job. `step`: The loss of a batch, as for a Trainer. `optimizer`: For local steps. With none, Adam. `dataset`: Its own samples, which are never sent. `table`: One of these three takes the place of `dataset` in a job's federated averaging. `onTask`: Runs a custom task, by its name. If it throws, the task has failed, and the worker goes on. `giveUpAfter`: The seconds for which it tries to reach a coordinator. `seed`: Fixes who it is to the coordinator, so no two may share one. With none, it is drawn. `clock`: Seconds since any fixed moment. With none, the system's. */
    constructor(name: String? = null, token: String? = null, model: everygrad.nn.Module? = null, step: ((List<Tensor>) -> everygrad.train.StepOutput)? = null, optimizer: everygrad.optim.Optimizer? = null, dataset: everygrad.data.Dataset? = null, table: everygrad.io.Table? = null, images: everygrad.io.Folder? = null, text: String? = null, onTask: ((String, Payload) -> Payload)? = null, giveUpAfter: Number = 600, seed: Long? = null, clock: (() -> Number)? = null) : this(callNative("distributed.Worker", name ?: Absent, token ?: Absent, model ?: Absent, step?.let { f -> Callback { a -> f(a[0].asList { it as Tensor }) } } ?: Absent, optimizer ?: Absent, dataset ?: Absent, table ?: Absent, images ?: Absent, text ?: Absent, onTask?.let { f -> Callback { a -> f(a[0] as String, Payload.from(a[1] as Map<*, *>)) } } ?: Absent, giveUpAfter, seed ?: Absent, clock?.let { f -> Callback { f() } } ?: Absent) as Handle)
    /** Notes that a connection has opened. */
    fun connect() { callNative("distributed.Worker.connect", this) }
    /** Takes one message. It may be called while `advance` is waiting, and answers pings itself. */
    fun receive(message: ByteArray) { callNative("distributed.Worker.receive", this, message) }
    /** Notes that the connection has closed, or never opened, and gives the seconds to wait before the next try. */
    fun disconnect(reason: String = ""): Double = callNative("distributed.Worker.disconnect", this, reason) as Double
    /** The next message to send. There are never more than the coordinator has room for. */
    fun nextMessage(): ByteArray? = callNative("distributed.Worker.next_message", this)?.let { it as ByteArray }
    /** Whether to keep the connection: not once the coordinator has said goodbye, or has fallen silent. */
    fun isOpen(): Boolean = callNative("distributed.Worker.is_open", this) as Boolean
    /** Does the next piece of work, at most one step, and gives what has happened. It fails if the worker is refused or gives up, or if its model or its device fails. */
    fun advance(): List<Event> = callNative("distributed.Worker.advance", this).asList { Event.from(it as Map<*, *>) }
    /** Whether `advance` has something to do. */
    fun hasWork(): Boolean = callNative("distributed.Worker.has_work", this) as Boolean
    /** Whether it has finished, been cancelled or failed. */
    fun done(): Boolean = callNative("distributed.Worker.done", this) as Boolean
    /** Leaves the run. A signal handler may call this. */
    fun cancel() { callNative("distributed.Worker.cancel", this) }
    /** Sends up to 64 KiB to the coordinator. Gives false, and sends nothing, while it has none. */
    fun send(name: String, payload: Payload? = null): Boolean = callNative("distributed.Worker.send", this, name, payload ?: Absent) as Boolean
    fun summary(): WorkerSummary = WorkerSummary.from(callNative("distributed.Worker.summary", this) as Map<*, *>)
}

/** Something that has happened. */
data class Event(
    /** On either side: "joined", "left" or "message". On a coordinator: "refused", "round", "evaluation", "checkpoint", "result" or "failed". On a worker: "update", or "note". */
    val type: String,
    /** The rounds that have ended. */
    val round: Int = 0,
    /** The batches that those took. In federated averaging, the rounds. */
    val step: Int = 0,
    /** The worker that it is about, by the number of its connection. */
    val worker: Int = 0,
    /** Of a "result" or a "failed": what `submit` gave. */
    val task: Int = 0,
    /** That of the message or the task; or else of the worker. */
    val name: String,
    /** Of a "left", a "refused" or a "failed". Of a "note": what the worker has guessed or left out of its own data. */
    val reason: String,
    /** Of a round: "loss", "samples", "updates" and "seconds". Of an update: all but "updates". Of an evaluation: the validation's, with the prefix "val_". */
    val metrics: Map<String, Double> = emptyMap(),
    /** Of a "message" or a "result". */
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

/** Where a run stands. */
data class Summary(
    /** "waiting" for workers, "running", "cancelled" or "finished". */
    val status: String,
    val mode: String,
    val round: Int = 0,
    val step: Int = 0,
    /** The steps of the whole run, if that is known. */
    val totalSteps: Int? = null,
    /** Those of the latest evaluation. */
    val metrics: Map<String, Double> = emptyMap(),
    /** Of every message since this coordinator was made. */
    val bytesSent: Long = 0,
    val bytesReceived: Long = 0,
    val workers: List<WorkerInfo> = emptyList(),
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("status" to status, "mode" to mode, "round" to round, "step" to step, "totalSteps" to totalSteps, "metrics" to metrics, "bytesSent" to bytesSent, "bytesReceived" to bytesReceived, "workers" to workers)
    internal companion object {
        fun from(map: Map<*, *>): Summary = Summary(map["status"] as String, map["mode"] as String, map["round"].asInt(), map["step"].asInt(), map["totalSteps"]?.let { it.asInt() }, map["metrics"].asMap { it as Double }, map["bytesSent"] as Long, map["bytesReceived"] as Long, map["workers"].asList { WorkerInfo.from(it as Map<*, *>) })
    }
}

/** What a worker has done. */
data class WorkerSummary(
    /** "connecting", "working", "finished" with the run, "cancelled" or "failed". */
    val status: String,
    /** Those that it has computed, and their samples. */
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

/** A worker, as its coordinator sees it. */
data class WorkerInfo(
    val worker: Int = 0,
    /** These two are the worker's own words. */
    val name: String,
    val device: String,
    val isBusy: Boolean = false,
    /** Those of its updates that were taken, and their samples. */
    val updates: Int = 0,
    val samples: Long = 0,
    /** While it computes; 0 until that is measured. */
    val samplesPerSecond: Double = 0.0,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("worker" to worker, "name" to name, "device" to device, "isBusy" to isBusy, "updates" to updates, "samples" to samples, "samplesPerSecond" to samplesPerSecond)
    internal companion object {
        fun from(map: Map<*, *>): WorkerInfo = WorkerInfo(map["worker"].asInt(), map["name"] as String, map["device"] as String, map["isBusy"] as Boolean, map["updates"].asInt(), map["samples"] as Long, map["samplesPerSecond"] as Double)
    }
}
