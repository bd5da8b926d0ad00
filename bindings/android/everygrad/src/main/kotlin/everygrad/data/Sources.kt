package everygrad.data

import everygrad.Callback
import everygrad.Handle
import everygrad.Tensor
import everygrad.asInt
import everygrad.callNative

/** A data set whose sample of each number below `size` comes from `get`. */
fun dataset(size: Int, get: (Int) -> List<Tensor>): Dataset =
    Dataset(callNative("host.dataset", size, Callback { get(it[0].asInt()) }) as Handle)

/** A data set whose samples in each epoch come from `samples`. To resume exactly, an epoch must always be the same. */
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
