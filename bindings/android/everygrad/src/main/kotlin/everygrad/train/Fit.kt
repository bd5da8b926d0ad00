package everygrad.train

internal fun fitInterruptibly(trainer: Trainer, onEvent: (Event) -> Unit): Summary {
    do {
        if (Thread.currentThread().isInterrupted) trainer.cancel()
        trainer.advance().forEach(onEvent)
    } while (!trainer.done())
    return trainer.summary()
}
