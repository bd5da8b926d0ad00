// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.tasks

import everygrad.*

/** Reads a model file. The model's weights get that `dtype`. */
fun loadPipeline(bytes: ByteArray, dtype: DType? = null): Pipeline = Pipeline(callNative("tasks.load_pipeline", bytes, dtype ?: Absent) as Handle)
/** Reads a pretrained language model or timm's ResNet-18, with its tokenizer or its image preprocessing. Its weights get that `dtype`. With `bits`, they are quantized as by `nn::quantize`. */
fun fromPretrained(folder: everygrad.io.Folder, dtype: DType? = null, bits: Int? = null): Pipeline = Pipeline(callNative("tasks.from_pretrained", folder, dtype ?: Absent, bits ?: Absent) as Handle)
/** A job that trains an MLP to predict one column of a table from the others. `task`: "classification" or "regression". With none: classification for text, and for up to ten whole numbers. `ignore`: Columns that the model must not see. `kinds`: "number" or "category", by a column's name, in place of what its cells suggest. `epochs`: Passes over the data. `steps`: Steps of the optimizer, in place of `epochs`. `lr`: The highest learning rate. `validationSplit`: The share of the data that is held out. Without this or `patience`, the data's test set is used if it has one. `seed`: Fixes the initial weights, the split and the order of the data. `accumulate`: `accumulate`, `patience` and `storage` are as in a Trainer's options. `checkpointSeconds`: The longest time between two checkpoints in that storage. `precision`: As in a Trainer's options. The frozen matrices of a base are also held in this dtype. */
fun tableJob(table: everygrad.io.Table, target: String, task: String? = null, ignore: List<String>? = null, kinds: Map<String, String>? = null, epochs: Int? = null, steps: Int? = null, batchSize: Int? = null, lr: Number? = null, validationSplit: Number? = null, seed: Long = 0, accumulate: Int = 1, patience: Int? = null, storage: everygrad.io.Storage? = null, checkpointSeconds: Number = 30, precision: DType? = null): Job = Job(callNative("tasks.table_job", table, target, task ?: Absent, ignore ?: Absent, kinds ?: Absent, epochs ?: Absent, steps ?: Absent, batchSize ?: Absent, lr ?: Absent, validationSplit ?: Absent, seed, accumulate, patience ?: Absent, storage ?: Absent, checkpointSeconds, precision ?: Absent) as Handle)
/** A job that trains an image classifier. `base`: A model to start from. Its last layer is replaced if the classes differ. `freeze`: Whether only that last layer trains. `architecture`: With no base: the name of a family of image classifiers, such as "cnn" or "resnet18". `augment`: Whether images are shifted and mirrored at random, which suits most photos. With none, they are not. `epochs`: Passes over the data. `steps`: Steps of the optimizer, in place of `epochs`. `lr`: The highest learning rate. `validationSplit`: The share of the data that is held out. Without this or `patience`, the data's test set is used if it has one. `seed`: Fixes the initial weights, the split and the order of the data. `accumulate`: `accumulate`, `patience` and `storage` are as in a Trainer's options. `checkpointSeconds`: The longest time between two checkpoints in that storage. `precision`: As in a Trainer's options. The frozen matrices of a base are also held in this dtype. */
fun imageJob(images: everygrad.io.LabelledImages, base: Pipeline? = null, freeze: Boolean = false, architecture: String = "cnn", augment: Boolean? = null, epochs: Int? = null, steps: Int? = null, batchSize: Int? = null, lr: Number? = null, validationSplit: Number? = null, seed: Long = 0, accumulate: Int = 1, patience: Int? = null, storage: everygrad.io.Storage? = null, checkpointSeconds: Number = 30, precision: DType? = null): Job = Job(callNative("tasks.image_job", images, base ?: Absent, freeze, architecture, augment ?: Absent, epochs ?: Absent, steps ?: Absent, batchSize ?: Absent, lr ?: Absent, validationSplit ?: Absent, seed, accumulate, patience ?: Absent, storage ?: Absent, checkpointSeconds, precision ?: Absent) as Handle)
/** A job that trains a language model. `base`: A model to start from, with its tokenizer. With none, tokens are characters. `loraRank`: The rank of the base's adapters; 0 trains all of it. With none: 8 for a pretrained one, and otherwise 0. `context`: The tokens that the model sees at once. `layers`: `layers`, `heads`, `width` and `dropout` apply only to a new model. `bits`: Holds the frozen base in 8 or 4 bits, as `nn::quantize` does. It needs adapters, whose rank then defaults to 8. `epochs`: Passes over the data. `steps`: Steps of the optimizer, in place of `epochs`. `lr`: The highest learning rate. `validationSplit`: The share of the data that is held out. Without this or `patience`, the data's test set is used if it has one. `seed`: Fixes the initial weights, the split and the order of the data. `accumulate`: `accumulate`, `patience` and `storage` are as in a Trainer's options. `checkpointSeconds`: The longest time between two checkpoints in that storage. `precision`: As in a Trainer's options. The frozen matrices of a base are also held in this dtype. */
fun textJob(text: String, base: Pipeline? = null, loraRank: Int? = null, context: Int = 64, layers: Int = 4, heads: Int = 4, width: Int = 128, dropout: Number = 0, bits: Int? = null, epochs: Int? = null, steps: Int? = null, batchSize: Int? = null, lr: Number? = null, validationSplit: Number? = null, seed: Long = 0, accumulate: Int = 1, patience: Int? = null, storage: everygrad.io.Storage? = null, checkpointSeconds: Number = 30, precision: DType? = null): Job = Job(callNative("tasks.text_job", text, base ?: Absent, loraRank ?: Absent, context, layers, heads, width, dropout, bits ?: Absent, epochs ?: Absent, steps ?: Absent, batchSize ?: Absent, lr ?: Absent, validationSplit ?: Absent, seed, accumulate, patience ?: Absent, storage ?: Absent, checkpointSeconds, precision ?: Absent) as Handle)

/** A model, together with its preprocessing and the conversion of its output to predictions. */
class Pipeline internal constructor(handle: Handle) : Resource(handle) {
    /** The kind of data that it takes: "table", "images" or "text". */
    fun input(): String = callNative("tasks.Pipeline.input", this) as String
    /** The names of its classes; none if it predicts numbers or text. */
    fun classes(): List<String> = callNative("tasks.Pipeline.classes", this).asList { it as String }
    /** The columns of a table that it reads. */
    fun columns(): List<String> = callNative("tasks.Pipeline.columns", this).asList { it as String }
    /** The column that it predicts. */
    fun target(): String = callNative("tasks.Pipeline.target", this) as String
    /** How to decode pictures for it. */
    fun imageOptions(): everygrad.io.ImageOptions = everygrad.io.ImageOptions.from(callNative("tasks.Pipeline.image_options", this) as Map<*, *>)
    /** The network alone. */
    fun model(): everygrad.nn.Module = everygrad.nn.Module(callNative("tasks.Pipeline.model", this) as Handle)
    /** A prediction for each row. */
    fun predict(data: everygrad.io.Table): List<Prediction> = callNative("tasks.Pipeline.predict", this, data).asList { Prediction.from(it as Map<*, *>) }
    /** A prediction for each of the uint8 images [N, C, H, W]. */
    fun predict(data: Tensor): List<Prediction> = callNative("tasks.Pipeline.predict", this, data).asList { Prediction.from(it as Map<*, *>) }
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
    /** The indices of the rows or images that are held out; none if a test set is used for validation. */
    fun validationIndices(): List<Int> = callNative("tasks.Job.validation_indices", this).asList { it.asInt() }
}

data class Prediction(
    /** The likeliest class; empty for a number. */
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
