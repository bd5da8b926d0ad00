import { bind } from '../call.js';
import { Resource } from '../handle.js';

const bound = new Map<string, (...values: unknown[]) => unknown>();

/** The handle of a C++ class of `distributed`. Its lazy part was loaded before the object was created. */
export abstract class StateMachine extends Resource {
  /** @internal */
  protected call<Result>(method: string, ...values: unknown[]): Result {
    if (!bound.has(method)) bound.set(method, bind(`distributed.${method}`));
    return bound.get(method)?.(this, ...values) as Result;
  }
}
