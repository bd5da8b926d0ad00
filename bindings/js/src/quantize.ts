// Quantization. C++ does the work. This file finds the weights of a model, which may be user-defined.
import { type BuiltIn, classes } from './built_in.js';
import { bind } from './call.js';
import type { Module } from './module.js';

/** What `quantize` takes. */
export interface QuantizeOptions {
  /** 8 for signed bytes in blocks of 32, or 4 for NF4 codes in blocks of 64. The default is 8. */
  bits?: 8 | 4;
  /** The modules to leave as they are, with everything inside them, by the ends of their names. */
  skipModules?: readonly string[];
}

const native = { quantize: bind('nn.quantize'), dequantize: bind('nn.dequantize') };

/** Freezes and quantizes the weights of a model's Linear and Embedding layers, in place. Tied weights stay tied. */
export function quantize<Model extends Module>(model: Model, options: QuantizeOptions = {}): Model {
  const types = ['nn.Linear', 'nn.Embedding'].map((name) => classes.get(name)?.type as typeof BuiltIn);
  const weights = model
    .namedModules()
    .filter(([, module]) => types.some((type) => module instanceof type))
    .flatMap(([name, layer]) => layer.$state(name, false))
    .filter(([key]) => key.split('.').at(-1) === 'weight');
  native.quantize(new Map(weights), options);
  return model;
}

/** Unpacks a model's quantized weights to their dtype, in place. They stay frozen. */
export function dequantize<Model extends Module>(model: Model): Model {
  native.dequantize(new Map(model.namedParameters()));
  return model;
}
