// Lets the event loop and the garbage collector run during a training loop.
import { memory } from './device.js';
import { runtime } from './runtime.js';

const LONGEST_RUN_MS = 20;
const MIN_PRESSURE_BYTES = 2 ** 24;
const MAX_PRESSURE_BYTES = 2 ** 28;
let lastYield = 0;
let reported = { tensors: 0, bytes: 0 };

// The garbage collector sees only a tensor's small handle, so a loop with no scope could fill the device. When handles
// and their bytes accumulate, allocating a buffer of that size prompts a collection. Its pages are never touched.
function addMemoryPressure(): void {
  const now = memory();
  const growth = now.tensors > reported.tensors ? now.bytes - reported.bytes : -1;
  if (growth >= 0 && growth < MIN_PRESSURE_BYTES) return;
  reported = now;
  try {
    if (growth > 0) new ArrayBuffer(Math.min(growth, MAX_PRESSURE_BYTES));
  } catch {
    // A refusal has the same effect, since the engine collects before it refuses.
  }
}

/** Yields to the event loop if it has not run for a while, so that painting, messages and finalizers do not starve. */
export async function yieldToHost(): Promise<void> {
  if (performance.now() - lastYield < LONGEST_RUN_MS) return;
  addMemoryPressure();
  await runtime().platform.nextTask();
  lastYield = performance.now();
}
