// Low-rank adapters. C++ makes them for the model's Linear layers. This file holds the model, which may be user-defined.
import { BuiltIn, classes } from './built_in.js';
import { bind } from './call.js';
import type { Handle } from './handle.js';
import type { Module, StateDict } from './module.js';

/** What a LoRA takes. */
export interface LoRAOptions {
  /** The rank of each update. The default is 8. */
  r?: number;
  /** An update is scaled by `loraAlpha / r`. The default is 8. */
  loraAlpha?: number;
  loraDropout?: number;
  /**
   * The suffixes of the keys of the Linear layers to adapt. By default: those named "c_attn" if there are any, and
   * otherwise all. A name that no Linear layer has may be that of Conv2d layers, which are also the default in a ResNet.
   */
  targetModules?: readonly string[];
}

const native = {
  create: bind<Handle>('nn.LoRA'),
  stateDict: bind<StateDict>('nn.LoRA.adapter_state_dict'),
  loadStateDict: bind('nn.LoRA.load_adapter_state_dict'),
  mergedWeights: bind<StateDict>('nn.LoRA.merged_weights'),
  merge: bind('nn.LoRA.merge'),
  checkUntied: bind('host.check_untied'),
  unfreezeHead: bind('host.unfreeze_head'),
  unload: bind('nn.LoRA.unload'),
};

/** The tensors that each module of a model holds, under their keys. A module with two names counts once. */
const tensorsOf = (model: Module) =>
  new Map(model.namedModules().flatMap(([name, module]) => module.$state(name, false)));

/** Freezes a model, and gives some of its Linear layers a trainable update of low rank, which its `forward` then uses. */
export class LoRA<Model extends Module = Module> extends BuiltIn {
  readonly baseModel: Model;

  constructor(model: Model, options: LoRAOptions = {}) {
    const named = (name: string) => {
      const type = classes.get(name)?.type as typeof BuiltIn;
      return model.namedModules().filter(([, module]) => module instanceof type);
    };
    const linears = named('nn.Linear');
    const convolutions = named('nn.Conv2d');
    super(
      native.create(
        [...linears, ...convolutions].map(([name]) => name),
        linears.map(([, layer]) => layer),
        { ...options, convolutions: convolutions.map(([, layer]) => layer) },
      ),
    );
    this.baseModel = model.requiresGrad_(false);
    native.unfreezeHead(this);
  }

  /** @internal */
  override $keyOf(field: string): string {
    return field === 'baseModel' ? 'base_model' : super.$keyOf(field);
  }

  /** The updates' weights, under keys such as "transformer.h.0.attn.c_attn.lora_A.weight". */
  adapterStateDict(): StateDict {
    return native.stateDict(this);
  }

  /** Copies such weights, or throws before it has changed any. */
  loadAdapterStateDict(stateDict: StateDict): void {
    native.loadStateDict(this, stateDict);
  }

  /** The weight of each adapted layer with its update added, under its key in the model. None is quantized. It throws where `merge` would. */
  mergedWeights(): StateDict {
    native.checkUntied(this, tensorsOf(this.baseModel));
    return native.mergedWeights(this);
  }

  /**
   * Adds each update to its layer's weight, and then calls `unload`. It refuses a weight that is tied to another. A
   * quantized weight is quantized again, which rounds a small update away; call `nn.dequantize` first to keep it.
   */
  merge(): void {
    native.checkUntied(this, tensorsOf(this.baseModel));
    native.merge(this);
  }

  /** Takes the updates out of the model, which stays frozen. */
  unload(): void {
    native.unload(this);
  }
}
