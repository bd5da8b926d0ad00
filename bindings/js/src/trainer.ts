// Wraps the C++ trainer. The loop that steps it yields to the event loop, and checks for an abort.
import { bind } from './call.js';
import { fail, refuseUnknown } from './error.js';
import type { Storage } from './files.js';
import { type Handle, Resource } from './handle.js';
import type { Batch, DataLoader } from './loader.js';
import { Module } from './module.js';
import { adoptAs, callLater } from './objects.js';
import type { LRScheduler, Numbers, Optimizer } from './optimizer.js';
import { runtime } from './runtime.js';
import { refuseAsync, scope } from './scope.js';
import { Tensor } from './tensor.js';
import { yieldToHost } from './yield.js';

/** The result of a step. `output` and `target` are needed only for metrics. Each of `metrics` is one number. */
export type StepOutput = Tensor | { loss: Tensor; output?: Tensor; target?: Tensor; metrics?: Record<string, Tensor> };

/** What a Trainer takes. docs/training.md describes each. */
export interface TrainerOptions {
  /** The default is one, unless `maxSteps` is set. */
  epochs?: number;
  maxSteps?: number;
  /** Batches for each step. */
  accumulate?: number;
  maxGradNorm?: number;
  scheduler?: LRScheduler;
  schedulerInterval?: 'step' | 'epoch';
  /** Runs after each step of the optimizer, as if in a `scope` and in `noGrad`. */
  afterStep?(): void;
  /** Of "perplexity", "mae", "accuracy", "top5_accuracy" and the like, "precision", "recall", "f1", "confusion_matrix". */
  metrics?: readonly string[];
  /** The batches whose metrics get the prefix "val_". */
  validation?: DataLoader<readonly Tensor[]>;
  /** The steps between evaluations. By default, each epoch ends with one. */
  evaluateEvery?: number;
  evaluateFirst?: boolean;
  /** The metric that says which evaluation is best: "val_loss", or with no validation "loss". */
  monitor?: string;
  /** Stops after this many evaluations in a row that are not the best. */
  patience?: number;
  minDelta?: number;
  restoreBest?: boolean;
  /** Keeps the checkpoints "last" and "best". The run resumes from "last", unless `resume` is false. */
  storage?: Storage;
  resume?: boolean;
  checkpointEvery?: number;
  checkpointSeconds?: number;
  /** Whether checkpoints hold the parameters that do not train. The default is true. */
  saveFrozen?: boolean;
  /** Settings that identify this run. A checkpoint with other settings is refused. */
  settings?: Record<string, string>;
  /** With a 16-bit dtype, the step runs under autocast. 'float16' also scales the loss. The default is 'float32'. */
  precision?: 'float32' | 'float16' | 'bfloat16';
}

/** An event of a training run. */
export interface Event {
  type: 'step' | 'evaluation' | 'checkpoint' | 'stage';
  step: number;
  /** The epoch of the latest step, counted from 1. */
  epoch: number;
  /**
   * For a step: "loss", "lr" and "samples", and in float16 also "loss_scale" and "skipped". For an evaluation: the
   * training metrics since the last one, and the validation's. For a stage of a job: its "progress", from 0 to 1.
   */
  metrics: Numbers;
  confusionMatrix: number[][];
  /** For a checkpoint: the name that it was stored under. For a stage: what it does, in words. */
  name: 'last' | 'best' | '' | (string & {});
}

/** The state of a run. */
export interface Summary {
  status: 'running' | 'cancelled' | 'finished' | 'stopped_early';
  step: number;
  totalSteps: number | null;
  bestStep: number | null;
  /** The metrics of each evaluation, with its "step" and "epoch". */
  history: Numbers[];
  /** The metrics of the latest evaluation, or of the best once its weights are restored. */
  metrics: Numbers;
}

const native = {
  create: bind<Handle>('train.Trainer'),
  advance: bind<Promise<Event[]>>('train.Trainer.advance'),
  done: bind<boolean>('train.Trainer.done'),
  cancel: bind('train.Trainer.cancel'),
  summary: bind<Summary>('train.Trainer.summary'),
  save: bind<Promise<Uint8Array<ArrayBuffer>>>('train.Trainer.save_checkpoint'),
  prepareToLoad: bind<Promise<void>>('host.prepare_to_load'),
  load: bind('train.Trainer.load_checkpoint'),
};

/** @internal A module, as C++ takes a `train::Model`. */
export function partsOf(caller: string, model: Module): object {
  if (!(model instanceof Module)) fail(`${caller}: the model must be a module`);
  return {
    parameters: new Map(model.namedParameters()),
    buffers: new Map(model.namedBuffers().filter(([, buffer]) => buffer.persistent)),
    setMode: (training: boolean) => void (model.training === training || model.train(training)),
  };
}

/** @internal A step, as C++ takes it. */
export function scoped<Given>(caller: string, step: (batch: Given) => StepOutput): (batch: Given) => object {
  refuseAsync(caller, step);
  return (batch) => {
    const result = scope(() => step(batch));
    if (result instanceof Tensor) return { loss: result };
    const { loss, output, target, metrics, ...unknown } = result ?? {};
    refuseUnknown(`${caller}: a step gives { loss, output, target, metrics }`, unknown);
    return result;
  };
}

/** The trainers that save checkpoints, and so need the lazy part "io". */
const saving = new WeakSet<object>();

/** Trains a model, which it leaves in evaluation mode. It frees every tensor that `step` makes. */
export class Trainer<Tensors extends readonly Tensor[] = Tensor[]> extends Resource {
  constructor(
    model: Module,
    optimizer: Optimizer,
    loader: DataLoader<Tensors>,
    step: (batch: Batch<Tensors>) => StepOutput,
    options: TrainerOptions = {},
  ) {
    const { storage, afterStep } = options;
    super(
      native.create(partsOf('Trainer', model), optimizer, loader, scoped('Trainer', step), {
        ...options,
        afterStep: afterStep && (() => scope(() => void afterStep())),
      }),
    );
    if (storage || options.restoreBest) saving.add(this);
  }

  /** Does the next piece of work: a step, a batch of the validation, or a save. Returns the new events. */
  async advance(): Promise<Event[]> {
    if (saving.has(this)) await runtime().load('io');
    const events = await native.advance(this);
    await yieldToHost();
    return events;
  }

  /** Whether the run has ended, or has been cancelled. */
  get done(): boolean {
    return native.done(this);
  }

  /** Advances until `done`. An abort saves "last", and resolves with the status "cancelled"; another `fit` continues. */
  async fit(options: { signal?: AbortSignal; onEvent?(event: Event): unknown } = {}): Promise<Summary> {
    const { signal, onEvent, ...unknown } = options;
    refuseUnknown('fit', unknown);
    do {
      if (signal?.aborted) this.cancel();
      for (const event of await this.advance()) await onEvent?.(event);
    } while (!this.done);
    return this.summary();
  }

  /** Makes the next `advance` save "last", and stop. */
  cancel(): void {
    native.cancel(this);
  }

  summary(): Summary {
    return native.summary(this);
  }

  /** A checkpoint: the model, the optimizer, the schedule, the random state and the loader's position. */
  saveCheckpoint(): Promise<Uint8Array<ArrayBuffer>> {
    return callLater(native.save, [this]);
  }

  /** Restores a checkpoint of a matching run, from any host, or rejects before it has changed anything. */
  loadCheckpoint(bytes: ArrayBuffer | ArrayBufferView | Blob): Promise<void> {
    const load = (given: unknown) => native.prepareToLoad(this, given).then(() => native.load(this, given));
    return callLater(load, [bytes]);
  }
}
adoptAs('Trainer', Trainer);
