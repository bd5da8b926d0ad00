// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.tasks

import everygrad.*

/** Returns a web page that draws a report. It has no script, and refers to no other file. */
fun reportHtml(report: Report): String = callNative("tasks.report_html", report) as String
/** Reads a model file, an ONNX file that a pipeline exported, or any ONNX classifier of pictures. The model's weights get that `dtype`. */
fun loadPipeline(bytes: ByteArray, dtype: DType? = null): Pipeline = Pipeline(callNative("tasks.load_pipeline", bytes, dtype ?: Absent) as Handle)
/** Reads any model that `pretrained::load` does, or timm's ResNet-18, with its tokenizer or its preprocessing. Its weights get that `dtype`. With `bits`, they are quantized as by `nn::quantize`. */
fun fromPretrained(folder: everygrad.io.Folder, dtype: DType? = null, bits: Int? = null): Pipeline = Pipeline(callNative("tasks.from_pretrained", folder, dtype ?: Absent, bits ?: Absent) as Handle)
/** A job that trains a network to predict one column of a table from the others. `task`: "classification" or "regression". With none: classification for text, and for up to ten whole numbers. `ignore`: Columns that the model must not see. `kinds`: The kind of a column, by its name, in place of what its cells suggest: "number", "category", "text" or "date". A date's order can be stated too, as "day-first", "month-first" or "year-first". `splitBy`: A column that decides which rows are held out: the latest if it holds times, and otherwise whole groups of rows that have the same value. `base`: A pretrained encoder of text. It reads the table's columns of text, and no others. `freeze`: Whether only a new last layer is fitted to that base. `loraRank`: Trains adapters of this rank, in place of the whole base. `epochs`: Passes over the data. `steps`: Steps of the optimizer, in place of `epochs`. `lr`: The highest learning rate. `validationSplit`: The share of the data that is held out. Without this or `patience`, the data's test set is used if it has one. `seed`: Fixes the initial weights, the split and the order of the data. `accumulate`: `accumulate`, `patience` and `storage` are as in a Trainer's options. `checkpointSeconds`: The longest time between two checkpoints in that storage. `precision`: As in a Trainer's options. The frozen matrices of a base are also held in this dtype. `refit`: Whether to end by fitting on the held-out samples too. By default a job does if it has few samples, that is cheap, and `epochs`, `steps`, `patience` and `validationSplit` are all left to it. `epsilon`: Trains by DP-SGD, so that the model has differential privacy for each sample, at this epsilon. `delta`: Its delta. Defaults to 1e-5, or from 100,000 samples on to a tenth of one over their number. `maxSampleNorm`: With `epsilon`: the norm that each sample's gradient is clipped to. `description`: With `epsilon`: the data's description, as for `describedJob`. Pictures and pretrained language models need none. */
fun tableJob(table: everygrad.io.Table, target: String, task: String? = null, ignore: List<String>? = null, kinds: Map<String, String>? = null, splitBy: String? = null, base: Pipeline? = null, freeze: Boolean = false, loraRank: Int? = null, epochs: Int? = null, steps: Int? = null, batchSize: Int? = null, lr: Number? = null, validationSplit: Number? = null, seed: Long = 0, accumulate: Int = 1, patience: Int? = null, storage: everygrad.io.Storage? = null, checkpointSeconds: Number = 30, precision: DType? = null, refit: Boolean? = null, epsilon: Number? = null, delta: Number? = null, maxSampleNorm: Number = 1, description: Map<String, Any?>? = null): Job = Job(callNative("tasks.table_job", table, target, task ?: Absent, ignore ?: Absent, kinds ?: Absent, splitBy ?: Absent, base ?: Absent, freeze, loraRank ?: Absent, epochs ?: Absent, steps ?: Absent, batchSize ?: Absent, lr ?: Absent, validationSplit ?: Absent, seed, accumulate, patience ?: Absent, storage ?: Absent, checkpointSeconds, precision ?: Absent, refit ?: Absent, epsilon ?: Absent, delta ?: Absent, maxSampleNorm, description ?: Absent) as Handle)
/** A job that trains an image classifier. `base`: A model to start from. Its last layer is replaced if the classes differ. `freeze`: Whether only that last layer is fitted, to features that are computed once. `architecture`: With no base: the name of a family of image classifiers, such as "cnn" or "resnet18". `augment`: Whether images are shifted and mirrored at random, which suits most photos. With none, they are not. `epochs`: Passes over the data. `steps`: Steps of the optimizer, in place of `epochs`. `lr`: The highest learning rate. `validationSplit`: The share of the data that is held out. Without this or `patience`, the data's test set is used if it has one. `seed`: Fixes the initial weights, the split and the order of the data. `accumulate`: `accumulate`, `patience` and `storage` are as in a Trainer's options. `checkpointSeconds`: The longest time between two checkpoints in that storage. `precision`: As in a Trainer's options. The frozen matrices of a base are also held in this dtype. `refit`: Whether to end by fitting on the held-out samples too. By default a job does if it has few samples, that is cheap, and `epochs`, `steps`, `patience` and `validationSplit` are all left to it. `epsilon`: Trains by DP-SGD, so that the model has differential privacy for each sample, at this epsilon. `delta`: Its delta. Defaults to 1e-5, or from 100,000 samples on to a tenth of one over their number. `maxSampleNorm`: With `epsilon`: the norm that each sample's gradient is clipped to. `description`: With `epsilon`: the data's description, as for `describedJob`. Pictures and pretrained language models need none. */
fun imageJob(images: everygrad.io.LabelledImages, base: Pipeline? = null, freeze: Boolean = false, architecture: String = "cnn", augment: Boolean? = null, epochs: Int? = null, steps: Int? = null, batchSize: Int? = null, lr: Number? = null, validationSplit: Number? = null, seed: Long = 0, accumulate: Int = 1, patience: Int? = null, storage: everygrad.io.Storage? = null, checkpointSeconds: Number = 30, precision: DType? = null, refit: Boolean? = null, epsilon: Number? = null, delta: Number? = null, maxSampleNorm: Number = 1, description: Map<String, Any?>? = null): Job = Job(callNative("tasks.image_job", images, base ?: Absent, freeze, architecture, augment ?: Absent, epochs ?: Absent, steps ?: Absent, batchSize ?: Absent, lr ?: Absent, validationSplit ?: Absent, seed, accumulate, patience ?: Absent, storage ?: Absent, checkpointSeconds, precision ?: Absent, refit ?: Absent, epsilon ?: Absent, delta ?: Absent, maxSampleNorm, description ?: Absent) as Handle)
/** A job that trains a language model. `base`: A model to start from, with its tokenizer. With none, tokens are characters. `loraRank`: The rank of the base's adapters; 0 trains all of it. With none: 8 for a pretrained one, and otherwise 0. `context`: The tokens that the model sees at once. `layers`: `layers`, `heads`, `width` and `dropout` apply only to a new model. `bits`: Holds the frozen base in 8 or 4 bits, as `nn::quantize` does. It needs adapters, whose rank then defaults to 8. `epochs`: Passes over the data. `steps`: Steps of the optimizer, in place of `epochs`. `lr`: The highest learning rate. `validationSplit`: The share of the data that is held out. Without this or `patience`, the data's test set is used if it has one. `seed`: Fixes the initial weights, the split and the order of the data. `accumulate`: `accumulate`, `patience` and `storage` are as in a Trainer's options. `checkpointSeconds`: The longest time between two checkpoints in that storage. `precision`: As in a Trainer's options. The frozen matrices of a base are also held in this dtype. `refit`: Whether to end by fitting on the held-out samples too. By default a job does if it has few samples, that is cheap, and `epochs`, `steps`, `patience` and `validationSplit` are all left to it. `epsilon`: Trains by DP-SGD, so that the model has differential privacy for each sample, at this epsilon. `delta`: Its delta. Defaults to 1e-5, or from 100,000 samples on to a tenth of one over their number. `maxSampleNorm`: With `epsilon`: the norm that each sample's gradient is clipped to. `description`: With `epsilon`: the data's description, as for `describedJob`. Pictures and pretrained language models need none. */
fun textJob(text: String, base: Pipeline? = null, loraRank: Int? = null, context: Int = 64, layers: Int = 4, heads: Int = 4, width: Int = 128, dropout: Number = 0, bits: Int? = null, epochs: Int? = null, steps: Int? = null, batchSize: Int? = null, lr: Number? = null, validationSplit: Number? = null, seed: Long = 0, accumulate: Int = 1, patience: Int? = null, storage: everygrad.io.Storage? = null, checkpointSeconds: Number = 30, precision: DType? = null, refit: Boolean? = null, epsilon: Number? = null, delta: Number? = null, maxSampleNorm: Number = 1, description: Map<String, Any?>? = null): Job = Job(callNative("tasks.text_job", text, base ?: Absent, loraRank ?: Absent, context, layers, heads, width, dropout, bits ?: Absent, epochs ?: Absent, steps ?: Absent, batchSize ?: Absent, lr ?: Absent, validationSplit ?: Absent, seed, accumulate, patience ?: Absent, storage ?: Absent, checkpointSeconds, precision ?: Absent, refit ?: Absent, epsilon ?: Absent, delta ?: Absent, maxSampleNorm, description ?: Absent) as Handle)
/** A job that trains a classifier of recordings. `base`: Whisper, whose encoder is used, or a classifier that was trained before. With none, a small CNN is trained. `freeze`: Whether only a new last layer is fitted to that base. `epochs`: Passes over the data. `steps`: Steps of the optimizer, in place of `epochs`. `lr`: The highest learning rate. `validationSplit`: The share of the data that is held out. Without this or `patience`, the data's test set is used if it has one. `seed`: Fixes the initial weights, the split and the order of the data. `accumulate`: `accumulate`, `patience` and `storage` are as in a Trainer's options. `checkpointSeconds`: The longest time between two checkpoints in that storage. `precision`: As in a Trainer's options. The frozen matrices of a base are also held in this dtype. `refit`: Whether to end by fitting on the held-out samples too. By default a job does if it has few samples, that is cheap, and `epochs`, `steps`, `patience` and `validationSplit` are all left to it. `epsilon`: Trains by DP-SGD, so that the model has differential privacy for each sample, at this epsilon. `delta`: Its delta. Defaults to 1e-5, or from 100,000 samples on to a tenth of one over their number. `maxSampleNorm`: With `epsilon`: the norm that each sample's gradient is clipped to. `description`: With `epsilon`: the data's description, as for `describedJob`. Pictures and pretrained language models need none. */
fun audioJob(audio: everygrad.io.LabelledAudio, base: Pipeline? = null, freeze: Boolean = false, epochs: Int? = null, steps: Int? = null, batchSize: Int? = null, lr: Number? = null, validationSplit: Number? = null, seed: Long = 0, accumulate: Int = 1, patience: Int? = null, storage: everygrad.io.Storage? = null, checkpointSeconds: Number = 30, precision: DType? = null, refit: Boolean? = null, epsilon: Number? = null, delta: Number? = null, maxSampleNorm: Number = 1, description: Map<String, Any?>? = null): Job = Job(callNative("tasks.audio_job", audio, base ?: Absent, freeze, epochs ?: Absent, steps ?: Absent, batchSize ?: Absent, lr ?: Absent, validationSplit ?: Absent, seed, accumulate, patience ?: Absent, storage ?: Absent, checkpointSeconds, precision ?: Absent, refit ?: Absent, epsilon ?: Absent, delta ?: Absent, maxSampleNorm, description ?: Absent) as Handle)
/** A job that fine-tunes a language model on the assistant's turns, or by DPO on pairs of answers. `loraRank`: The rank of the adapters; 0 trains the whole model. `context`: The most tokens of a chat that are used. `bits`: Holds the frozen base in 8 or 4 bits. With none, `loadForChats` does so only if memory is short. `dtype`: For `loadForChats`: the dtype of the weights. With none: float32, or bfloat16 if memory is short. `epochs`: Passes over the data. `steps`: Steps of the optimizer, in place of `epochs`. `lr`: The highest learning rate. `validationSplit`: The share of the data that is held out. Without this or `patience`, the data's test set is used if it has one. `seed`: Fixes the initial weights, the split and the order of the data. `accumulate`: `accumulate`, `patience` and `storage` are as in a Trainer's options. `checkpointSeconds`: The longest time between two checkpoints in that storage. `precision`: As in a Trainer's options. The frozen matrices of a base are also held in this dtype. `refit`: Whether to end by fitting on the held-out samples too. By default a job does if it has few samples, that is cheap, and `epochs`, `steps`, `patience` and `validationSplit` are all left to it. `epsilon`: Trains by DP-SGD, so that the model has differential privacy for each sample, at this epsilon. `delta`: Its delta. Defaults to 1e-5, or from 100,000 samples on to a tenth of one over their number. `maxSampleNorm`: With `epsilon`: the norm that each sample's gradient is clipped to. `description`: With `epsilon`: the data's description, as for `describedJob`. Pictures and pretrained language models need none. */
fun chatJob(chats: everygrad.io.Chats, base: Pipeline, loraRank: Int = 8, context: Int = 1024, bits: Int? = null, dtype: DType? = null, epochs: Int? = null, steps: Int? = null, batchSize: Int? = null, lr: Number? = null, validationSplit: Number? = null, seed: Long = 0, accumulate: Int = 1, patience: Int? = null, storage: everygrad.io.Storage? = null, checkpointSeconds: Number = 30, precision: DType? = null, refit: Boolean? = null, epsilon: Number? = null, delta: Number? = null, maxSampleNorm: Number = 1, description: Map<String, Any?>? = null): Job = Job(callNative("tasks.chat_job", chats, base, loraRank, context, bits ?: Absent, dtype ?: Absent, epochs ?: Absent, steps ?: Absent, batchSize ?: Absent, lr ?: Absent, validationSplit ?: Absent, seed, accumulate, patience ?: Absent, storage ?: Absent, checkpointSeconds, precision ?: Absent, refit ?: Absent, epsilon ?: Absent, delta ?: Absent, maxSampleNorm, description ?: Absent) as Handle)
/** A job for a federated run, whose data only the workers hold. It has no trainer and no report. docs/privacy.md gives the form of `data`, its description. `base`: A model to start from. `freeze`: Whether only a new last layer trains. `loraRank`: The rank of the adapters; 0 trains all of the base. With none: 8 for a pretrained transformer, and otherwise 0. `bits`: Holds the frozen base in 8 or 4 bits. `context`: The tokens that a language model sees at once. With none: 64, or 1024 for chats. `epochs`: Passes over the data. `steps`: Steps of the optimizer, in place of `epochs`. `lr`: The highest learning rate. `validationSplit`: The share of the data that is held out. Without this or `patience`, the data's test set is used if it has one. `seed`: Fixes the initial weights, the split and the order of the data. `accumulate`: `accumulate`, `patience` and `storage` are as in a Trainer's options. `checkpointSeconds`: The longest time between two checkpoints in that storage. `precision`: As in a Trainer's options. The frozen matrices of a base are also held in this dtype. `refit`: Whether to end by fitting on the held-out samples too. By default a job does if it has few samples, that is cheap, and `epochs`, `steps`, `patience` and `validationSplit` are all left to it. `epsilon`: Trains by DP-SGD, so that the model has differential privacy for each sample, at this epsilon. `delta`: Its delta. Defaults to 1e-5, or from 100,000 samples on to a tenth of one over their number. `maxSampleNorm`: With `epsilon`: the norm that each sample's gradient is clipped to. `description`: With `epsilon`: the data's description, as for `describedJob`. Pictures and pretrained language models need none. */
fun describedJob(data: Map<String, Any?>, base: Pipeline? = null, freeze: Boolean = false, loraRank: Int? = null, bits: Int? = null, context: Int? = null, epochs: Int? = null, steps: Int? = null, batchSize: Int? = null, lr: Number? = null, validationSplit: Number? = null, seed: Long = 0, accumulate: Int = 1, patience: Int? = null, storage: everygrad.io.Storage? = null, checkpointSeconds: Number = 30, precision: DType? = null, refit: Boolean? = null, epsilon: Number? = null, delta: Number? = null, maxSampleNorm: Number = 1, description: Map<String, Any?>? = null): Job = Job(callNative("tasks.described_job", data, base ?: Absent, freeze, loraRank ?: Absent, bits ?: Absent, context ?: Absent, epochs ?: Absent, steps ?: Absent, batchSize ?: Absent, lr ?: Absent, validationSplit ?: Absent, seed, accumulate, patience ?: Absent, storage ?: Absent, checkpointSeconds, precision ?: Absent, refit ?: Absent, epsilon ?: Absent, delta ?: Absent, maxSampleNorm, description ?: Absent) as Handle)
/** Reads the base for a `chatJob`, in the most exact form that the default device can train. If it cannot train any, this fails before the weights are downloaded, and says what would fit. `loraRank`: The rank of the adapters; 0 trains the whole model. `context`: The most tokens of a chat that are used. `bits`: Holds the frozen base in 8 or 4 bits. With none, `loadForChats` does so only if memory is short. `dtype`: For `loadForChats`: the dtype of the weights. With none: float32, or bfloat16 if memory is short. `epochs`: Passes over the data. `steps`: Steps of the optimizer, in place of `epochs`. `lr`: The highest learning rate. `validationSplit`: The share of the data that is held out. Without this or `patience`, the data's test set is used if it has one. `seed`: Fixes the initial weights, the split and the order of the data. `accumulate`: `accumulate`, `patience` and `storage` are as in a Trainer's options. `checkpointSeconds`: The longest time between two checkpoints in that storage. `precision`: As in a Trainer's options. The frozen matrices of a base are also held in this dtype. `refit`: Whether to end by fitting on the held-out samples too. By default a job does if it has few samples, that is cheap, and `epochs`, `steps`, `patience` and `validationSplit` are all left to it. `epsilon`: Trains by DP-SGD, so that the model has differential privacy for each sample, at this epsilon. `delta`: Its delta. Defaults to 1e-5, or from 100,000 samples on to a tenth of one over their number. `maxSampleNorm`: With `epsilon`: the norm that each sample's gradient is clipped to. `description`: With `epsilon`: the data's description, as for `describedJob`. Pictures and pretrained language models need none. */
fun loadForChats(folder: everygrad.io.Folder, chats: everygrad.io.Chats, loraRank: Int = 8, context: Int = 1024, bits: Int? = null, dtype: DType? = null, epochs: Int? = null, steps: Int? = null, batchSize: Int? = null, lr: Number? = null, validationSplit: Number? = null, seed: Long = 0, accumulate: Int = 1, patience: Int? = null, storage: everygrad.io.Storage? = null, checkpointSeconds: Number = 30, precision: DType? = null, refit: Boolean? = null, epsilon: Number? = null, delta: Number? = null, maxSampleNorm: Number = 1, description: Map<String, Any?>? = null): Pipeline = Pipeline(callNative("tasks.load_for_chats", folder, chats, loraRank, context, bits ?: Absent, dtype ?: Absent, epochs ?: Absent, steps ?: Absent, batchSize ?: Absent, lr ?: Absent, validationSplit ?: Absent, seed, accumulate, patience ?: Absent, storage ?: Absent, checkpointSeconds, precision ?: Absent, refit ?: Absent, epsilon ?: Absent, delta ?: Absent, maxSampleNorm, description ?: Absent) as Handle)

/** A model, together with its preprocessing and the conversion of its output to predictions. */
class Pipeline internal constructor(handle: Handle) : Resource(handle) {
    /** The kind of data that it takes: "table", "images", "audio" or "text". */
    fun input(): String = callNative("tasks.Pipeline.input", this) as String
    /** The names of its classes; none if it predicts numbers or text. */
    fun classes(): List<String> = callNative("tasks.Pipeline.classes", this).asList { it as String }
    /** The columns of a table that it reads. */
    fun columns(): List<String> = callNative("tasks.Pipeline.columns", this).asList { it as String }
    /** What it takes each of those for: "number", "category", "date" or "text". */
    fun columnKinds(): Map<String, String> = callNative("tasks.Pipeline.column_kinds", this).asMap { it as String }
    /** The column that it predicts. */
    fun target(): String = callNative("tasks.Pipeline.target", this) as String
    /** How to decode pictures for it. */
    fun imageOptions(): everygrad.io.ImageOptions = everygrad.io.ImageOptions.from(callNative("tasks.Pipeline.image_options", this) as Map<*, *>)
    /** The network alone. */
    fun model(): everygrad.nn.Module = everygrad.nn.Module(callNative("tasks.Pipeline.model", this) as Handle)
    /** A prediction for each row. */
    fun predict(data: everygrad.io.Table): List<Prediction> = callNative("tasks.Pipeline.predict", this, data).asList { Prediction.from(it as Map<*, *>) }
    /** A prediction for each of the uint8 images [N, C, H, W], or for a sound [samples] or sounds [N, samples] at 16 kHz. Whisper's prediction is a transcript. */
    fun predict(data: Tensor): List<Prediction> = callNative("tasks.Pipeline.predict", this, data).asList { Prediction.from(it as Map<*, *>) }
    /** A vector for each text, as [N, size], from a pretrained encoder or a model that was trained from one. */
    fun embed(data: List<String>): Tensor = callNative("tasks.Pipeline.embed", this, data) as Tensor
    /** A vector for each image or sound, given as for `predict`. */
    fun embed(data: Tensor): Tensor = callNative("tasks.Pipeline.embed", this, data) as Tensor
    /** The text that it generates after `prompt`. `temperature`: `temperature`, `topK` and `topP` are as in `models::GenerateOptions`. `onText`: Is called with each new piece of the text. Generation ends if it returns false. `stop`: The text ends before the first of these that it would contain. `repetitionPenalty`: Above 1, makes the tokens that are already in the text less likely. */
    fun generate(prompt: String = "", maxNewTokens: Int = 100, temperature: Number = 0.8, topK: Int? = null, topP: Number = 1, onText: ((String) -> Boolean)? = null, stop: List<String>? = null, repetitionPenalty: Number = 1): String = callNative("tasks.Pipeline.generate", this, prompt, maxNewTokens, temperature, topK ?: Absent, topP, onText?.let { f -> Callback { a -> f(a[0] as String) } } ?: Absent, stop ?: Absent, repetitionPenalty) as String
    /** The assistant's next message, for a model that has a chat template. `variables` are for that template. `temperature`: `temperature`, `topK` and `topP` are as in `models::GenerateOptions`. `onText`: Is called with each new piece of the text. Generation ends if it returns false. `stop`: The text ends before the first of these that it would contain. `repetitionPenalty`: Above 1, makes the tokens that are already in the text less likely. */
    fun chat(messages: List<Map<String, Any?>>, maxNewTokens: Int = 100, temperature: Number = 0.8, topK: Int? = null, topP: Number = 1, onText: ((String) -> Boolean)? = null, stop: List<String>? = null, repetitionPenalty: Number = 1, variables: Map<String, Any?>? = null): String = callNative("tasks.Pipeline.chat", this, messages, maxNewTokens, temperature, topK ?: Absent, topP, onText?.let { f -> Callback { a -> f(a[0] as String) } } ?: Absent, stop ?: Absent, repetitionPenalty, variables ?: Absent) as String
    /** Its metrics on the rows that have a target. */
    fun evaluate(data: everygrad.io.Table): Map<String, Double> = callNative("tasks.Pipeline.evaluate", this, data).asMap { it as Double }
    /** Its metrics on the test images, or on all images if there is no test set. */
    fun evaluate(data: everygrad.io.LabelledImages): Map<String, Double> = callNative("tasks.Pipeline.evaluate", this, data).asMap { it as Double }
    /** Its metrics on a text. */
    fun evaluate(data: String): Map<String, Double> = callNative("tasks.Pipeline.evaluate", this, data).asMap { it as Double }
    /** Its metrics on the test recordings, or on all if there is no test set. */
    fun evaluate(data: everygrad.io.LabelledAudio): Map<String, Double> = callNative("tasks.Pipeline.evaluate", this, data).asMap { it as Double }
    /** Its metrics on the assistant's turns. With adapters, it also compares chosen and rejected answers. */
    fun evaluate(data: everygrad.io.Chats): Map<String, Double> = callNative("tasks.Pipeline.evaluate", this, data).asMap { it as Double }
    /** As `evaluate`, with the baseline, the mistakes and the columns that matter. */
    fun report(data: everygrad.io.Table): Report = Report.from(callNative("tasks.Pipeline.report", this, data) as Map<*, *>)
    /** As `evaluate`, with the baseline and the mistakes. */
    fun report(data: everygrad.io.LabelledImages): Report = Report.from(callNative("tasks.Pipeline.report", this, data) as Map<*, *>)
    /** As `evaluate`, with the baseline and the mistakes. */
    fun report(data: everygrad.io.LabelledAudio): Report = Report.from(callNative("tasks.Pipeline.report", this, data) as Map<*, *>)
    /** A copy of a language model, with the adapters that `saveAdapter` or PEFT wrote to a folder. */
    fun withAdapter(folder: everygrad.io.Folder): Pipeline = Pipeline(callNative("tasks.Pipeline.with_adapter", this, folder) as Handle)
    /** The bytes of a model file, with any adapters merged. */
    fun save(): ByteArray = callNative("tasks.Pipeline.save", this) as ByteArray
    /** Its adapters, as `io::save_adapter` gives them. */
    fun saveAdapter(): Map<String, ByteArray> = callNative("tasks.Pipeline.save_adapter", this).asMap { it as ByteArray }
    /** Writes a language model and its tokenizer for transformers, as `pretrained::save` does. */
    fun savePretrained(folder: everygrad.io.FolderWriter) { callNative("tasks.Pipeline.save_pretrained", this, folder) }
    /** Writes a language model for llama.cpp, as `pretrained::save_gguf` does. `type`: "F16", "Q8_0" or "Q4_0". */
    fun saveGguf(folder: everygrad.io.FolderWriter, type: String = "Q8_0", fileName: String = "model.gguf") { callNative("tasks.Pipeline.save_gguf", this, folder, type, fileName) }
    /** The bytes of an ONNX file, which scales and encodes its input itself. */
    fun exportOnnx(): ByteArray = callNative("tasks.Pipeline.export_onnx", this) as ByteArray
}

/** A model with its data and its trainer, ready to be trained. A base model is copied, and is not changed. */
class Job internal constructor(handle: Handle) : Resource(handle) {
    /** Its `fit` does the training. */
    fun trainer(): everygrad.train.Trainer = everygrad.train.Trainer(callNative("tasks.Job.trainer", this) as Handle)
    /** The model, as far as it has been trained. */
    fun pipeline(): Pipeline = Pipeline(callNative("tasks.Job.pipeline", this) as Handle)
    /** A line on what is trained, and then one for each thing that was guessed or left out. */
    fun notes(): List<String> = callNative("tasks.Job.notes", this).asList { it as String }
    /** The indices of the rows, files or chats that are held out; none if a test set is used for validation. */
    fun validationIndices(): List<Int> = callNative("tasks.Job.validation_indices", this).asList { it.asInt() }
    /** How the model does on the held-out samples. After a `refit`, it is how the model did before it had seen them. */
    fun report(): Report = Report.from(callNative("tasks.Job.report", this) as Map<*, *>)
}

/** What a user needs in order to judge a model. */
data class Report(
    /** The samples that were measured: "validation", "test" or "training". */
    val part: String,
    val metrics: Map<String, Double> = emptyMap(),
    /** The same metrics for a guess that ignores its input: the commonest class, the mean, or how often each token occurs. */
    val baseline: Map<String, Double> = emptyMap(),
    /** Sentences on what the baseline is, and on which model the figures belong to. */
    val notes: List<String> = emptyList(),
    /** The classes that occur, worst first. */
    val classes: List<ClassResult> = emptyList(),
    /** Each pair of different classes that was confused, commonest first. */
    val confusions: List<Confusion> = emptyList(),
    /** For a table: its columns, most important first. */
    val columns: List<ColumnImportance> = emptyList(),
    /** The worst ones first. */
    val mistakes: List<Mistake> = emptyList(),
    /** For a job on chats. */
    val answers: List<Answer> = emptyList(),
    /** For a job: as in its trainer's summary. */
    val history: List<Map<String, Double>> = emptyList(),
    /** Whether the job went on to fit its model on these samples too. */
    val isBeforeRefit: Boolean = false,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("part" to part, "metrics" to metrics, "baseline" to baseline, "notes" to notes, "classes" to classes, "confusions" to confusions, "columns" to columns, "mistakes" to mistakes, "answers" to answers, "history" to history, "isBeforeRefit" to isBeforeRefit)
    internal companion object {
        fun from(map: Map<*, *>): Report = Report(map["part"] as String, map["metrics"].asMap { it as Double }, map["baseline"].asMap { it as Double }, map["notes"].asList { it as String }, map["classes"].asList { ClassResult.from(it as Map<*, *>) }, map["confusions"].asList { Confusion.from(it as Map<*, *>) }, map["columns"].asList { ColumnImportance.from(it as Map<*, *>) }, map["mistakes"].asList { Mistake.from(it as Map<*, *>) }, map["answers"].asList { Answer.from(it as Map<*, *>) }, map["history"].asList { it.asMap { it as Double } }, map["isBeforeRefit"] as Boolean)
    }
}

data class Prediction(
    /** The likeliest class, once rare classes have been given their due; or a transcript; empty for a number. */
    val label: String,
    /** That class's probability, or the number. */
    val value: Double = 0.0,
    /** The probability of each class. */
    val probabilities: List<Double> = emptyList(),
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("label" to label, "value" to value, "probabilities" to probabilities)
    internal companion object {
        fun from(map: Map<*, *>): Prediction = Prediction(map["label"] as String, map["value"] as Double, map["probabilities"].asList { it as Double })
    }
}

/** How a model did on the samples of one class. */
data class ClassResult(
    val name: String,
    /** The number of those samples. */
    val count: Int = 0,
    /** The share of them that it got right. */
    val recall: Double = 0.0,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("name" to name, "count" to count, "recall" to recall)
    internal companion object {
        fun from(map: Map<*, *>): ClassResult = ClassResult(map["name"] as String, map["count"].asInt(), map["recall"] as Double)
    }
}

/** How often samples of one class were taken for a class. */
data class Confusion(
    val actual: String,
    val predicted: String,
    val count: Int = 0,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("actual" to actual, "predicted" to predicted, "count" to count)
    internal companion object {
        fun from(map: Map<*, *>): Confusion = Confusion(map["actual"] as String, map["predicted"] as String, map["count"].asInt())
    }
}

data class ColumnImportance(
    val column: String,
    /** How much the loss rises when the column is shuffled. */
    val importance: Double = 0.0,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("column" to column, "importance" to importance)
    internal companion object {
        fun from(map: Map<*, *>): ColumnImportance = ColumnImportance(map["column"] as String, map["importance"] as Double)
    }
}

/** A sample that a model got wrong. */
data class Mistake(
    /** Its row or its file. */
    val source: String,
    /** Its cells or its text, shortened. */
    val text: String,
    /** A small copy of its picture, as a data URL. */
    val picture: String,
    val actual: String,
    val predicted: String,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("source" to source, "text" to text, "picture" to picture, "actual" to actual, "predicted" to predicted)
    internal companion object {
        fun from(map: Map<*, *>): Mistake = Mistake(map["source"] as String, map["text"] as String, map["picture"] as String, map["actual"] as String, map["predicted"] as String)
    }
}

/** What a language model replies to a message, before and after it was fine-tuned. */
data class Answer(
    val prompt: String,
    /** The data's own answer. */
    val expected: String,
    val before: String,
    val after: String,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("prompt" to prompt, "expected" to expected, "before" to before, "after" to after)
    internal companion object {
        fun from(map: Map<*, *>): Answer = Answer(map["prompt"] as String, map["expected"] as String, map["before"] as String, map["after"] as String)
    }
}
