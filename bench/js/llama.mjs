// LoRA on a Llama with random weights, on everygrad. bench/llama.h and bench/pytorch.py have the same model.

/** @import { Tensor } from '../../dist/index.js' */
/** @import { Everygrad, Training } from './everygrad.mjs' */

const PROJECTIONS = ['q_proj', 'k_proj', 'v_proj', 'o_proj', 'gate_proj', 'up_proj', 'down_proj'];

/**
 * Returns rotary position embeddings: each pair of a head's features turns by an angle that grows with the position.
 * @type {(eg: Everygrad, context: number, headSize: number) => (x: Tensor) => Tensor}
 */
function rotary(eg, context, headSize) {
  const exponents = eg.arange(0, headSize, 2).float();
  const frequencies = exponents.mul(-Math.log(10_000) / headSize).exp();
  const angles = eg.outer(eg.arange(context).float(), frequencies).repeat([1, 2]);
  const [cosines, sines] = [angles.cos(), angles.sin()];
  return (x) => {
    const [first, second] = /** @type {[Tensor, Tensor]} */ (x.chunk(2, -1));
    const turned = eg.cat([second.neg(), first], -1);
    return x.mul(cosines).add(turned.mul(sines)).typeAs(x);
  };
}

/** @type {(eg: Everygrad, job: import('./timing.mjs').Job) => Training} */
export function llama(eg, { workload, precision, bits }) {
  const { nn, F } = eg;
  const { batch, context, layers, heads, kv_heads, width, hidden, vocab } = workload;
  const headSize = width / heads;
  const rotate = rotary(eg, context, headSize);

  class Layer extends nn.Module {
    attentionNorm = new nn.RMSNorm(width);
    mlpNorm = new nn.RMSNorm(width);
    q_proj = new nn.Linear(width, width, { bias: false });
    k_proj = new nn.Linear(width, kv_heads * headSize, { bias: false });
    v_proj = new nn.Linear(width, kv_heads * headSize, { bias: false });
    o_proj = new nn.Linear(width, width, { bias: false });
    gate_proj = new nn.Linear(width, hidden, { bias: false });
    up_proj = new nn.Linear(width, hidden, { bias: false });
    down_proj = new nn.Linear(hidden, width, { bias: false });

    /** Takes and returns [batch, context, width]. */
    forward(/** @type {Tensor} */ input) {
      const normed = this.attentionNorm.forward(input);
      const byHead = (/** @type {Tensor} */ x) => x.unflatten(2, [-1, headSize]).transpose(1, 2);
      const query = rotate(byHead(this.q_proj.forward(normed)));
      const key = rotate(byHead(this.k_proj.forward(normed)));
      const value = byHead(this.v_proj.forward(normed));
      const mixed = F.scaledDotProductAttention(query, key, value, { isCausal: true, enableGqa: true });
      const attended = input.add(this.o_proj.forward(mixed.transpose(1, 2).flatten(2)));
      const features = this.mlpNorm.forward(attended);
      const gate = F.silu(this.gate_proj.forward(features));
      return attended.add(this.down_proj.forward(gate.mul(this.up_proj.forward(features))));
    }
  }

  const embedding = new nn.Embedding(vocab, width);
  nn.init.normal_(embedding.weight, 0, 0.02);
  const stack = Array.from({ length: layers }, () => new Layer());
  const model = new nn.Sequential(embedding, ...stack, new nn.RMSNorm(width));
  if (precision) model.to(precision);
  if (bits) nn.quantize(model, { bits });
  const lora = new nn.LoRA(model, { r: 16, loraAlpha: 32, targetModules: PROJECTIONS });
  return {
    shape: [batch, context],
    rows: batch * context,
    classes: vocab,
    takesTokens: true,
    parameters: lora.parameters().filter((parameter) => parameter.requiresGrad),
    // The output layer shares the embedding's weight.
    loss: (tokens, targets) => F.linearCrossEntropy(model.forward(tokens).flatten(0, 1), embedding.weight, targets),
  };
}
