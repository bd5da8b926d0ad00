// The C++ coordinator, for a server of one's own.
import { bind } from '../call.js';
import type { Bytes, Storage } from '../files.js';
import type { Job } from '../generated/tasks.js';
import type { Handle } from '../handle.js';
import type { Batch, DataLoader } from '../loader.js';
import type { Module, StateDict } from '../module.js';
import type { LRScheduler, Numbers, Optimizer } from '../optimizer.js';
import { runtime } from '../runtime.js';
import type { Tensor } from '../tensor.js';
import { partsOf, type StepOutput, scoped } from '../trainer.js';
import type { Event, Payload } from './events.js';
import { StateMachine } from './state_machine.js';

/** What a Coordinator takes. docs/api.md describes each. */
export interface CoordinatorOptions<Tensors extends readonly Tensor[] = Tensor[]> {
  mode?: 'sync' | 'local' | 'federated' | 'tasks';
  /** The tensors to train, on the CPU. Without this or a job, the first worker's are used. */
  model?: Module;
  job?: Job;
  optimizer?: Optimizer;
  /** Makes the optimizer from the parameters, once they are known. */
  makeOptimizer?(parameters: Tensor[]): Optimizer;
  scheduler?: LRScheduler;
  maxGradNorm?: number;
  /** The batches that are sent to workers. Without them, every worker must have the same data set. */
  loader?: DataLoader<readonly Tensor[]>;
  batchSize?: number;
  seed?: number;
  epochs?: number;
  maxSteps?: number;
  rounds?: number;
  localSteps?: number;
  localLr?(step: number): number;
  encoding?: 'float32' | 'bfloat16' | 'int8';
  /** The first round, also after a checkpoint, waits for this many workers. */
  minWorkers?: number;
  /** The fewest sites whose updates end a federated round: two, or one if there is a `minWorkers`. */
  quorum?: number;
  deadline?: number;
  maxUpdateNorm?: number;
  validation?: DataLoader<Tensors>;
  step?(batch: Batch<Tensors>): StepOutput;
  metrics?: readonly string[];
  evaluateEvery?: number;
  storage?: Storage;
  checkpointEvery?: number;
  checkpointSeconds?: number;
  token?: string;
  heartbeat?: number;
  maxUploads?: number;
  maxBytes?: number;
  clock?(): number;
  /** Secure aggregation: the coordinator learns only the sum of a federated round's updates. */
  secure?: boolean;
  threshold?: number;
  /** The budget of differential privacy for each site. It holds against the coordinator only with `secure`. */
  epsilon?: number;
  delta?: number;
  noiseMultiplier?: number;
  aggregate?: 'bounded-mean' | 'mean' | 'median' | 'trimmed-mean';
  maxSamples?: number;
  proximalMu?: number;
  validationSplit?: number;
}

/** A worker, as its coordinator sees it. The worker itself reports its name and its device. */
export interface WorkerInfo {
  worker: number;
  name: string;
  device: string;
  isBusy: boolean;
  updates: number;
  samples: number;
  samplesPerSecond: number;
  busySeconds: number;
  silentSeconds: number;
}

/** The state of a run. */
export interface Summary {
  status: 'waiting' | 'running' | 'cancelled' | 'finished';
  mode: NonNullable<CoordinatorOptions['mode']>;
  round: number;
  step: number;
  totalSteps: number | null;
  /** The metrics of the latest evaluation. */
  metrics: Numbers;
  bytesSent: number;
  bytesReceived: number;
  workers: WorkerInfo[];
  samples: number;
  neededWorkers: number;
  /** With differential privacy: the epsilon that has been spent. `guarantee` says against whom it holds. */
  epsilon: number | null;
  guarantee: string;
}

/** What a volunteer should know before joining a federated run. */
export interface Terms {
  input: '' | 'table' | 'images' | 'audio' | 'text' | 'chat';
  /** Sentences on which data to bring, on what leaves the device, and on how that is protected. */
  data: string;
  sent: string;
  privacy: string;
  secure: boolean;
  epsilon: number | null;
  delta: number;
}

const create = bind<Handle>('distributed.Coordinator');

/** Assigns work, and combines the updates. It does no I/O: its host passes messages both ways. */
export class Coordinator extends StateMachine {
  /** Creates one. This is asynchronous, since its code may have to be downloaded. */
  static async create<Tensors extends readonly Tensor[]>(
    options: CoordinatorOptions<Tensors> = {},
  ): Promise<Coordinator> {
    await runtime().load('io');
    const { model, step } = options;
    return new Coordinator(
      create({
        ...options,
        model: model && partsOf('Coordinator', model),
        step: step && scoped('Coordinator', step),
      }),
    );
  }

  /** Registers a new connection, and returns its id. */
  connect(): number {
    return this.call('Coordinator.connect');
  }

  /** Takes one message. An invalid message closes only its own connection. */
  receive(connection: number, message: ArrayBuffer | ArrayBufferView): void {
    this.call('Coordinator.receive', connection, message);
  }

  /** Forgets a connection that has closed. */
  disconnect(connection: number): void {
    this.call('Coordinator.disconnect', connection);
  }

  /** The connections that have gained a message, or are to be closed, since the last call. */
  takePending(): number[] {
    return this.call('Coordinator.take_pending');
  }

  /** The next message to send. Ask only when the socket has room. */
  nextMessage(connection: number): Bytes | null {
    return this.call('Coordinator.next_message', connection);
  }

  /** Whether to keep a connection that has no message left. */
  isOpen(connection: number): boolean {
    return this.call('Coordinator.is_open', connection);
  }

  /** Does the work that is due, and returns the new events. Call it after messages arrive, and after `sleepSeconds`. */
  advance(): Event[] {
    return this.call('Coordinator.advance');
  }

  /** How long the next `advance` may wait if no message arrives. */
  get sleepSeconds(): number {
    return this.call('Coordinator.sleep_seconds');
  }

  /** Whether the run has finished, or has been cancelled. Its last messages may still be waiting. */
  get done(): boolean {
    return this.call('Coordinator.done');
  }

  /** Saves "last" and stops. Workers wait for a coordinator to resume the run. */
  cancel(): void {
    this.call('Coordinator.cancel');
  }

  /** Ends the run early, and dismisses the workers. */
  finish(): void {
    this.call('Coordinator.finish');
  }

  /** Sends up to 64 KiB to one worker, or to all if none is named. */
  send(name: string, payload: Partial<Payload> = {}, worker?: number): void {
    this.call('Coordinator.send', name, payload, worker);
  }

  /** Has a worker run a task, and returns the id that its event will have. */
  submit(
    name: string,
    payload: Partial<Payload> = {},
    options: { worker?: number; sendWeights?: boolean } = {},
  ): number {
    return this.call('Coordinator.submit', name, payload, options);
  }

  /** Cancels a task that has not ended. It will have no event. */
  withdraw(task: number): void {
    this.call('Coordinator.withdraw', task);
  }

  summary(): Summary {
    return this.call('Coordinator.summary');
  }

  /** The run's curves. Each entry has a "step", and a "loss" or the metrics of an evaluation. */
  history(): Numbers[] {
    return this.call('Coordinator.history');
  }

  /** The terms of a federated run, or null in another mode. */
  terms(): Terms | null {
    return this.call('Coordinator.terms');
  }

  /** The trained parameters and the buffers. Empty until they are known. */
  stateDict(): StateDict {
    return this.call('Coordinator.state_dict');
  }

  /** Whether the argument equals the token. The comparison takes constant time. */
  accepts(token: string): boolean {
    return this.call('Coordinator.accepts', token);
  }
}
