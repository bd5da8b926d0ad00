// The model and data that the app trains. Nothing here depends on Android.
package everygrad.sample

import everygrad.F
import everygrad.Tensor
import everygrad.data.DataLoader
import everygrad.io.Storage
import everygrad.manualSeed
import everygrad.nn.Linear
import everygrad.nn.Module
import everygrad.nn.provideDelegate
import everygrad.optim.Adam
import everygrad.rand
import everygrad.randint
import everygrad.scope
import everygrad.stack
import everygrad.train.Event
import everygrad.train.StepOutput
import everygrad.train.Summary
import everygrad.train.Trainer

private const val CLASSES = 3
private const val POINTS = 2048

class Net : Module() {
    val fc1 by Linear(2, 64)
    val fc2 by Linear(64, 64)
    val fc3 by Linear(64, CLASSES)

    fun forward(x: Tensor): Tensor = fc3.forward(fc2.forward(fc1.forward(x).relu()).relu())
}

/** Returns points on three interleaved spirals, and each point's label. */
private fun spirals(): List<Tensor> {
    val labels = randint(CLASSES, listOf(POINTS))
    val radius = rand(POINTS) * 1.7 + 0.3
    val angle = radius * 2 + labels * (2 * Math.PI / CLASSES)
    return listOf(stack(listOf(radius * angle.cos(), radius * angle.sin()), dim = 1), labels)
}

/** Trains a classifier of the spirals. Resumes from the last checkpoint in `storage`, if there is one. */
fun trainSpirals(storage: Storage, epochs: Int, onEvent: (Event) -> Unit): Summary {
    manualSeed(0)
    val model = Net()
    val (adam, loader) = scope { Adam(model.parameters()) to DataLoader(spirals(), batchSize = 64, shuffle = true) }
    val step = { (x, target): List<Tensor> ->
        val output = model.forward(x)
        StepOutput(F.crossEntropy(output, target), output, target)
    }
    val trainer = Trainer(model, adam, loader, step, epochs = epochs, metrics = listOf("accuracy"), storage = storage)
    try {
        return trainer.fit(onEvent)
    } finally {
        listOf(trainer, loader, adam, model).forEach(AutoCloseable::close)
    }
}
