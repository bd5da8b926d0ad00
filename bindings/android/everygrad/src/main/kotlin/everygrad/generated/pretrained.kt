// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.pretrained

import everygrad.*

/** Loads the model that config.json names, one tensor at a time. `dtype`: The dtype of the weights. Defaults to float32. `bits`: Holds the token embeddings and the Linear weights outside a classifier in 8 or 4 bits, frozen, as `nn::quantize` does. By default they are not quantized. `numLabels`: Gives an encoder a new classifier with this many outputs, or with 0 none. Defaults to the checkpoint's own head. `tokenClassification`: Whether that new classifier labels each token, and not the whole text. */
fun load(folder: everygrad.io.Folder, dtype: DType? = null, bits: Int? = null, numLabels: Int? = null, tokenClassification: Boolean = false): Model = Model(callNative("pretrained.load", folder, dtype ?: Absent, bits ?: Absent, numLabels ?: Absent, tokenClassification) as Handle)
/** Writes the files that transformers and `load` read, one tensor at a time. Adapters are merged into the saved weights, and quantized weights are unpacked. Do not change the model until it is done. `tokenizer`: A tokenizer to save beside the model. `dtype`: The dtype of the saved weights. Defaults to the model's. */
fun save(model: Model, folder: everygrad.io.FolderWriter, tokenizer: everygrad.io.Tokenizer? = null, dtype: DType? = null) { callNative("pretrained.save", model, folder, tokenizer ?: Absent, dtype ?: Absent) }
/** Writes a decoder as a GGUF file, which llama.cpp runs. Adapters are merged, as by `save`. `type`: "F16", "Q8_0" or "Q4_0". */
fun saveGguf(model: Model, tokenizer: everygrad.io.Tokenizer, folder: everygrad.io.FolderWriter, type: String = "Q8_0", fileName: String = "model.gguf") { callNative("pretrained.save_gguf", model, tokenizer, folder, type, fileName) }
/** A ResNet-18 of timm, such as "timm/resnet18.a1_in1k". With `numClasses`, it gets a new last layer of that size. */
fun resnet18(folder: everygrad.io.Folder, numClasses: Int? = null, dtype: DType? = null): everygrad.models.ResNet18 = everygrad.models.ResNet18(callNative("pretrained.resnet18", folder, numClasses ?: Absent, dtype ?: Absent) as Handle)
/** A GPT-2, such as "distilbert/distilgpt2". A `dropout` replaces all three rates that it was trained with. */
fun gpt2(folder: everygrad.io.Folder, dropout: Number? = null, dtype: DType? = null): everygrad.models.GPT = everygrad.models.GPT(callNative("pretrained.gpt2", folder, dropout ?: Absent, dtype ?: Absent) as Handle)
/** A model's tokenizer, from tokenizer.json, or else from vocab.json and merges.txt, or vocab.txt. It has the model's `eosTokenId` and chat template. */
fun tokenizer(folder: everygrad.io.Folder): everygrad.io.Tokenizer = everygrad.io.Tokenizer(callNative("pretrained.tokenizer", folder) as Handle)

/** A model of any family that `load` reads. Its parameters have the checkpoint's keys. */
class Model internal constructor(handle: Handle) : everygrad.nn.Module(handle) {
    /** Returns transformers' first output: the logits, or for a model with no head its last hidden state. */
    fun forward(input: Tensor, inputs: ModelInputs? = null): Tensor = callNative("pretrained.Model.forward", this, input, inputs ?: Absent) as Tensor
    /** Returns the mean loss that transformers gives for `labels`, of which any that is -100 is ignored. For a decoder they are the tokens themselves, unshifted, and the whole logits are never held. */
    fun loss(input: Tensor, labels: Tensor, inputs: ModelInputs? = null): Tensor = callNative("pretrained.Model.loss", this, input, labels, inputs ?: Absent) as Tensor
    /** Returns one vector for each text, pooled as the files of sentence-transformers say, or else the mean of its tokens. */
    fun embed(input: Tensor, inputs: ModelInputs? = null): Tensor = callNative("pretrained.Model.embed", this, input, inputs ?: Absent) as Tensor
    /** Returns the input of a model of pictures or of speech. It takes uint8 pictures [C, H, W] or [N, C, H, W] of any size, or sound [samples] or [N, samples] at 16 kHz. */
    fun preprocess(data: Tensor): Tensor = callNative("pretrained.Model.preprocess", this, data) as Tensor
    /** Returns each row of tokens [N, T], followed by the new ones, until the model's context is full at the latest. Whisper takes its features, and makes its own prompt. `temperature`: Divides the logits; 0 always takes the likeliest token. `topK`: Samples among only this many of the likeliest tokens; 0 means all. `topP`: Samples among only the fewest of the likeliest tokens whose probabilities add up to this. `repetitionPenalty`: Above 1, makes the tokens that are already in the text less likely. `eosTokenIds`: A row ends with any of these tokens, and then repeats it until all rows have ended. `attentionMask`: For prompts of several lengths: 1 for each real token, and 0 for padding on either side. `onTokens`: Is called at each step with the new token of every row. Generation ends if it returns false. `language`: For Whisper: the spoken language, such as "en". Defaults to that of generation_config.json, or else is detected. `task`: For Whisper: "transcribe", or "translate" into English. Defaults to that of the same file, or else the first. */
    fun generate(input: Tensor, maxNewTokens: Int = 100, temperature: Number? = null, topK: Int? = null, topP: Number? = null, repetitionPenalty: Number? = null, eosTokenIds: List<Int>? = null, attentionMask: Tensor? = null, onTokens: ((List<Int>) -> Boolean)? = null, language: String? = null, task: String? = null): Tensor = callNative("pretrained.Model.generate", this, input, maxNewTokens, temperature ?: Absent, topK ?: Absent, topP ?: Absent, repetitionPenalty ?: Absent, eosTokenIds ?: Absent, attentionMask ?: Absent, onTokens?.let { f -> Callback { a -> f(a[0].asList { it.asInt() }) } } ?: Absent, language ?: Absent, task ?: Absent) as Tensor
    /** Returns the text that follows each prompt. One that `applyChatTemplate` made has its special tokens already. `temperature`: Divides the logits; 0 always takes the likeliest token. `topK`: Samples among only this many of the likeliest tokens; 0 means all. `topP`: Samples among only the fewest of the likeliest tokens whose probabilities add up to this. `repetitionPenalty`: Above 1, makes the tokens that are already in the text less likely. `eosTokenIds`: A row ends with any of these tokens, and then repeats it until all rows have ended. `stop`: A text ends before the first of these that it would contain. `onText`: Is called with each new piece of a text, and the index of its prompt. Generation ends if it returns false. */
    fun generateText(tokenizer: everygrad.io.Tokenizer, prompts: List<String>, maxNewTokens: Int = 100, temperature: Number? = null, topK: Int? = null, topP: Number? = null, repetitionPenalty: Number? = null, eosTokenIds: List<Int>? = null, stop: List<String>? = null, onText: ((String, Int) -> Boolean)? = null, addSpecialTokens: Boolean = true): List<String> = callNative("pretrained.Model.generate_text", this, tokenizer, prompts, maxNewTokens, temperature ?: Absent, topK ?: Absent, topP ?: Absent, repetitionPenalty ?: Absent, eosTokenIds ?: Absent, stop ?: Absent, onText?.let { f -> Callback { a -> f(a[0] as String, a[1].asInt()) } } ?: Absent, addSpecialTokens).asList { it as String }
    /** Returns the assistant's next message. `variables` are for the chat template, such as "tools" or "enable_thinking". `temperature`: Divides the logits; 0 always takes the likeliest token. `topK`: Samples among only this many of the likeliest tokens; 0 means all. `topP`: Samples among only the fewest of the likeliest tokens whose probabilities add up to this. `repetitionPenalty`: Above 1, makes the tokens that are already in the text less likely. `eosTokenIds`: A row ends with any of these tokens, and then repeats it until all rows have ended. `stop`: A text ends before the first of these that it would contain. `onText`: Is called with each new piece of a text, and the index of its prompt. Generation ends if it returns false. */
    fun chat(tokenizer: everygrad.io.Tokenizer, messages: List<Map<String, Any?>>, maxNewTokens: Int = 100, temperature: Number? = null, topK: Int? = null, topP: Number? = null, repetitionPenalty: Number? = null, eosTokenIds: List<Int>? = null, stop: List<String>? = null, onText: ((String, Int) -> Boolean)? = null, variables: Map<String, Any?>? = null): String = callNative("pretrained.Model.chat", this, tokenizer, messages, maxNewTokens, temperature ?: Absent, topK ?: Absent, topP ?: Absent, repetitionPenalty ?: Absent, eosTokenIds ?: Absent, stop ?: Absent, onText?.let { f -> Callback { a -> f(a[0] as String, a[1].asInt()) } } ?: Absent, variables ?: Absent) as String
    /** Makes each layer keep only its input while training, and run again in `backward`. */
    fun gradientCheckpointingEnable(enabled: Boolean = true) { callNative("pretrained.Model.gradient_checkpointing_enable", this, enabled) }
    /** Returns the names of a classifier's outputs. */
    fun labels(): List<String> = callNative("pretrained.Model.labels", this).asList { it as String }
    /** Returns the text of its config.json. */
    fun config(): String = callNative("pretrained.Model.config", this) as String
}

/** What a model takes beside its main input, under transformers' names. */
data class ModelInputs(
    /** For tokens [N, T]: 1 for each real one, and 0 for padding. Defaults to all ones. */
    val attentionMask: Tensor? = null,
    /** For BERT and its kin: the segment of each token. Defaults to zeros. */
    val tokenTypeIds: Tensor? = null,
    /** For Whisper: the tokens [N, T] of the text so far. */
    val decoderInputIds: Tensor? = null,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("attentionMask" to attentionMask, "tokenTypeIds" to tokenTypeIds, "decoderInputIds" to decoderInputIds)
    internal companion object {
        fun from(map: Map<*, *>): ModelInputs = ModelInputs(map["attentionMask"]?.let { it as Tensor }, map["tokenTypeIds"]?.let { it as Tensor }, map["decoderInputIds"]?.let { it as Tensor })
    }
}
