// Ends the glue of the threaded builds. The platform starts the workers, so Node runs the same glue as a browser.
PThread.allocateUnusedWorker = () => PThread.unusedWorkers.push(Module.startWorker());
