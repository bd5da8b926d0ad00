package everygrad.data

import everygrad.Callback
import everygrad.Handle
import everygrad.Tensor
import everygrad.asInt
import everygrad.callNative

/** Creates a data set of `size` samples, where `get` returns the sample at an index. */
fun dataset(size: Int, get: (Int) -> List<Tensor>): Dataset =
    Dataset(callNative("host.dataset", size, Callback { get(it[0].asInt()) }) as Handle)

/** Creates a data set that iterates over `samples(epoch)`. To resume exactly, each epoch must be reproducible. */
fun iterableDataset(samples: (epoch: Int) -> Iterator<List<Tensor>>): IterableDataset {
    var rest = emptyList<List<Tensor>>().iterator()
    val restart = Callback { rest = samples(it[0].asInt()) }
    val next = Callback { if (rest.hasNext()) rest.next() else emptyList<Tensor>() }
    return IterableDataset(callNative("host.stream", restart, next) as Handle)
}

internal fun epochOf(loader: DataLoader): Iterator<List<Tensor>> = iterator {
    loader.beginEpoch()
    while (true) {
        val batch = loader.next().ifEmpty { return@iterator }
        yield(batch)
        batch.filterNot { it.isKept }.forEach(Tensor::close)
    }
}
