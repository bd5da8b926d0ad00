import type { Numbers } from '../optimizer.js';
import type { Tensor } from '../tensor.js';

/** The content of a custom message or task, or of a task's result. */
export interface Payload {
  tensors: Record<string, Tensor>;
  numbers: Numbers;
  text: Record<string, string>;
}

/** Something that has happened. A field that its type has no use for is 0 or empty. */
export interface Event {
  /** The first three happen on either side, "update" and "note" on a worker, and the rest on a coordinator. */
  type:
    | 'joined'
    | 'left'
    | 'message'
    | 'update'
    | 'note'
    | 'refused'
    | 'round'
    | 'evaluation'
    | 'checkpoint'
    | 'result'
    | 'failed';
  /** The rounds that have ended. */
  round: number;
  /** The batches that those took. In federated averaging, the rounds. */
  step: number;
  /** The worker that it is about, by the number of its connection. */
  worker: number;
  /** Of a "result" or a "failed": what `submit` gave. */
  task: number;
  /** That of the message or the task; or else of the worker. */
  name: string;
  /** Of a "left", a "refused" or a "failed". Of a "note": what the worker has left out of its own data. */
  reason: string;
  /** Of a round: "loss", "samples", "updates" and "seconds". Of an update: all but "updates". */
  metrics: Numbers;
  /** Of a "message" or a "result". Its tensors are the receiver's to dispose. */
  payload: Payload;
}
