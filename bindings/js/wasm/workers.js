// Appended to the glue script of the threaded builds. The Platform starts the workers, so Node and browsers share it.
PThread.allocateUnusedWorker = () => PThread.unusedWorkers.push(Module.startWorker());
