// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.pretrained

import everygrad.*

/** Loads the model that config.json names. `dtype`: The dtype of the weights. Defaults to float32. `bits`: Holds the Linear and Embedding weights in 8 or 4 bits, frozen, as `nn::quantize` does. By default they are not. */
fun load(folder: everygrad.io.Folder, dtype: DType? = null, bits: Int? = null): Model = Model(callNative("pretrained.load", folder, dtype ?: Absent, bits ?: Absent) as Handle)
/** A ResNet-18 of timm, such as "timm/resnet18.a1_in1k". With `numClasses`, it gets a new last layer of that size. */
fun resnet18(folder: everygrad.io.Folder, numClasses: Int? = null, dtype: DType? = null): everygrad.models.ResNet18 = everygrad.models.ResNet18(callNative("pretrained.resnet18", folder, numClasses ?: Absent, dtype ?: Absent) as Handle)
/** A GPT-2, such as "distilbert/distilgpt2". A `dropout` replaces all three rates that it was trained with. */
fun gpt2(folder: everygrad.io.Folder, dropout: Number? = null, dtype: DType? = null): everygrad.models.GPT = everygrad.models.GPT(callNative("pretrained.gpt2", folder, dropout ?: Absent, dtype ?: Absent) as Handle)
/** A GPT-2's tokenizer, from tokenizer.json, or else from vocab.json and merges.txt. It has the model's `eosTokenId`. */
fun tokenizer(folder: everygrad.io.Folder): everygrad.io.Tokenizer = everygrad.io.Tokenizer(callNative("pretrained.tokenizer", folder) as Handle)

/** A model of any family that `load` reads. Its parameters have the checkpoint's keys. */
class Model internal constructor(handle: Handle) : everygrad.nn.Module(handle) {
    /** Returns transformers' first output: the logits, or for a model with no head its last hidden state. */
    fun forward(input: Tensor, inputs: ModelInputs? = null): Tensor = callNative("pretrained.Model.forward", this, input, inputs ?: Absent) as Tensor
    /** Makes each layer keep only its input while training, and run again in `backward`. */
    fun gradientCheckpointingEnable(enabled: Boolean = true) { callNative("pretrained.Model.gradient_checkpointing_enable", this, enabled) }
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
