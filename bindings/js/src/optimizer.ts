// The bases of the generated optimizers and schedules.
import { bind, camelCase } from './call.js';
import { Resource } from './handle.js';
import type { StateDict } from './module.js';
import type { Tensor } from './tensor.js';

/** Host numbers by name: hyperparameters and counters. A bool is 0 or 1. */
export type Numbers = Record<string, number>;

/** Parameters that share hyperparameters, with the options that override the optimizer's. */
export interface ParamGroup {
  params: readonly Tensor[];
  [option: string]: readonly Tensor[] | readonly number[] | number | boolean | string | undefined;
}

/** A live view of a group: assigning to `lr`, or to another hyperparameter, changes it. `betas` is `beta1`, `beta2`. */
export type ParamGroupView = { readonly params: Tensor[]; lr: number } & Numbers;

/** All that an optimizer needs to resume. */
export interface OptimizerState {
  /** Such as "state.0.exp_avg". */
  tensors: StateDict;
  /** Such as "state.0.step" and "param_groups.0.lr". */
  numbers: Numbers;
}

const optimizer = {
  step: bind('optim.Optimizer.step'),
  zeroGrad: bind('optim.Optimizer.zero_grad'),
  addParamGroup: bind('optim.Optimizer.add_param_group'),
  option: bind<number>('optim.Optimizer.option'),
  setOption: bind('optim.Optimizer.set_option'),
  stateDict: bind<OptimizerState>('optim.Optimizer.state_dict'),
  loadStateDict: bind('optim.Optimizer.load_state_dict'),
  groupOptions: bind<Numbers[]>('host.group_options'),
  groupParams: bind<Tensor[]>('host.group_params'),
};

/** The base of all optimizers. */
export abstract class Optimizer extends Resource {
  /** Updates every parameter that has a gradient, and starts the work recorded for this step. */
  step(): void {
    optimizer.step(this);
  }

  /** Clears every parameter's gradient, or fills it with zeros. */
  zeroGrad(setToNone: boolean | { setToNone?: boolean } = true): void {
    optimizer.zeroGrad(this, setToNone);
  }

  /** Adds parameters, which no other group may hold. */
  addParamGroup(paramGroup: ParamGroup): void {
    optimizer.addParamGroup(this, paramGroup);
  }

  get paramGroups(): ParamGroupView[] {
    return optimizer.groupOptions(this).map((options, group) => {
      const view = Object.defineProperty({}, 'params', { get: () => optimizer.groupParams(this, group) });
      for (const name of Object.keys(options)) {
        Object.defineProperty(view, camelCase(name), {
          enumerable: true,
          get: () => optimizer.option(this, group, name),
          set: (value) => optimizer.setOption(this, group, name, typeof value === 'boolean' ? Number(value) : value),
        });
      }
      return Object.seal(view) as ParamGroupView;
    });
  }

  /** The state. Its tensors are new handles that share storage with the optimizer's. */
  stateDict(): OptimizerState {
    return optimizer.stateDict(this);
  }

  /** Copies the state of a matching optimizer, or throws before it has changed anything. */
  loadStateDict(stateDict: OptimizerState): void {
    optimizer.loadStateDict(this, stateDict);
  }
}

const schedule = {
  step: bind('optim.lr_scheduler.LRScheduler.step'),
  getLastLr: bind<number[]>('optim.lr_scheduler.LRScheduler.get_last_lr'),
  lastEpoch: bind<number>('optim.lr_scheduler.LRScheduler.last_epoch'),
  stateDict: bind<Numbers>('optim.lr_scheduler.LRScheduler.state_dict'),
  loadStateDict: bind('optim.lr_scheduler.LRScheduler.load_state_dict'),
};

/** The base of all schedules. A schedule sets its first rates when it is made, and holds a reference to its optimizer. */
export abstract class LRScheduler extends Resource {
  /** Sets the next rates. Call it after the optimizer's `step`. Only ReduceLROnPlateau needs `metrics`. */
  step(metrics?: number): void {
    schedule.step(this, metrics);
  }

  /** Each group's current rate. */
  getLastLr(): number[] {
    return schedule.getLastLr(this);
  }

  /** How many times `step` has been called. */
  get lastEpoch(): number {
    return schedule.lastEpoch(this);
  }

  /** The position in the schedule. The rates themselves are part of the optimizer's state. */
  stateDict(): Numbers {
    return schedule.stateDict(this);
  }

  /** Restores a saved position. */
  loadStateDict(stateDict: Numbers): void {
    schedule.loadStateDict(this, stateDict);
  }
}
