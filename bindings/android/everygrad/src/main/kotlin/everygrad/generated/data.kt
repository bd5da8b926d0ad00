// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.data

import everygrad.*

/** Randomly splits the indices 0 to `size` - 1 into parts, for use with Subset. `lengths` are counts that sum to `size`, or fractions that sum to 1. */
fun splitIndices(size: Int, lengths: Reals, seed: Long? = null): List<List<Int>> = callNative("data.split_indices", size, lengths, seed ?: Absent).asList { it.asList { it.asInt() } }
/** Stacks the corresponding tensors of the samples. */
fun defaultCollate(samples: List<List<Tensor>>): List<Tensor> = callNative("data.default_collate", samples).asList { it as Tensor }
/** Like `defaultCollate`, but first pads the end of each tensor's first dimension to the longest in the batch. `paddingValue`: One value for all tensors of a sample, or one per tensor. `padToMultipleOf`: Rounds the padded length up to a multiple of this. Fewer distinct lengths mean fewer graphs to compile. */
fun padCollate(samples: List<List<Tensor>>, paddingValue: Reals? = null, padToMultipleOf: Int = 1): List<Tensor> = callNative("data.pad_collate", samples, paddingValue ?: Absent, padToMultipleOf).asList { it as Tensor }
/** Pads images [N, C, H, W] with `padding` zeros on each side, then crops each to `size` at its own random position. */
fun randomCrop(images: Tensor, size: Ints, padding: Int = 0): Tensor = callNative("data.random_crop", images, size, padding) as Tensor
/** Flips each image in [N, C, H, W] horizontally with probability `p`. */
fun randomHorizontalFlip(images: Tensor, p: Number = 0.5): Tensor = callNative("data.random_horizontal_flip", images, p) as Tensor
/** Flips each image in [N, C, H, W] vertically with probability `p`. */
fun randomVerticalFlip(images: Tensor, p: Number = 0.5): Tensor = callNative("data.random_vertical_flip", images, p) as Tensor
/** Crops a random box from each image in [N, C, H, W], and resizes it to `size`, bilinearly with antialiasing. `scale` is the range of the box's share of the area, and `ratio` that of its width over its height. */
fun randomResizedCrop(images: Tensor, size: Ints, scale: List<Number>? = null, ratio: List<Number>? = null): Tensor = callNative("data.random_resized_crop", images, size, scale ?: Absent, ratio ?: Absent) as Tensor
/** Changes each image in [N, C, H, W] by random amounts. The first three multiply by a factor within 1 +- that amount. `hue`, at most 0.5, turns the colours by up to that share of the circle. Floats must be from 0 to 1. */
fun colorJitter(images: Tensor, brightness: Number = 0, contrast: Number = 0, saturation: Number = 0, hue: Number = 0): Tensor = callNative("data.color_jitter", images, brightness, contrast, saturation, hue) as Tensor
/** Returns (images - mean) / std for images [N, C, H, W]. `mean` and `std` hold one value, or one per channel. uint8 images are first scaled to [0, 1]. */
fun normalize(images: Tensor, mean: Reals, std: Reals): Tensor = callNative("data.normalize", images, mean, std) as Tensor

/** A data set with random access by index. A subclass that has its samples in memory returns them with `coReturn`. */
open class Dataset internal constructor(handle: Handle) : Resource(handle) {
    /** Returns the number of samples. */
    fun size(): Int = callNative("data.Dataset.size", this).asInt()
    /** Returns one sample. */
    fun get(index: Int): List<Tensor> = callNative("data.Dataset.get", this, index).asList { it as Tensor }
    /** Returns several samples, stacked. Override this if there is a faster way than calling `get` for each. */
    fun getBatch(indices: List<Int>): List<Tensor> = callNative("data.Dataset.get_batch", this, indices).asList { it as Tensor }
}

/** A data set that produces samples in sequence, from a source of unknown length. */
class IterableDataset internal constructor(handle: Handle) : Resource(handle) {
    /** Rewinds to the first sample. To resume a run exactly, each `epoch` must produce the same samples every time. */
    fun restart(epoch: Int) { callNative("data.IterableDataset.restart", this, epoch) }
    /** Returns the next sample, or an empty list at the end. It is never called while an earlier call is pending. */
    fun next(): List<Tensor> = callNative("data.IterableDataset.next", this).asList { it as Tensor }
}

/** Splits a data set into batches. Each `for` loop over the loader is one epoch. The data set must outlive the loader. */
class DataLoader internal constructor(handle: Handle) : Resource(handle) {
    /** `dropLast`: Whether to drop an epoch's last batch if it is incomplete. `seed`: A seed from 0 to 2^53 for every epoch's order and for the random numbers in `transform`. The results are the same on every backend. By default it is drawn from the default generator. `collateFn`: Combines samples into a batch. Defaults to `defaultCollate`. `transform`: Applied to each batch, on the batch's device. `device`: The device to move batches to. By default they stay on the data set's device. `prefetch`: The number of batches to request ahead from an asynchronous data set. `lengths`: The length of each sample. With `shuffle`, a batch then holds samples of similar length, which need little padding. `sampler`: Returns the indices of an epoch's samples, in place of `shuffle`. It may be one of samplers.h. `batchSampler`: Returns the indices of each batch of an epoch, in place of `batchSize`, `shuffle`, `sampler` and `dropLast`. */
    constructor(dataset: List<Tensor>, batchSize: Int = 1, shuffle: Boolean = false, dropLast: Boolean = false, seed: Long? = null, collateFn: ((List<List<Tensor>>) -> List<Tensor>)? = null, transform: ((List<Tensor>) -> List<Tensor>)? = null, device: Device? = null, prefetch: Int = 2, lengths: List<Int>? = null, sampler: (() -> List<Int>)? = null, batchSampler: (() -> List<List<Int>>)? = null) : this(callNative("data.DataLoader", dataset, batchSize, shuffle, dropLast, seed ?: Absent, collateFn?.let { f -> Callback { a -> f(a[0].asList { it.asList { it as Tensor } }) } } ?: Absent, transform?.let { f -> Callback { a -> f(a[0].asList { it as Tensor }) } } ?: Absent, device ?: Absent, prefetch, lengths ?: Absent, sampler?.let { f -> Callback { f() } } ?: Absent, batchSampler?.let { f -> Callback { f() } } ?: Absent) as Handle)
    /** `dropLast`: Whether to drop an epoch's last batch if it is incomplete. `seed`: A seed from 0 to 2^53 for every epoch's order and for the random numbers in `transform`. The results are the same on every backend. By default it is drawn from the default generator. `collateFn`: Combines samples into a batch. Defaults to `defaultCollate`. `transform`: Applied to each batch, on the batch's device. `device`: The device to move batches to. By default they stay on the data set's device. `prefetch`: The number of batches to request ahead from an asynchronous data set. `lengths`: The length of each sample. With `shuffle`, a batch then holds samples of similar length, which need little padding. `sampler`: Returns the indices of an epoch's samples, in place of `shuffle`. It may be one of samplers.h. `batchSampler`: Returns the indices of each batch of an epoch, in place of `batchSize`, `shuffle`, `sampler` and `dropLast`. */
    constructor(dataset: Dataset, batchSize: Int = 1, shuffle: Boolean = false, dropLast: Boolean = false, seed: Long? = null, collateFn: ((List<List<Tensor>>) -> List<Tensor>)? = null, transform: ((List<Tensor>) -> List<Tensor>)? = null, device: Device? = null, prefetch: Int = 2, lengths: List<Int>? = null, sampler: (() -> List<Int>)? = null, batchSampler: (() -> List<List<Int>>)? = null) : this(callNative("data.DataLoader", dataset, batchSize, shuffle, dropLast, seed ?: Absent, collateFn?.let { f -> Callback { a -> f(a[0].asList { it.asList { it as Tensor } }) } } ?: Absent, transform?.let { f -> Callback { a -> f(a[0].asList { it as Tensor }) } } ?: Absent, device ?: Absent, prefetch, lengths ?: Absent, sampler?.let { f -> Callback { f() } } ?: Absent, batchSampler?.let { f -> Callback { f() } } ?: Absent) as Handle)
    /** `dropLast`: Whether to drop an epoch's last batch if it is incomplete. `seed`: A seed from 0 to 2^53 for every epoch's order and for the random numbers in `transform`. The results are the same on every backend. By default it is drawn from the default generator. `collateFn`: Combines samples into a batch. Defaults to `defaultCollate`. `transform`: Applied to each batch, on the batch's device. `device`: The device to move batches to. By default they stay on the data set's device. `prefetch`: The number of batches to request ahead from an asynchronous data set. `lengths`: The length of each sample. With `shuffle`, a batch then holds samples of similar length, which need little padding. `sampler`: Returns the indices of an epoch's samples, in place of `shuffle`. It may be one of samplers.h. `batchSampler`: Returns the indices of each batch of an epoch, in place of `batchSize`, `shuffle`, `sampler` and `dropLast`. */
    constructor(dataset: IterableDataset, batchSize: Int = 1, shuffle: Boolean = false, dropLast: Boolean = false, seed: Long? = null, collateFn: ((List<List<Tensor>>) -> List<Tensor>)? = null, transform: ((List<Tensor>) -> List<Tensor>)? = null, device: Device? = null, prefetch: Int = 2, lengths: List<Int>? = null, sampler: (() -> List<Int>)? = null, batchSampler: (() -> List<List<Int>>)? = null) : this(callNative("data.DataLoader", dataset, batchSize, shuffle, dropLast, seed ?: Absent, collateFn?.let { f -> Callback { a -> f(a[0].asList { it.asList { it as Tensor } }) } } ?: Absent, transform?.let { f -> Callback { a -> f(a[0].asList { it as Tensor }) } } ?: Absent, device ?: Absent, prefetch, lengths ?: Absent, sampler?.let { f -> Callback { f() } } ?: Absent, batchSampler?.let { f -> Callback { f() } } ?: Absent) as Handle)
    /** Returns true if `size` is available. It is not for an IterableDataset. */
    fun hasSize(): Boolean = callNative("data.DataLoader.has_size", this) as Boolean
    /** Returns the number of batches in an epoch. */
    fun size(): Int = callNative("data.DataLoader.size", this).asInt()
    /** Skips the rest of a partly read epoch, unless `loadStateDict` has just restored it. `begin` calls this. */
    fun beginEpoch() { callNative("data.DataLoader.begin_epoch", this) }
    /** Returns the next batch. Returns an empty list once at the end of each epoch, and then starts the next epoch. */
    fun next(): List<Tensor> = callNative("data.DataLoader.next", this).asList { it as Tensor }
    /** Returns the loader's position: "seed", "epoch" and "batch". */
    fun stateDict(): Map<String, Double> = callNative("data.DataLoader.state_dict", this).asMap { it as Double }
    /** Restores a saved position. An IterableDataset is read from the start of the epoch up to that position. */
    fun loadStateDict(stateDict: Map<String, Number>) { callNative("data.DataLoader.load_state_dict", this, stateDict) }
    /** One epoch. Each batch is closed when the next is taken, unless it is passed to `keep`. */
    operator fun iterator(): Iterator<List<Tensor>> = epochOf(this)
}

/** Draws `numSamples` indices below `size`, which defaults to all of them. */
class RandomSampler internal constructor(handle: Handle) : Resource(handle) {
    constructor(size: Int, replacement: Boolean = false, numSamples: Long? = null) : this(callNative("data.RandomSampler", size, replacement, numSamples ?: Absent) as Handle)
    /** Draws one epoch's indices. */
    fun indices(): List<Int> = callNative("data.RandomSampler.indices", this).asList { it.asInt() }
}

/** Shuffles the given indices. */
class SubsetRandomSampler internal constructor(handle: Handle) : Resource(handle) {
    constructor(indices: List<Int>) : this(callNative("data.SubsetRandomSampler", indices) as Handle)
    /** Draws one epoch's indices. */
    fun indices(): List<Int> = callNative("data.SubsetRandomSampler.indices", this).asList { it.asInt() }
}

/** Draws `numSamples` indices, each with a probability in proportion to its weight. */
class WeightedRandomSampler internal constructor(handle: Handle) : Resource(handle) {
    constructor(weights: Reals, numSamples: Long, replacement: Boolean = true) : this(callNative("data.WeightedRandomSampler", weights, numSamples, replacement) as Handle)
    /** Draws one epoch's indices. */
    fun indices(): List<Int> = callNative("data.WeightedRandomSampler.indices", this).asList { it.asInt() }
}

/** Cuts another sampler's indices into batches. */
class BatchSampler internal constructor(handle: Handle) : Resource(handle) {
    constructor(sampler: () -> List<Int>, batchSize: Int, dropLast: Boolean = false) : this(callNative("data.BatchSampler", Callback { sampler() }, batchSize, dropLast) as Handle)
    /** Draws one epoch's batches. */
    fun batches(): List<List<Int>> = callNative("data.BatchSampler.batches", this).asList { it.asList { it.asInt() } }
}

/** A data set that indexes tensors along their first dimension, without copying them. */
class TensorDataset internal constructor(handle: Handle) : Dataset(handle) {
    constructor(tensors: List<Tensor>) : this(callNative("data.TensorDataset", tensors) as Handle)
}

/** A language-model data set. Each sample is a window of `blockSize` tokens, with the same window shifted by one token as its target. Windows start `stride` apart, which defaults to `blockSize`. */
class TokenDataset internal constructor(handle: Handle) : Dataset(handle) {
    constructor(tokens: Tensor, blockSize: Int, stride: Int? = null) : this(callNative("data.TokenDataset", tokens, blockSize, stride ?: Absent) as Handle)
}

/** The samples of `dataset` at `indices`. `dataset` must outlive the subset. */
class Subset internal constructor(handle: Handle) : Dataset(handle) {
    constructor(dataset: Dataset, indices: List<Int>) : this(callNative("data.Subset", dataset, indices) as Handle)
}
