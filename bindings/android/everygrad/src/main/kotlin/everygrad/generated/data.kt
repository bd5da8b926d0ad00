// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.data

import everygrad.*

/** Deals the numbers below `size` at random into parts, for Subsets. `lengths` add up to `size`, or as fractions to 1. */
fun splitIndices(size: Int, lengths: Reals, seed: Long? = null): List<List<Int>> = callNative("data.split_indices", size, lengths, seed ?: Absent).asList { it.asList { it.asInt() } }
/** Stacks each tensor of the samples. */
fun defaultCollate(samples: List<List<Tensor>>): List<Tensor> = callNative("data.default_collate", samples).asList { it as Tensor }
/** As `defaultCollate`, after padding the end of each tensor's first dimension to the longest. `paddingValue`: One for every tensor of a sample, or one for each. `padToMultipleOf`: Fewer distinct lengths need fewer plans. */
fun padCollate(samples: List<List<Tensor>>, paddingValue: Reals? = null, padToMultipleOf: Int = 1): List<Tensor> = callNative("data.pad_collate", samples, paddingValue ?: Absent, padToMultipleOf).asList { it as Tensor }
/** From each of the images [N, C, H, W], with `padding` zeros around it, a region of `size` at a place of its own. */
fun randomCrop(images: Tensor, size: Ints, padding: Int = 0): Tensor = callNative("data.random_crop", images, size, padding) as Tensor
/** Mirrors each of the images [N, C, H, W] with probability `p`. */
fun randomHorizontalFlip(images: Tensor, p: Number = 0.5): Tensor = callNative("data.random_horizontal_flip", images, p) as Tensor
/** (images - mean) / std, with one number for all channels of [N, C, H, W], or one for each. Bytes count as 0 to 1. */
fun normalize(images: Tensor, mean: Reals, std: Reals): Tensor = callNative("data.normalize", images, mean, std) as Tensor

/** Samples by number. A subclass that has them at hand gives them with `coReturn`. */
open class Dataset internal constructor(handle: Handle) : Resource(handle) {
    /** The number of samples. */
    fun size(): Int = callNative("data.Dataset.size", this).asInt()
    /** One sample. */
    fun get(index: Int): List<Tensor> = callNative("data.Dataset.get", this, index).asList { it as Tensor }
    /** Several samples, stacked. A subclass may have a faster way than asking for each. */
    fun getBatch(indices: List<Int>): List<Tensor> = callNative("data.Dataset.get_batch", this, indices).asList { it as Tensor }
}

/** Samples one after another, from a source of any length. */
class IterableDataset internal constructor(handle: Handle) : Resource(handle) {
    /** Goes back to the first sample. For a run to resume exactly, an epoch must always give the same ones. */
    fun restart(epoch: Int) { callNative("data.IterableDataset.restart", this, epoch) }
    /** The next sample, or no tensors at the end. It is not called again until it has answered. */
    fun next(): List<Tensor> = callNative("data.IterableDataset.next", this).asList { it as Tensor }
}

/** Cuts a data set, which must outlive it, into batches. One pass of a `for` loop is an epoch. */
class DataLoader internal constructor(handle: Handle) : Resource(handle) {
    /** `dropLast`: Whether to leave out an epoch's last batch when it is smaller than the rest. `seed`: From 0 to 2^53. It fixes the order of every epoch, on every backend, and the random numbers of `transform`. None draws one from the default generator. `collateFn`: Joins samples into a batch, in place of `defaultCollate`. `transform`: Changes each batch, on its device. `device`: Where batches go. With none they stay where the data set has them. `prefetch`: How many batches to ask for ahead of their use, from a data set that makes the loader wait. */
    constructor(dataset: List<Tensor>, batchSize: Int = 1, shuffle: Boolean = false, dropLast: Boolean = false, seed: Long? = null, collateFn: ((List<List<Tensor>>) -> List<Tensor>)? = null, transform: ((List<Tensor>) -> List<Tensor>)? = null, device: Device? = null, prefetch: Int = 2) : this(callNative("data.DataLoader", dataset, batchSize, shuffle, dropLast, seed ?: Absent, collateFn?.let { f -> Callback { a -> f(a[0].asList { it.asList { it as Tensor } }) } } ?: Absent, transform?.let { f -> Callback { a -> f(a[0].asList { it as Tensor }) } } ?: Absent, device ?: Absent, prefetch) as Handle)
    /** `dropLast`: Whether to leave out an epoch's last batch when it is smaller than the rest. `seed`: From 0 to 2^53. It fixes the order of every epoch, on every backend, and the random numbers of `transform`. None draws one from the default generator. `collateFn`: Joins samples into a batch, in place of `defaultCollate`. `transform`: Changes each batch, on its device. `device`: Where batches go. With none they stay where the data set has them. `prefetch`: How many batches to ask for ahead of their use, from a data set that makes the loader wait. */
    constructor(dataset: Dataset, batchSize: Int = 1, shuffle: Boolean = false, dropLast: Boolean = false, seed: Long? = null, collateFn: ((List<List<Tensor>>) -> List<Tensor>)? = null, transform: ((List<Tensor>) -> List<Tensor>)? = null, device: Device? = null, prefetch: Int = 2) : this(callNative("data.DataLoader", dataset, batchSize, shuffle, dropLast, seed ?: Absent, collateFn?.let { f -> Callback { a -> f(a[0].asList { it.asList { it as Tensor } }) } } ?: Absent, transform?.let { f -> Callback { a -> f(a[0].asList { it as Tensor }) } } ?: Absent, device ?: Absent, prefetch) as Handle)
    /** `dropLast`: Whether to leave out an epoch's last batch when it is smaller than the rest. `seed`: From 0 to 2^53. It fixes the order of every epoch, on every backend, and the random numbers of `transform`. None draws one from the default generator. `collateFn`: Joins samples into a batch, in place of `defaultCollate`. `transform`: Changes each batch, on its device. `device`: Where batches go. With none they stay where the data set has them. `prefetch`: How many batches to ask for ahead of their use, from a data set that makes the loader wait. */
    constructor(dataset: IterableDataset, batchSize: Int = 1, shuffle: Boolean = false, dropLast: Boolean = false, seed: Long? = null, collateFn: ((List<List<Tensor>>) -> List<Tensor>)? = null, transform: ((List<Tensor>) -> List<Tensor>)? = null, device: Device? = null, prefetch: Int = 2) : this(callNative("data.DataLoader", dataset, batchSize, shuffle, dropLast, seed ?: Absent, collateFn?.let { f -> Callback { a -> f(a[0].asList { it.asList { it as Tensor } }) } } ?: Absent, transform?.let { f -> Callback { a -> f(a[0].asList { it as Tensor }) } } ?: Absent, device ?: Absent, prefetch) as Handle)
    /** Whether it has a `size`, which with an IterableDataset it has not. */
    fun hasSize(): Boolean = callNative("data.DataLoader.has_size", this) as Boolean
    /** The number of batches in an epoch. */
    fun size(): Int = callNative("data.DataLoader.size", this).asInt()
    /** Abandons an epoch that was left half way, unless `loadStateDict` has just returned to it. `begin` calls this. */
    fun beginEpoch() { callNative("data.DataLoader.begin_epoch", this) }
    /** The next batch. At the end of an epoch it gives no tensors, once; then the next epoch follows. */
    fun next(): List<Tensor> = callNative("data.DataLoader.next", this).asList { it as Tensor }
    /** The position: "seed", "epoch" and "batch". */
    fun stateDict(): Map<String, Double> = callNative("data.DataLoader.state_dict", this).asMap { it as Double }
    /** Returns to a saved position. An IterableDataset is read up to it. */
    fun loadStateDict(stateDict: Map<String, Number>) { callNative("data.DataLoader.load_state_dict", this, stateDict) }
    /** One epoch. Each batch is closed when the next is taken, unless it is passed to `keep`. */
    operator fun iterator(): Iterator<List<Tensor>> = epochOf(this)
}

/** The entries of tensors along their first dimension. It copies nothing. */
class TensorDataset internal constructor(handle: Handle) : Dataset(handle) {
    constructor(tensors: List<Tensor>) : this(callNative("data.TensorDataset", tensors) as Handle)
}

/** Windows of `blockSize` tokens, `stride` apart or else end to end, each with the tokens that follow them. */
class TokenDataset internal constructor(handle: Handle) : Dataset(handle) {
    constructor(tokens: Tensor, blockSize: Int, stride: Int? = null) : this(callNative("data.TokenDataset", tokens, blockSize, stride ?: Absent) as Handle)
}

/** Some samples of a data set, which must outlive it. */
class Subset internal constructor(handle: Handle) : Dataset(handle) {
    constructor(dataset: Dataset, indices: List<Int>) : this(callNative("data.Subset", dataset, indices) as Handle)
}
