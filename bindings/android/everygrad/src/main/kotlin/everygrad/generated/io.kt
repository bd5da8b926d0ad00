// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.io

import everygrad.*

/** The content of a gzip file. Other bytes come back as they are. */
fun gunzip(bytes: ByteArray): ByteArray = callNative("io.gunzip", bytes) as ByteArray
/** The bytes of a safetensors file. */
fun saveSafetensors(tensors: Map<String, Tensor>, metadata: Map<String, String>? = null): ByteArray = callNative("io.save_safetensors", tensors, metadata ?: Absent) as ByteArray
/** Reads a safetensors file. `device`: None is the default device. */
fun loadSafetensors(bytes: ByteArray, device: Device? = null): TensorFile = TensorFile.from(callNative("io.load_safetensors", bytes, device ?: Absent) as Map<*, *>)
/** The bytes of NumPy's .npy file. */
fun saveNpy(tensor: Tensor): ByteArray = callNative("io.save_npy", tensor) as ByteArray
/** Reads a .npy file, in either order of bytes and of dimensions. `device`: None is the default device. */
fun loadNpy(bytes: ByteArray, device: Device? = null): Tensor = callNative("io.load_npy", bytes, device ?: Absent) as Tensor
/** The bytes of NumPy's .npz file, not compressed. */
fun saveNpz(tensors: Map<String, Tensor>): ByteArray = callNative("io.save_npz", tensors) as ByteArray
/** Reads a .npz file, compressed or not. `device`: None is the default device. */
fun loadNpz(bytes: ByteArray, device: Device? = null): Map<String, Tensor> = callNative("io.load_npz", bytes, device ?: Absent).asMap { it as Tensor }
/** The bytes of a tensor file of DistML.js. */
fun saveDistml(tensors: Map<String, Tensor>): ByteArray = callNative("io.save_distml", tensors) as ByteArray
/** Reads a tensor file of DistML.js. One that comes in parts is their bytes, joined. `device`: None is the default device. */
fun loadDistml(bytes: ByteArray, device: Device? = null): Map<String, Tensor> = callNative("io.load_distml", bytes, device ?: Absent).asMap { it as Tensor }
/** Reads an IDX file, the format of MNIST. `device`: None is the default device. */
fun loadIdx(bytes: ByteArray, device: Device? = null): Tensor = callNative("io.load_idx", bytes, device ?: Absent) as Tensor
/** Reads a file of any of these formats, also inside gzip. A lone tensor is named "default". `device`: None is the default device. */
fun load(bytes: ByteArray, device: Device? = null): TensorFile = TensorFile.from(callNative("io.load", bytes, device ?: Absent) as Map<*, *>)
/** Lists what `load` would read. */
fun inspect(bytes: ByteArray): FileInfo = FileInfo.from(callNative("io.inspect", bytes) as Map<*, *>)
/** Decodes a text file. `encoding`: Of a file with no byte order mark, such as "windows-1252" or "shift_jis". With none, it must be UTF-8. */
fun readText(bytes: ByteArray, encoding: String? = null): Text = Text.from(callNative("io.read_text", bytes, encoding ?: Absent) as Map<*, *>)
/** Reads Hugging Face's tokenizer.json, of byte pairs as GPT-2's is. */
fun loadTokenizer(bytes: ByteArray): Tokenizer = Tokenizer(callNative("io.load_tokenizer", bytes) as Handle)
/** A tokenizer with one token for each character that occurs in `text`, in the order of their code points. */
fun characterTokenizer(text: String): Tokenizer = Tokenizer(callNative("io.character_tokenizer", text) as Handle)
/** Reads a CSV or TSV file. `delimiter`: The character between cells. With none: a comma, a semicolon, a tab or a bar, whichever fits. `decimal`: "." or ",". With none, the numbers must show which. `header`: Whether a row names the columns. If not, they are "column 1" and so on. `encoding`: As `readText` takes it. `quoting`: Whether quote marks enclose cells. With none they do, unless they would join rows into one cell. */
fun readTable(bytes: ByteArray, delimiter: String? = null, decimal: String? = null, header: Boolean = true, encoding: String? = null, quoting: Boolean? = null): Table = Table(callNative("io.read_table", bytes, delimiter ?: Absent, decimal ?: Absent, header, encoding ?: Absent, quoting ?: Absent) as Handle)
/** Decodes a PNG, JPEG or WebP file, turned upright. `size`: The height and the width. Empty keeps the picture's. `channels`: 3 for RGB, or 1 for grey. With none: 3, but for MNIST's files. `cropFraction`: How much of the picture's height and width is kept, about its centre. `device`: None is the default device. `fit`: For a picture of another shape: "pad" repeats its edges, "crop" cuts them off, and "stretch" distorts it. With none: "pad", or with a `cropFraction` "crop". `interpolation`: "bicubic" or "bilinear". `background`: The grey, from 0 to 255, behind what is transparent. With none: white, unless that would hide the subject. `levels`: The two 16-bit samples that become black and white. With none: 0 and 65535, unless the pictures use few of those. */
fun decodeImage(bytes: ByteArray, size: Ints? = null, channels: Int? = null, cropFraction: Number = 1, device: Device? = null, fit: String? = null, interpolation: String = "bicubic", background: Int? = null, levels: Ints? = null): Tensor = callNative("io.decode_image", bytes, size ?: Absent, channels ?: Absent, cropFraction, device ?: Absent, fit ?: Absent, interpolation, background ?: Absent, levels ?: Absent) as Tensor
/** Reads a binary file of CIFAR-10, or with 100 `classes` of CIFAR-100, whose fine labels it takes. */
fun loadCifar(bytes: ByteArray, classes: Int = 10, device: Device? = null): LabelledImages = LabelledImages.from(callNative("io.load_cifar", bytes, classes, device ?: Absent) as Map<*, *>)
/** Reads a folder that has a subfolder of pictures for each class, perhaps below "train" and "test" or "val"; or the files of MNIST, CIFAR-10 or CIFAR-100. With no size, those keep theirs, and pictures get their usual one, of at most 64 by 64 pixels. `size`: The height and the width. Empty keeps the picture's. `channels`: 3 for RGB, or 1 for grey. With none: 3, but for MNIST's files. `cropFraction`: How much of the picture's height and width is kept, about its centre. `device`: None is the default device. `fit`: For a picture of another shape: "pad" repeats its edges, "crop" cuts them off, and "stretch" distorts it. With none: "pad", or with a `cropFraction` "crop". `interpolation`: "bicubic" or "bilinear". `background`: The grey, from 0 to 255, behind what is transparent. With none: white, unless that would hide the subject. `levels`: The two 16-bit samples that become black and white. With none: 0 and 65535, unless the pictures use few of those. */
fun readImages(folder: Folder, size: Ints? = null, channels: Int? = null, cropFraction: Number = 1, device: Device? = null, fit: String? = null, interpolation: String = "bicubic", background: Int? = null, levels: Ints? = null): LabelledImages = LabelledImages.from(callNative("io.read_images", folder, size ?: Absent, channels ?: Absent, cropFraction, device ?: Absent, fit ?: Absent, interpolation, background ?: Absent, levels ?: Absent) as Map<*, *>)
/** The bytes of an ONNX file that computes `forward`, for inputs like `inputs` in all but the size of their batch. It calls `forward` with batches of several sizes, and sees only the ops that those calls run. `inputNames`: With none: "input", or "input_0" and so on. `outputNames`: With none: "output", or "output_0" and so on. `batchDims`: For each input, the dimension that may have any size, or none. An empty list is the first of each. `stateDict`: Names for the tensors that the function uses, such as a module's state dict. */
fun exportOnnx(forward: (List<Tensor>) -> List<Tensor>, inputs: List<Tensor>, inputNames: List<String>? = null, outputNames: List<String>? = null, batchDims: List<Int?>? = null, stateDict: Map<String, Tensor>? = null, metadata: Map<String, String>? = null): ByteArray = callNative("io.export_onnx", Callback { a -> forward(a[0].asList { it as Tensor }) }, inputs, inputNames ?: Absent, outputNames ?: Absent, batchDims ?: Absent, stateDict ?: Absent, metadata ?: Absent) as ByteArray
/** adapter_config.json and adapter_model.safetensors, for the model that the hub calls `baseModel`. */
fun saveAdapter(lora: everygrad.nn.LoRA, baseModel: String = ""): Map<String, ByteArray> = callNative("io.save_adapter", lora, baseModel).asMap { it as ByteArray }
/** Reads those two files. */
fun loadAdapter(folder: Folder): Adapter = Adapter.from(callNative("io.load_adapter", folder) as Map<*, *>)
/** The whole of a file. */
fun readFile(path: java.io.File): ByteArray = callNative("io.read_file", path.path) as ByteArray
/** Replaces a file atomically: if the write fails or is cut short, what was there before stays whole. */
fun writeFile(path: java.io.File, bytes: ByteArray) { callNative("io.write_file", path.path, bytes) }
/** The files below a folder, but for those whose names begin with a dot. */
fun openFolder(path: java.io.File): Folder = Folder(callNative("io.open_folder", path.path) as Handle)
/** Keeps each entry in the file NAME.safetensors of a folder, which is made when it is first needed. */
fun openStorage(path: java.io.File): Storage = Storage(callNative("io.open_storage", path.path) as Handle)
/** As `saveSafetensors`, then `writeFile`. It blocks. */
fun saveFile(tensors: Map<String, Tensor>, path: java.io.File, metadata: Map<String, String>? = null) { callNative("io.save_file", tensors, path.path, metadata ?: Absent) }
/** As `readFile`, then `load`. It blocks. `device`: None is the default device. */
fun loadFile(path: java.io.File, device: Device? = null): TensorFile = TensorFile.from(callNative("io.load_file", path.path, device ?: Absent) as Map<*, *>)

/** Turns text into tokens, and back. */
class Tokenizer internal constructor(handle: Handle) : Resource(handle) {
    /** The tokens of a text, between the special ones that its post-processor adds, if any. */
    fun encode(text: String): List<Int> = callNative("io.Tokenizer.encode", this, text).asList { it.asInt() }
    /** The text of some tokens. Bytes that spell no character become U+FFFD. */
    fun decode(tokens: List<Int>): String = callNative("io.Tokenizer.decode", this, tokens) as String
    /** One more than the largest token. */
    fun vocabSize(): Int = callNative("io.Tokenizer.vocab_size", this).asInt()
    /** The first of `eosTokenIds`, if there is one. */
    fun eosTokenId(): Int? = callNative("io.Tokenizer.eos_token_id", this)?.let { it.asInt() }
    /** The tokens that end a text: those that its model's configuration names, or else "<|endoftext|>". */
    fun eosTokenIds(): List<Int> = callNative("io.Tokenizer.eos_token_ids", this).asList { it.asInt() }
    /** The text of a tokenizer.json file. */
    fun toJson(): String = callNative("io.Tokenizer.to_json", this) as String
}

/** Named columns of cells. A name may be given in any case, spacing and Unicode form. */
class Table internal constructor(handle: Handle) : Resource(handle) {
    /** The columns' names. */
    fun columns(): List<String> = callNative("io.Table.columns", this).asList { it as String }
    /** The number of rows of data. */
    fun size(): Int = callNative("io.Table.size", this).asInt()
    /** The row of the file, from 1, that holds a row of data. */
    fun fileRow(index: Int): Int = callNative("io.Table.file_row", this, index).asInt()
    /** The column's own spelling of its name. Throws if there is no such column. */
    fun columnName(column: String): String = callNative("io.Table.column_name", this, column) as String
    /** The cells of a column, without the spaces around them. */
    fun text(column: String): List<String> = callNative("io.Table.text", this, column).asList { it as String }
    /** Whether a column is meant to hold numbers: whether four in five of its cells that hold anything do. */
    fun isNumeric(column: String): Boolean = callNative("io.Table.is_numeric", this, column) as Boolean
    /** The numbers of a column, with NaN for each that is missing. Throws, naming the row, at a cell that is neither. */
    fun numbers(column: String): List<Double> = callNative("io.Table.numbers", this, column).asList { it as Double }
    /** A line for each kind of row that was passed over, such as a title. */
    fun notes(): List<String> = callNative("io.Table.notes", this).asList { it as String }
}

/** Images [N, C, H, W], each with the int32 number of its class. */
data class LabelledImages(
    val images: Tensor,
    val labels: Tensor,
    val classes: List<String>,
    /** Those that the data set holds out, if it does. */
    val testImages: Tensor? = null,
    val testLabels: Tensor? = null,
    /** None for images of your own making. */
    val source: ImageSource? = null,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("images" to images, "labels" to labels, "classes" to classes, "testImages" to testImages, "testLabels" to testLabels, "source" to source)
    internal companion object {
        fun from(map: Map<*, *>): LabelledImages = LabelledImages(map["images"] as Tensor, map["labels"] as Tensor, map["classes"].asList { it as String }, map["testImages"]?.let { it as Tensor }, map["testLabels"]?.let { it as Tensor }, map["source"]?.let { ImageSource.from(it as Map<*, *>) })
    }
}

/** What a file holds. */
data class TensorFile(
    val tensors: Map<String, Tensor>,
    val metadata: Map<String, String>,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("tensors" to tensors, "metadata" to metadata)
    internal companion object {
        fun from(map: Map<*, *>): TensorFile = TensorFile(map["tensors"].asMap { it as Tensor }, map["metadata"].asMap { it as String })
    }
}

/** A file, but for its tensors' values. */
data class FileInfo(
    /** "safetensors", "npy", "npz", "distml" or "idx". */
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
    /** UTF-8 with no byte order mark, in which every line ends with "\n". */
    val text: String,
    /** "UTF-8", "UTF-16" or "UTF-32" after a byte order mark; otherwise the one that it was read in. */
    val encoding: String,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("text" to text, "encoding" to encoding)
    internal companion object {
        fun from(map: Map<*, *>): Text = Text(map["text"] as String, map["encoding"] as String)
    }
}

/** What makes a LoRA again: the options of its constructor, and its `adapterStateDict`. */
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
    /** The height and the width. Empty keeps the picture's. */
    val size: List<Int> = emptyList(),
    /** 3 for RGB, or 1 for grey. With none: 3, but for MNIST's files. */
    val channels: Int? = null,
    /** How much of the picture's height and width is kept, about its centre. */
    val cropFraction: Double = 1.0,
    /** None is the default device. */
    val device: Device? = null,
    /** For a picture of another shape: "pad" repeats its edges, "crop" cuts them off, and "stretch" distorts it. With none: "pad", or with a `cropFraction` "crop". */
    val fit: String? = null,
    /** "bicubic" or "bilinear". */
    val interpolation: String = "bicubic",
    /** The grey, from 0 to 255, behind what is transparent. With none: white, unless that would hide the subject. */
    val background: Int? = null,
    /** The two 16-bit samples that become black and white. With none: 0 and 65535, unless the pictures use few of those. */
    val levels: List<Int> = emptyList(),
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("size" to size, "channels" to channels, "cropFraction" to cropFraction, "device" to device, "fit" to fit, "interpolation" to interpolation, "background" to background, "levels" to levels)
    internal companion object {
        fun from(map: Map<*, *>): ImageOptions = ImageOptions(map["size"].asList { it.asInt() }, map["channels"]?.let { it.asInt() }, map["cropFraction"] as Double, map["device"]?.let { it as Device }, map["fit"]?.let { it as String }, map["interpolation"] as String, map["background"]?.let { it.asInt() }, map["levels"].asList { it.asInt() })
    }
}

/** What `readImages` found. A job keeps the options in its model, and knows the data again by the fingerprint. */
data class ImageSource(
    /** As the pictures were read, with the size and the levels that were chosen. */
    val options: ImageOptions,
    /** Of the files and their classes. Unlike the pixels, it is the same on every host. */
    val fingerprint: String,
    /** For a folder of each class: how many images each has. They lie in that order. */
    val classSizes: List<Int> = emptyList(),
    /** Whether the images are what cropping, a white background, all levels and bicubic resizing would give. */
    val isPlain: Boolean = true,
    /** The folder that was read. A job reads it again if it resumes a run that read its pictures in another way. */
    val folder: Folder? = null,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("options" to options, "fingerprint" to fingerprint, "classSizes" to classSizes, "isPlain" to isPlain, "folder" to folder)
    internal companion object {
        fun from(map: Map<*, *>): ImageSource = ImageSource(ImageOptions.from(map["options"] as Map<*, *>), map["fingerprint"] as String, map["classSizes"].asList { it.asInt() }, map["isPlain"] as Boolean, map["folder"]?.let { Folder(it as Handle) })
    }
}

/** A tensor as a file describes it. */
data class TensorInfo(
    val name: String,
    val shape: List<Int>,
    /** As it is stored, such as "bfloat16" or "int64". */
    val dtype: String,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("name" to name, "shape" to shape, "dtype" to dtype)
    internal companion object {
        fun from(map: Map<*, *>): TensorInfo = TensorInfo(map["name"] as String, map["shape"].asList { it.asInt() }, map["dtype"] as String)
    }
}
