import type { Numbers } from '../optimizer.js';
import type { Tensor } from '../tensor.js';

/** The content of a custom message or task, or of a task's result. */
export interface Payload {
  tensors: Record<string, Tensor>;
  numbers: Numbers;
  text: Record<string, string>;
}

/** An event of a distributed run. Fields that do not apply to its type are 0 or empty. */
export interface Event {
  /** The first three happen on either side, as does "note"; "terms" and "update" on a worker, and the rest on a coordinator. */
  type:
    | 'joined'
    | 'left'
    | 'message'
    | 'terms'
    | 'update'
    | 'note'
    | 'refused'
    | 'round'
    | 'abandoned'
    | 'evaluation'
    | 'checkpoint'
    | 'result'
    | 'failed';
  /** The rounds that have ended. */
  round: number;
  /** The batches that those rounds used. In federated averaging, the number of rounds. */
  step: number;
  /** The worker that it is about, by the id of its connection. */
  worker: number;
  /** For "result" and "failed": the id that `submit` returned. */
  task: number;
  /** The name of the message or the task, or else of the worker. */
  name: string;
  /** The cause, the note or the terms. For a round with an "epsilon": against whom that holds. */
  reason: string;
  /** For a round: "loss", "samples", "updates" and "seconds". For an update: all but "updates". */
  metrics: Numbers;
  /** For "message" and "result". The receiver must dispose its tensors. */
  payload: Payload;
}
