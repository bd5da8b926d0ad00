// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.nn.utils.rnn

import everygrad.*

/** Packs padded sequences [T, N, ...] that have these `lengths`. With `enforceSorted`, those must not rise. */
fun packPaddedSequence(input: Tensor, lengths: Ints, batchFirst: Boolean = false, enforceSorted: Boolean = true): PackedSequence = PackedSequence.from(callNative("nn.utils.rnn.pack_padded_sequence", input, lengths, batchFirst, enforceSorted) as Map<*, *>)
/** Packs a list of sequences [T, ...]. */
fun packSequence(sequences: List<Tensor>, enforceSorted: Boolean = true): PackedSequence = PackedSequence.from(callNative("nn.utils.rnn.pack_sequence", sequences, enforceSorted) as Map<*, *>)
/** Returns the padded sequences, in their first order, and their lengths. `totalLength` defaults to the longest. */
fun padPackedSequence(sequence: PackedSequence, batchFirst: Boolean = false, paddingValue: Number = 0, totalLength: Int? = null): List<Tensor> = callNative("nn.utils.rnn.pad_packed_sequence", sequence, batchFirst, paddingValue, totalLength ?: Absent).asList { it as Tensor }
/** Pads a list of sequences [T, ...] to the longest, and stacks them. `paddingSide` is "right" or "left". */
fun padSequence(sequences: List<Tensor>, batchFirst: Boolean = false, paddingValue: Number = 0, paddingSide: String = "right"): Tensor = callNative("nn.utils.rnn.pad_sequence", sequences, batchFirst, paddingValue, paddingSide) as Tensor

data class PackedSequence(
    /** The first step of every sequence, then the second of those that have one, and so on. The longest comes first. */
    val data: Tensor,
    /** How many sequences have each step. */
    val batchSizes: List<Int>,
    /** The place that each sequence had in the batch. */
    val sortedIndices: List<Int>,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("data" to data, "batchSizes" to batchSizes, "sortedIndices" to sortedIndices)
    internal companion object {
        fun from(map: Map<*, *>): PackedSequence = PackedSequence(map["data"] as Tensor, map["batchSizes"].asList { it.asInt() }, map["sortedIndices"].asList { it.asInt() })
    }
}
