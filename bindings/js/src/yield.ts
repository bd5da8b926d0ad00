// What a training loop owes its host: a turn for other tasks, and a reason to collect garbage.
import { memory } from './device.js';
import { runtime } from './runtime.js';

const LONGEST_RUN_MS = 20;
const LEAST_NOTED_BYTES = 2 ** 24;
const MOST_NOTED_BYTES = 2 ** 28;
let lastYield = 0;
let noted = { tensors: 0, bytes: 0 };

// The collector sees a tensor as a few words, and would let a loop with no scope fill the device. When handles and
// their bytes pile up, a throwaway buffer of that size shows it what is at stake. Its pages are never touched.
function noteGrowth(): void {
  const now = memory();
  const growth = now.tensors > noted.tensors ? now.bytes - noted.bytes : -1;
  if (growth >= 0 && growth < LEAST_NOTED_BYTES) return;
  noted = now;
  try {
    if (growth > 0) new ArrayBuffer(Math.min(growth, MOST_NOTED_BYTES));
  } catch {
    // An engine collects before it refuses one.
  }
}

/** Gives way to other tasks when none has run for a while, or painting, messages and finalizers would starve. */
export async function yieldToHost(): Promise<void> {
  if (performance.now() - lastYield < LONGEST_RUN_MS) return;
  noteGrowth();
  await runtime().platform.nextTask();
  lastYield = performance.now();
}
