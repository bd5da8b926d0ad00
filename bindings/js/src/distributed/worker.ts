// The C++ worker. join.ts connects it to a WebSocket.
import { bind } from '../call.js';
import { type Dataset, sourceOf, TensorDataset } from '../datasets.js';
import type { Bytes, Folder, Storage } from '../files.js';
import type { Chats, Table } from '../generated/io.js';
import type { Pipeline } from '../generated/tasks.js';
import type { Handle } from '../handle.js';
import type { Batch } from '../loader.js';
import type { Module } from '../module.js';
import type { Optimizer } from '../optimizer.js';
import { runtime } from '../runtime.js';
import { Tensor } from '../tensor.js';
import { partsOf, type StepOutput, scoped } from '../trainer.js';
import type { Event, Payload } from './events.js';
import { StateMachine } from './state_machine.js';

/** What a Worker takes. */
export interface WorkerOptions<Tensors extends readonly Tensor[] = Tensor[]> {
  /** The name that the coordinator shows for it. */
  name?: string;
  token?: string;
  /** Only its trainable parameters and its buffers are sent. By default, the model of the coordinator's job is built. */
  model?: Module;
  /** The loss of a batch, as for a Trainer. */
  step?(batch: Batch<Tensors>): StepOutput;
  /** The optimizer for local steps. The default is Adam. */
  optimizer?: Optimizer;
  /** Its own samples, which are never sent. */
  dataset?: Dataset<Tensors> | Tensors;
  /** One of these five takes the place of `dataset` in a job's federated averaging. */
  table?: Table;
  images?: Folder;
  text?: string;
  audio?: Folder;
  chats?: Chats;
  /** Runs a custom task. If it throws, the task fails, and the worker continues. The task's tensors are freed afterwards. */
  onTask?(name: string, payload: Payload): Partial<Payload> | undefined | Promise<Partial<Payload> | undefined>;
  /** For how many seconds it tries to reach a coordinator. The default is 600. */
  giveUpAfter?: number;
  /** Identifies the worker to the coordinator, so it must be unique. */
  seed?: number;
  clock?(): number;
  /** Refuses a run that has no secure aggregation. */
  secure?: boolean;
  /** Refuses a run unless it has differential privacy, with at most this epsilon and at most `delta`. */
  epsilon?: number;
  delta?: number;
  /** A copy of the model that the coordinator's job starts from. If its hash is right, it is not downloaded. */
  base?: Pipeline;
  /** Keeps a downloaded base for later runs. */
  cache?: Storage;
}

/** What a worker has done. */
export interface WorkerSummary {
  status: 'connecting' | 'working' | 'finished' | 'cancelled' | 'failed';
  updates: number;
  samples: number;
  bytesSent: number;
  bytesReceived: number;
}

const create = bind<Handle>('distributed.Worker');

/** Computes what a coordinator asks for. It does no I/O. When the run finishes, its model has the final weights. */
export class Worker extends StateMachine {
  /** Creates one. This is asynchronous, since its code may have to be downloaded. */
  static async create<const Tensors extends readonly Tensor[]>(options: WorkerOptions<Tensors> = {}): Promise<Worker> {
    await runtime().load('io');
    const { model, step, dataset } = options;
    const make = (source?: unknown) =>
      new Worker(
        create({
          ...options,
          model: model && partsOf('Worker', model),
          step: step && scoped('Worker', step),
          dataset: source,
        }),
      );
    if (!Array.isArray(dataset) || !(dataset[0] instanceof Tensor)) return dataset ? sourceOf(dataset, make) : make();
    const tensors = new TensorDataset(...dataset);
    try {
      return make(tensors);
    } finally {
      tensors.dispose();
    }
  }

  /** Reports that a connection has opened. */
  connect(): void {
    this.call('Worker.connect');
  }

  /** Takes one message. It may be called while `advance` is waiting. */
  receive(message: ArrayBuffer | ArrayBufferView): void {
    this.call('Worker.receive', message);
  }

  /** Reports that the connection has closed, or never opened, and returns the seconds to wait before the next try. */
  disconnect(reason?: string): number {
    return this.call('Worker.disconnect', reason);
  }

  /** The next message to send. There are never more than the coordinator has room for. */
  nextMessage(): Bytes | null {
    return this.call('Worker.next_message');
  }

  /** Whether to keep the connection: false once the coordinator has closed it or stopped responding. */
  get isOpen(): boolean {
    return this.call('Worker.is_open');
  }

  /** Does the next piece of work, at most one step, and returns the new events. */
  advance(): Promise<Event[]> {
    return this.call('Worker.advance');
  }

  /** Whether `advance` has something to do. */
  get hasWork(): boolean {
    return this.call('Worker.has_work');
  }

  /** Whether it has finished, been cancelled or failed. */
  get done(): boolean {
    return this.call('Worker.done');
  }

  /** Leaves the run. */
  cancel(): void {
    this.call('Worker.cancel');
  }

  /** Sends up to 64 KiB to the coordinator. Returns false, and sends nothing, while it is not connected. */
  send(name: string, payload: Partial<Payload> = {}): boolean {
    return this.call('Worker.send', name, payload);
  }

  summary(): WorkerSummary {
    return this.call('Worker.summary');
  }
}
