// Training on many devices. docs/distributed.md describes it.
export { Coordinator, type CoordinatorOptions, type Summary, type Terms, type WorkerInfo } from './coordinator.js';
export type { Event, Payload } from './events.js';
export { type JoinOptions, join } from './join.js';
export { Worker, type WorkerOptions, type WorkerSummary } from './worker.js';
