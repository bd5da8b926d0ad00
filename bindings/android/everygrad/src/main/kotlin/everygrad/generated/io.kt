// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.io

import everygrad.*

/** Decompresses a gzip file. Bytes that are not gzip are returned unchanged. */
fun gunzip(bytes: ByteArray): ByteArray = callNative("io.gunzip", bytes) as ByteArray
/** Returns the bytes of a safetensors file. A quantized weight stays packed; with 4 bits, as bitsandbytes saves it. */
fun saveSafetensors(tensors: Map<String, Tensor>, metadata: Map<String, String>? = null): ByteArray = callNative("io.save_safetensors", tensors, metadata ?: Absent) as ByteArray
/** Reads a safetensors file. The several tensors of a quantized weight become one. `device`: The device to load onto. Defaults to the default device. `dtype`: The dtype that floats are converted to. Defaults to float32. A number that is too large for float16 is an error. `keepHalf`: Whether float16 and bfloat16 tensors keep their dtype, whatever `dtype` is. Defaults to false. */
fun loadSafetensors(bytes: ByteArray, device: Device? = null, dtype: DType? = null, keepHalf: Boolean = false): TensorFile = TensorFile.from(callNative("io.load_safetensors", bytes, device ?: Absent, dtype ?: Absent, keepHalf) as Map<*, *>)
/** Returns the bytes of a NumPy .npy file. */
fun saveNpy(tensor: Tensor): ByteArray = callNative("io.save_npy", tensor) as ByteArray
/** Reads a .npy file, little- or big-endian, in C or Fortran order. `device`: The device to load onto. Defaults to the default device. `dtype`: The dtype that floats are converted to. Defaults to float32. A number that is too large for float16 is an error. `keepHalf`: Whether float16 and bfloat16 tensors keep their dtype, whatever `dtype` is. Defaults to false. */
fun loadNpy(bytes: ByteArray, device: Device? = null, dtype: DType? = null, keepHalf: Boolean = false): Tensor = callNative("io.load_npy", bytes, device ?: Absent, dtype ?: Absent, keepHalf) as Tensor
/** Returns the bytes of an uncompressed NumPy .npz file. */
fun saveNpz(tensors: Map<String, Tensor>): ByteArray = callNative("io.save_npz", tensors) as ByteArray
/** Reads a .npz file, compressed or not. `device`: The device to load onto. Defaults to the default device. `dtype`: The dtype that floats are converted to. Defaults to float32. A number that is too large for float16 is an error. `keepHalf`: Whether float16 and bfloat16 tensors keep their dtype, whatever `dtype` is. Defaults to false. */
fun loadNpz(bytes: ByteArray, device: Device? = null, dtype: DType? = null, keepHalf: Boolean = false): Map<String, Tensor> = callNative("io.load_npz", bytes, device ?: Absent, dtype ?: Absent, keepHalf).asMap { it as Tensor }
/** Returns the bytes of a DistML.js tensor file. */
fun saveDistml(tensors: Map<String, Tensor>): ByteArray = callNative("io.save_distml", tensors) as ByteArray
/** Reads a DistML.js tensor file. For a file that is split into parts, pass the concatenated bytes. `device`: The device to load onto. Defaults to the default device. `dtype`: The dtype that floats are converted to. Defaults to float32. A number that is too large for float16 is an error. `keepHalf`: Whether float16 and bfloat16 tensors keep their dtype, whatever `dtype` is. Defaults to false. */
fun loadDistml(bytes: ByteArray, device: Device? = null, dtype: DType? = null, keepHalf: Boolean = false): Map<String, Tensor> = callNative("io.load_distml", bytes, device ?: Absent, dtype ?: Absent, keepHalf).asMap { it as Tensor }
/** Reads an IDX file, the format of MNIST. `device`: The device to load onto. Defaults to the default device. `dtype`: The dtype that floats are converted to. Defaults to float32. A number that is too large for float16 is an error. `keepHalf`: Whether float16 and bfloat16 tensors keep their dtype, whatever `dtype` is. Defaults to false. */
fun loadIdx(bytes: ByteArray, device: Device? = null, dtype: DType? = null, keepHalf: Boolean = false): Tensor = callNative("io.load_idx", bytes, device ?: Absent, dtype ?: Absent, keepHalf) as Tensor
/** Reads a safetensors, PyTorch, NumPy, DistML.js or IDX file, or an ONNX file's initializers. It may be gzipped. A single unnamed tensor is called "default". In a file of `torch.save`, nested keys are joined by dots, numbers and texts become metadata, and nothing is run. `device`: The device to load onto. Defaults to the default device. `dtype`: The dtype that floats are converted to. Defaults to float32. A number that is too large for float16 is an error. `keepHalf`: Whether float16 and bfloat16 tensors keep their dtype, whatever `dtype` is. Defaults to false. */
fun load(bytes: ByteArray, device: Device? = null, dtype: DType? = null, keepHalf: Boolean = false): TensorFile = TensorFile.from(callNative("io.load", bytes, device ?: Absent, dtype ?: Absent, keepHalf) as Map<*, *>)
/** Lists the tensors that `load` would read, without loading them. */
fun inspect(bytes: ByteArray): FileInfo = FileInfo.from(callNative("io.inspect", bytes) as Map<*, *>)
/** Decodes a text file. `encoding`: The encoding of a file without a byte order mark, such as "windows-1252" or "shift_jis". Defaults to strict UTF-8. */
fun readText(bytes: ByteArray, encoding: String? = null): Text = Text.from(callNative("io.read_text", bytes, encoding ?: Absent) as Map<*, *>)
/** Reads a Hugging Face tokenizer.json, whose model is BPE, WordPiece or Unigram. */
fun loadTokenizer(bytes: ByteArray): Tokenizer = Tokenizer(callNative("io.load_tokenizer", bytes) as Handle)
/** Returns a tokenizer with one token for each distinct character in `text`, ordered by code point. */
fun characterTokenizer(text: String): Tokenizer = Tokenizer(callNative("io.character_tokenizer", text) as Handle)
/** Reads a CSV, TSV or JSON Lines file. `delimiter`: The character between cells. By default it is detected: a comma, a semicolon, a tab or a vertical bar. `decimal`: The decimal mark, "." or ",". By default it is inferred from the numbers, and an ambiguous number is an error. `header`: Whether the file has a header row. If not, the columns are named "column 1" and so on. `encoding`: The text encoding, as in `readText`. `quoting`: Whether quotation marks enclose cells. By default they do, unless that would merge rows into one cell. `sheet`: The name of a workbook's sheet. Defaults to the first that is visible. */
fun readTable(bytes: ByteArray, delimiter: String? = null, decimal: String? = null, header: Boolean = true, encoding: String? = null, quoting: Boolean? = null, sheet: String? = null): Table = Table(callNative("io.read_table", bytes, delimiter ?: Absent, decimal ?: Absent, header, encoding ?: Absent, quoting ?: Absent, sheet ?: Absent) as Handle)
/** Reads any of those, gzipped or not, or an .xlsx workbook. `delimiter`: The character between cells. By default it is detected: a comma, a semicolon, a tab or a vertical bar. `decimal`: The decimal mark, "." or ",". By default it is inferred from the numbers, and an ambiguous number is an error. `header`: Whether the file has a header row. If not, the columns are named "column 1" and so on. `encoding`: The text encoding, as in `readText`. `quoting`: Whether quotation marks enclose cells. By default they do, unless that would merge rows into one cell. `sheet`: The name of a workbook's sheet. Defaults to the first that is visible. */
fun openTable(bytes: ByteArray, delimiter: String? = null, decimal: String? = null, header: Boolean = true, encoding: String? = null, quoting: Boolean? = null, sheet: String? = null): Table = Table(callNative("io.open_table", bytes, delimiter ?: Absent, decimal ?: Absent, header, encoding ?: Absent, quoting ?: Absent, sheet ?: Absent) as Handle)
/** Decodes a PNG, JPEG or WebP file, and applies its Exif orientation. `size`: The output height and width. Defaults to the image's own size. `channels`: 3 for RGB, or 1 for greyscale. Defaults to 3, or to 1 for MNIST files. `cropFraction`: The fraction of the height and width to keep, as a centre crop. `device`: The device to load onto. Defaults to the default device. `fit`: How to handle a different aspect ratio: "pad" repeats the edge pixels, "crop" cuts off the edges, and "stretch" distorts the image. Defaults to "pad", or to "crop" if `cropFraction` is below 1. `interpolation`: "bicubic" or "bilinear". `background`: The grey level, from 0 to 255, behind transparent pixels. Defaults to white, unless that would hide the subject. `levels`: For 16-bit images, the two sample values that map to black and white. Defaults to 0 and 65535, or to the range in use if that is at most a quarter as wide. `maxBytes`: For `readImages`: the most bytes of pixels to hold. A larger folder stays in its files, which a job reads as it needs them. Defaults to 2 GiB, the most that a tensor holds. */
fun decodeImage(bytes: ByteArray, size: Ints? = null, channels: Int? = null, cropFraction: Number = 1, device: Device? = null, fit: String? = null, interpolation: String = "bicubic", background: Int? = null, levels: Ints? = null, maxBytes: Long? = null): Tensor = callNative("io.decode_image", bytes, size ?: Absent, channels ?: Absent, cropFraction, device ?: Absent, fit ?: Absent, interpolation, background ?: Absent, levels ?: Absent, maxBytes ?: Absent) as Tensor
/** Reads a binary CIFAR-10 file. If `classes` is 100, reads a CIFAR-100 file and uses its fine labels. */
fun loadCifar(bytes: ByteArray, classes: Int = 10, device: Device? = null): LabelledImages = LabelledImages.from(callNative("io.load_cifar", bytes, classes, device ?: Absent) as Map<*, *>)
/** Reads an image data set: one subfolder per class, optionally under "train" and "test" or "val", or the files of MNIST, CIFAR-10 or CIFAR-100. Without `size`, MNIST and CIFAR keep their size, and other images are resized to their typical size, up to 64 x 64 pixels in total. `size`: The output height and width. Defaults to the image's own size. `channels`: 3 for RGB, or 1 for greyscale. Defaults to 3, or to 1 for MNIST files. `cropFraction`: The fraction of the height and width to keep, as a centre crop. `device`: The device to load onto. Defaults to the default device. `fit`: How to handle a different aspect ratio: "pad" repeats the edge pixels, "crop" cuts off the edges, and "stretch" distorts the image. Defaults to "pad", or to "crop" if `cropFraction` is below 1. `interpolation`: "bicubic" or "bilinear". `background`: The grey level, from 0 to 255, behind transparent pixels. Defaults to white, unless that would hide the subject. `levels`: For 16-bit images, the two sample values that map to black and white. Defaults to 0 and 65535, or to the range in use if that is at most a quarter as wide. `maxBytes`: For `readImages`: the most bytes of pixels to hold. A larger folder stays in its files, which a job reads as it needs them. Defaults to 2 GiB, the most that a tensor holds. */
fun readImages(folder: Folder, size: Ints? = null, channels: Int? = null, cropFraction: Number = 1, device: Device? = null, fit: String? = null, interpolation: String = "bicubic", background: Int? = null, levels: Ints? = null, maxBytes: Long? = null): LabelledImages = LabelledImages.from(callNative("io.read_images", folder, size ?: Absent, channels ?: Absent, cropFraction, device ?: Absent, fit ?: Absent, interpolation, background ?: Absent, levels ?: Absent, maxBytes ?: Absent) as Map<*, *>)
/** Decodes a WAV, FLAC, MP3 or Ogg file of up to an hour, mixes its channels, and resamples it. `sampleRate`: The samples in a second of the result. The default is the rate that every model of sound takes. `device`: The device to load onto. Defaults to the default device. */
fun decodeAudio(bytes: ByteArray, sampleRate: Int = 16000, device: Device? = null): Tensor = callNative("io.decode_audio", bytes, sampleRate, device ?: Absent) as Tensor
/** Reads a folder that has one subfolder of recordings for each class, optionally under "train" and "test" or "val". */
fun readAudio(folder: Folder): LabelledAudio = LabelledAudio(callNative("io.read_audio", folder) as Handle)
/** Reads JSON Lines, or a JSON list. Each object has `messages`, or `prompt` and `completion`, or `instruction` and `output`, or `chosen` and `rejected`. `encoding`: The encoding of a file without a byte order mark, such as "windows-1252" or "shift_jis". Defaults to strict UTF-8. */
fun readChats(bytes: ByteArray, encoding: String? = null): Chats = Chats(callNative("io.read_chats", bytes, encoding ?: Absent) as Handle)
/** Traces `forward` and returns the bytes of an ONNX file. The exported model takes inputs shaped like `inputs`, with any batch size. Tracing calls `forward` with several batch sizes, and captures only the ops that those calls run. `inputNames`: Defaults to "input", or to "input_0", "input_1" and so on for several inputs. `outputNames`: Defaults to "output", or to "output_0", "output_1" and so on for several outputs. `batchDims`: For each input, the dimension whose size may vary, or none for a fixed shape. Defaults to dimension 0 of each. `stateDict`: Names for the tensors that the function uses, typically a module's state dict. `lengthDims`: For each input, a second dimension whose size may vary, such as a text's length, or none. All have one size. `forward` must take a length of 29. */
fun exportOnnx(forward: (List<Tensor>) -> List<Tensor>, inputs: List<Tensor>, inputNames: List<String>? = null, outputNames: List<String>? = null, batchDims: List<Int?>? = null, stateDict: Map<String, Tensor>? = null, metadata: Map<String, String>? = null, lengthDims: List<Int?>? = null): ByteArray = callNative("io.export_onnx", Callback { a -> forward(a[0].asList { it as Tensor }) }, inputs, inputNames ?: Absent, outputNames ?: Absent, batchDims ?: Absent, stateDict ?: Absent, metadata ?: Absent, lengthDims ?: Absent) as ByteArray
/** Reads an ONNX file, and returns its model in evaluation mode. The error for a file that uses operators or attributes which are not implemented lists them all. External data is read only from `folder`. */
fun importOnnx(bytes: ByteArray, folder: Folder? = null): OnnxModule = OnnxModule(callNative("io.import_onnx", bytes, folder ?: Absent) as Handle)
/** Returns the files adapter_config.json and adapter_model.safetensors. `baseModel` is the base model's hub id. */
fun saveAdapter(lora: everygrad.nn.LoRA, baseModel: String = ""): Map<String, ByteArray> = callNative("io.save_adapter", lora, baseModel).asMap { it as ByteArray }
/** Reads adapter_config.json and adapter_model.safetensors from `folder`. */
fun loadAdapter(folder: Folder): Adapter = Adapter.from(callNative("io.load_adapter", folder) as Map<*, *>)
/** Reads a whole file. */
fun readFile(path: java.io.File): ByteArray = callNative("io.read_file", path.path) as ByteArray
/** Replaces a file atomically. If the write fails or is interrupted, the previous file is intact. */
fun writeFile(path: java.io.File, bytes: ByteArray) { callNative("io.write_file", path.path, bytes) }
/** Opens a folder and lists its files recursively, skipping names that start with a dot. */
fun openFolder(path: java.io.File): Folder = Folder(callNative("io.open_folder", path.path) as Handle)
/** Returns a writer of files in the folder `path`, which is created when needed. Its other files are left as they are. */
fun createFolder(path: java.io.File): FolderWriter = FolderWriter(callNative("io.create_folder", path.path) as Handle)
/** Opens storage that saves each entry as NAME.safetensors in the folder `path`. The folder is created when needed. */
fun openStorage(path: java.io.File): Storage = Storage(callNative("io.open_storage", path.path) as Handle)
/** Writes a safetensors file to `path` with `writeFile`. Blocks. */
fun saveFile(tensors: Map<String, Tensor>, path: java.io.File, metadata: Map<String, String>? = null) { callNative("io.save_file", tensors, path.path, metadata ?: Absent) }
/** Reads the file at `path` with `readFile` and `load`. Blocks. `device`: The device to load onto. Defaults to the default device. `dtype`: The dtype that floats are converted to. Defaults to float32. A number that is too large for float16 is an error. `keepHalf`: Whether float16 and bfloat16 tensors keep their dtype, whatever `dtype` is. Defaults to false. */
fun loadFile(path: java.io.File, device: Device? = null, dtype: DType? = null, keepHalf: Boolean = false): TensorFile = TensorFile.from(callNative("io.load_file", path.path, device ?: Absent, dtype ?: Absent, keepHalf) as Map<*, *>)

/** Converts between text and token ids. */
class Tokenizer internal constructor(handle: Handle) : Resource(handle) {
    /** Returns the token ids of `text`. By default they include the special tokens that the post-processor adds. */
    fun encode(text: String, addSpecialTokens: Boolean = true): List<Int> = callNative("io.Tokenizer.encode", this, text, addSpecialTokens).asList { it.asInt() }
    /** Encodes several texts as tensors, with padding. `textPair`: A second text for each of the first, as with a question and its context. `padding`: Pads each row to the "longest" one, or to "max_length". `truncation`: Whether to cut a row that is longer than `maxLength`. Of two texts, the longer one is cut first. `maxLength`: Defaults to the tokenizer's `modelMaxLength`. `paddingSide`: "left" or "right". Defaults to the tokenizer's own side. `padToMultipleOf`: Rounds the length up, so that batches of similar lengths share their plans. `device`: Defaults to the default device. */
    fun encodeBatch(texts: List<String>, textPair: List<String>? = null, addSpecialTokens: Boolean = true, padding: String = "longest", truncation: Boolean = false, maxLength: Int? = null, paddingSide: String? = null, padToMultipleOf: Int = 1, device: Device? = null): EncodedBatch = EncodedBatch.from(callNative("io.Tokenizer.encode_batch", this, texts, textPair ?: Absent, addSpecialTokens, padding, truncation, maxLength ?: Absent, paddingSide ?: Absent, padToMultipleOf, device ?: Absent) as Map<*, *>)
    /** Returns the text of `tokens`. Bytes that are not valid UTF-8 become U+FFFD. */
    fun decode(tokens: List<Int>, skipSpecialTokens: Boolean = false): String = callNative("io.Tokenizer.decode", this, tokens, skipSpecialTokens) as String
    /** Returns a chat as the text that the model was trained on. It has its special tokens, so encode it without more. `addGenerationPrompt`: Whether to end with the beginning of an assistant's turn, so that the model goes on with a reply. `variables`: Further variables for the template, such as "tools" or "enable_thinking". `chatTemplate`: A Jinja template to use in place of the tokenizer's own. */
    fun applyChatTemplate(messages: List<Map<String, Any?>>, addGenerationPrompt: Boolean = false, variables: Map<String, Any?>? = null, chatTemplate: String? = null): String = callNative("io.Tokenizer.apply_chat_template", this, messages, addGenerationPrompt, variables ?: Absent, chatTemplate ?: Absent) as String
    /** Returns the tokens of that text, and marks the assistant's. `addGenerationPrompt`: Whether to end with the beginning of an assistant's turn, so that the model goes on with a reply. `variables`: Further variables for the template, such as "tools" or "enable_thinking". `chatTemplate`: A Jinja template to use in place of the tokenizer's own. */
    fun encodeChat(messages: List<Map<String, Any?>>, addGenerationPrompt: Boolean = false, variables: Map<String, Any?>? = null, chatTemplate: String? = null): EncodedChat = EncodedChat.from(callNative("io.Tokenizer.encode_chat", this, messages, addGenerationPrompt, variables ?: Absent, chatTemplate ?: Absent) as Map<*, *>)
    /** Returns the id of a token as the vocabulary spells it, if there is one. */
    fun tokenToId(token: String): Int? = callNative("io.Tokenizer.token_to_id", this, token)?.let { it.asInt() }
    /** Returns the token that pads a batch, if the tokenizer has one. */
    fun padTokenId(): Int? = callNative("io.Tokenizer.pad_token_id", this)?.let { it.asInt() }
    /** Returns the most tokens that the model takes, if the tokenizer's files say. */
    fun modelMaxLength(): Int? = callNative("io.Tokenizer.model_max_length", this)?.let { it.asInt() }
    /** Returns the largest token id plus 1. */
    fun vocabSize(): Int = callNative("io.Tokenizer.vocab_size", this).asInt()
    /** Returns the first of `eosTokenIds`, if there is one. */
    fun eosTokenId(): Int? = callNative("io.Tokenizer.eos_token_id", this)?.let { it.asInt() }
    /** Returns the end-of-sequence token ids from the model's configuration, or else the id of "<|endoftext|>". */
    fun eosTokenIds(): List<Int> = callNative("io.Tokenizer.eos_token_ids", this).asList { it.asInt() }
    /** Returns the contents of a tokenizer.json file for this tokenizer. */
    fun toJson(): String = callNative("io.Tokenizer.to_json", this) as String
}

/** A table with named columns. Column lookup ignores case, spacing and Unicode normalisation form. */
class Table internal constructor(handle: Handle) : Resource(handle) {
    /** Returns the column names. */
    fun columns(): List<String> = callNative("io.Table.columns", this).asList { it as String }
    /** Returns the number of data rows. */
    fun size(): Int = callNative("io.Table.size", this).asInt()
    /** Returns the 1-based row number in the file of data row `index`. */
    fun fileRow(index: Int): Int = callNative("io.Table.file_row", this, index).asInt()
    /** Returns a column's name as the file spells it. Throws if there is no such column. */
    fun columnName(column: String): String = callNative("io.Table.column_name", this, column) as String
    /** Returns a column's cells, with surrounding spaces removed. */
    fun text(column: String): List<String> = callNative("io.Table.text", this, column).asList { it as String }
    /** Returns true if at least 80% of a column's non-empty cells are numbers. */
    fun isNumeric(column: String): Boolean = callNative("io.Table.is_numeric", this, column) as Boolean
    /** Returns a column as numbers, with NaN for missing values. Any other cell throws an error that names its row. */
    fun numbers(column: String): List<Double> = callNative("io.Table.numbers", this, column).asList { it as Double }
    /** Returns the decimal mark that most of its numbers show, "." or ",", or "" if they show none. */
    fun decimal(): String = callNative("io.Table.decimal", this) as String
    /** Returns one message for each kind of row that was skipped, such as a title. */
    fun notes(): List<String> = callNative("io.Table.notes", this).asList { it as String }
}

/** Recordings and their classes. Those that do not fit in memory are read from their files again when needed. */
class LabelledAudio internal constructor(handle: Handle) : Resource(handle) {
    /** Returns the names of the classes, in order. */
    fun classes(): List<String> = callNative("io.LabelledAudio.classes", this).asList { it as String }
    /** Returns the path of each recording outside the test split. */
    fun files(): List<String> = callNative("io.LabelledAudio.files", this).asList { it as String }
    /** Returns a message for each file that could not be read, and was left out. */
    fun notes(): List<String> = callNative("io.LabelledAudio.notes", this).asList { it as String }
}

/** Chats whose answers a model should learn, or pairs of a better and a worse answer. */
class Chats internal constructor(handle: Handle) : Resource(handle) {
    /** Returns the number of chats. */
    fun size(): Int = callNative("io.Chats.size", this).asInt()
    /** Returns true if each has a chosen and a rejected answer. */
    fun hasPairs(): Boolean = callNative("io.Chats.has_pairs", this) as Boolean
}

/** A model from an ONNX file. Its weights are parameters, and its other constants are buffers. Integers of 64 bits are int32, and doubles are float32. */
class OnnxModule internal constructor(handle: Handle) : everygrad.nn.Module(handle) {
    /** Returns the first output of a graph that has one input. It throws if a shape or a branch depends on the data. */
    fun forward(input: Tensor): Tensor = callNative("io.OnnxModule.forward", this, input) as Tensor
    /** The same, for all inputs and outputs. */
    fun forward(inputs: List<Tensor>): List<Tensor> = callNative("io.OnnxModule.forward", this, inputs).asList { it as Tensor }
    /** Runs any graph. It reads from the device what a shape or a branch depends on. The model must outlive the future. */
    fun run(inputs: List<Tensor>): List<Tensor> = callNative("io.OnnxModule.run", this, inputs).asList { it as Tensor }
    fun inputNames(): List<String> = callNative("io.OnnxModule.input_names", this).asList { it as String }
    fun outputNames(): List<String> = callNative("io.OnnxModule.output_names", this).asList { it as String }
}

/** Images [N, C, H, W] and their int32 class indices. If the images have stayed in their files, that N is 0. */
data class LabelledImages(
    val images: Tensor,
    val labels: Tensor,
    val classes: List<String>,
    /** The data set's test split, if it has one. */
    val testImages: Tensor? = null,
    val testLabels: Tensor? = null,
    /** Set by `readImages`. Leave it unset for your own tensors. */
    val source: ImageSource? = null,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("images" to images, "labels" to labels, "classes" to classes, "testImages" to testImages, "testLabels" to testLabels, "source" to source)
    internal companion object {
        fun from(map: Map<*, *>): LabelledImages = LabelledImages(map["images"] as Tensor, map["labels"] as Tensor, map["classes"].asList { it as String }, map["testImages"]?.let { it as Tensor }, map["testLabels"]?.let { it as Tensor }, map["source"]?.let { ImageSource.from(it as Map<*, *>) })
    }
}

/** The contents of a tensor file. */
data class TensorFile(
    val tensors: Map<String, Tensor>,
    val metadata: Map<String, String>,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("tensors" to tensors, "metadata" to metadata)
    internal companion object {
        fun from(map: Map<*, *>): TensorFile = TensorFile(map["tensors"].asMap { it as Tensor }, map["metadata"].asMap { it as String })
    }
}

/** A description of a tensor file, without the tensors' values. */
data class FileInfo(
    /** "safetensors", "npy", "npz", "distml", "idx", "pytorch" or "onnx". */
    val format: String,
    val tensors: List<TensorInfo>,
    val metadata: Map<String, String>,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("format" to format, "tensors" to tensors, "metadata" to metadata)
    internal companion object {
        fun from(map: Map<*, *>): FileInfo = FileInfo(map["format"] as String, map["tensors"].asList { TensorInfo.from(it as Map<*, *>) }, map["metadata"].asMap { it as String })
    }
}

data class Text(
    /** The text as UTF-8, without a byte order mark, and with line endings converted to "\n". */
    val text: String,
    /** The file's encoding: "UTF-8", "UTF-16" or "UTF-32" if it has a byte order mark, and otherwise the one requested. */
    val encoding: String,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("text" to text, "encoding" to encoding)
    internal companion object {
        fun from(map: Map<*, *>): Text = Text(map["text"] as String, map["encoding"] as String)
    }
}

/** Everything needed to recreate a LoRA: its constructor options and its `adapterStateDict`. */
data class Adapter(
    val options: everygrad.nn.LoRAOptions,
    val stateDict: Map<String, Tensor>,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("options" to options, "stateDict" to stateDict)
    internal companion object {
        fun from(map: Map<*, *>): Adapter = Adapter(everygrad.nn.LoRAOptions.from(map["options"] as Map<*, *>), map["stateDict"].asMap { it as Tensor })
    }
}

data class ImageOptions(
    /** The output height and width. Defaults to the image's own size. */
    val size: List<Int> = emptyList(),
    /** 3 for RGB, or 1 for greyscale. Defaults to 3, or to 1 for MNIST files. */
    val channels: Int? = null,
    /** The fraction of the height and width to keep, as a centre crop. */
    val cropFraction: Double = 1.0,
    /** The device to load onto. Defaults to the default device. */
    val device: Device? = null,
    /** How to handle a different aspect ratio: "pad" repeats the edge pixels, "crop" cuts off the edges, and "stretch" distorts the image. Defaults to "pad", or to "crop" if `cropFraction` is below 1. */
    val fit: String? = null,
    /** "bicubic" or "bilinear". */
    val interpolation: String = "bicubic",
    /** The grey level, from 0 to 255, behind transparent pixels. Defaults to white, unless that would hide the subject. */
    val background: Int? = null,
    /** For 16-bit images, the two sample values that map to black and white. Defaults to 0 and 65535, or to the range in use if that is at most a quarter as wide. */
    val levels: List<Int> = emptyList(),
    /** For `readImages`: the most bytes of pixels to hold. A larger folder stays in its files, which a job reads as it needs them. Defaults to 2 GiB, the most that a tensor holds. */
    val maxBytes: Long? = null,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("size" to size, "channels" to channels, "cropFraction" to cropFraction, "device" to device, "fit" to fit, "interpolation" to interpolation, "background" to background, "levels" to levels, "maxBytes" to maxBytes)
    internal companion object {
        fun from(map: Map<*, *>): ImageOptions = ImageOptions(map["size"].asList { it.asInt() }, map["channels"]?.let { it.asInt() }, map["cropFraction"] as Double, map["device"]?.let { it as Device }, map["fit"]?.let { it as String }, map["interpolation"] as String, map["background"]?.let { it.asInt() }, map["levels"].asList { it.asInt() }, map["maxBytes"]?.let { it as Long })
    }
}

/** Three int32 tensors [N, T], under transformers' names. */
data class EncodedBatch(
    val inputIds: Tensor,
    /** 1 for each real token, and 0 for padding. */
    val attentionMask: Tensor,
    /** 1 for the tokens of the second text, if the model tells the two apart. */
    val tokenTypeIds: Tensor,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("inputIds" to inputIds, "attentionMask" to attentionMask, "tokenTypeIds" to tokenTypeIds)
    internal companion object {
        fun from(map: Map<*, *>): EncodedBatch = EncodedBatch(map["inputIds"] as Tensor, map["attentionMask"] as Tensor, map["tokenTypeIds"] as Tensor)
    }
}

data class EncodedChat(
    val inputIds: List<Int>,
    /** 1 for each token that the assistant wrote, with the one that ends its turn, and 0 for the others. */
    val assistantMask: List<Int>,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("inputIds" to inputIds, "assistantMask" to assistantMask)
    internal companion object {
        fun from(map: Map<*, *>): EncodedChat = EncodedChat(map["inputIds"].asList { it.asInt() }, map["assistantMask"].asList { it.asInt() })
    }
}

/** Describes how `readImages` read a data set. A job saves the options in its model, and uses the fingerprint to recognise the data. */
data class ImageSource(
    /** The options that were used, including any size and levels that were chosen automatically. */
    val options: ImageOptions,
    /** A hash of the files and their classes. Unlike the decoded pixels, it is the same on every platform. */
    val fingerprint: String,
    /** For a data set with one folder per class: the number of images in each class. Images are sorted by class. */
    val classSizes: List<Int> = emptyList(),
    /** Whether the images match what cropping, a white background, the full 16-bit range and bicubic resizing produce. */
    val isPlain: Boolean = true,
    /** The folder that was read. A job reads it again to resume a run that used different image options. */
    val folder: Folder? = null,
    /** For a data set with one folder per class: the path of each image, and of each test image. */
    val files: List<String> = emptyList(),
    val testFiles: List<String> = emptyList(),
    /** A message for each file that could not be read, and was left out. */
    val notes: List<String> = emptyList(),
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("options" to options, "fingerprint" to fingerprint, "classSizes" to classSizes, "isPlain" to isPlain, "folder" to folder, "files" to files, "testFiles" to testFiles, "notes" to notes)
    internal companion object {
        fun from(map: Map<*, *>): ImageSource = ImageSource(ImageOptions.from(map["options"] as Map<*, *>), map["fingerprint"] as String, map["classSizes"].asList { it.asInt() }, map["isPlain"] as Boolean, map["folder"]?.let { Folder(it as Handle) }, map["files"].asList { it as String }, map["testFiles"].asList { it as String }, map["notes"].asList { it as String })
    }
}

/** A file's description of one tensor. */
data class TensorInfo(
    val name: String,
    val shape: List<Int>,
    /** The dtype in the file, such as "bfloat16" or "int64". */
    val dtype: String,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("name" to name, "shape" to shape, "dtype" to dtype)
    internal companion object {
        fun from(map: Map<*, *>): TensorInfo = TensorInfo(map["name"] as String, map["shape"].asList { it.asInt() }, map["dtype"] as String)
    }
}
