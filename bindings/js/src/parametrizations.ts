// Weight norm and spectral norm. C++ changes the layer's tensors, and its fields here follow.
import type { BuiltInLayer } from './built_in.js';
import { bind } from './call.js';

type Named<Options> = Options & {
  /** The parameter's name. The default is "weight". */
  name?: string;
};

function changing<Options>(name: string) {
  const call = bind(`nn.utils.${name}`);
  return <Layer extends BuiltInLayer>(layer: Layer, options: Named<Options> | string = {} as Named<Options>): Layer => {
    call(layer, options);
    layer.$readTensors();
    return layer;
  };
}

/**
 * Replaces a layer's weight by its length, `weight_g`, and its direction, `weight_v`. There is one length for each index
 * along `dim`, which defaults to 0, or with null a single one.
 */
export const weightNorm = changing<{ dim?: number | null }>('weight_norm');

/**
 * Has a layer divide its weight, now `weight_orig`, by its largest singular value. Each call in training mode improves
 * the estimate, whose vectors are `weight_u` and `weight_v`.
 */
export const spectralNorm = changing<{ nPowerIterations?: number; eps?: number; dim?: number | null }>('spectral_norm');

/** Makes the weight that `weightNorm` computes a plain parameter. */
export const removeWeightNorm = changing<object>('remove_weight_norm');

/** Makes the weight that `spectralNorm` computes a plain parameter. */
export const removeSpectralNorm = changing<object>('remove_spectral_norm');
