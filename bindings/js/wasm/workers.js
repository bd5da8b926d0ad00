// Ends the glue of the threaded builds. It lets Node bring its own workers, and so run the same glue as a browser.
if (Module.startWorker) PThread.allocateUnusedWorker = () => PThread.unusedWorkers.push(Module.startWorker());
