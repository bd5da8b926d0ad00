// An average of a model's weights. C++ updates it. This file holds the model, which may be user-defined.
import { bind } from './call.js';
import { Buffer, Module } from './module.js';
import { scope } from './scope.js';
import type { Tensor } from './tensor.js';

/** What an AveragedModel takes. */
export interface AveragingOptions {
  /** For an exponential moving average, the share of the old average that is kept, such as 0.999. By default all updates count equally. */
  decay?: number | null;
  /** Whether floating-point buffers are averaged too. Otherwise they are copied. */
  useBuffers?: boolean;
}

const native = { update: bind('optim.swa_utils.update_averages'), zeros: bind<Tensor>('zeros') };

type Forward<Model> = Model extends { forward(...values: infer Values): infer Result }
  ? [Values, Result]
  : [never, never];

/** Holds the average in `module`, a second model of the same architecture, which it freezes and converts to float32. */
export class AveragedModel<Model extends Module = Module> extends Module {
  readonly nAveraged = scope(() => new Buffer(native.zeros([], { dtype: 'int32' })));
  readonly module: Model;
  readonly options: AveragingOptions;

  constructor(module: Model, options: AveragingOptions = {}) {
    super();
    this.module = module.to('float32').requiresGrad_(false);
    this.options = { ...options };
  }

  /** @internal */
  override $keyOf(field: string): string {
    return field === 'nAveraged' ? 'n_averaged' : field;
  }

  /** Calls the averaged model. */
  forward(...values: Forward<Model>[0]): Forward<Model>[1] {
    const module: Module = this.module;
    return Reflect.apply(Reflect.get(module, 'forward'), module, values);
  }

  /** Adds the present weights of `model` to the average. The first call copies them. */
  updateParameters(model: Model): void {
    const { module, nAveraged, options } = this;
    native.update(new Map(module.namedParameters()), new Map(model.namedParameters()), nAveraged, options.decay);
    native.update(
      new Map(module.namedBuffers()),
      new Map(model.namedBuffers()),
      nAveraged,
      options.useBuffers ? options.decay : 0,
    );
    nAveraged.add_(1);
  }
}
