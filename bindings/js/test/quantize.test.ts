// Quantized models that are defined in TypeScript, with LoRA on top.
import { describe, expect, test } from 'vitest';
import { HOSTS, useHost } from './support/hosts.js';

describe.each(HOSTS)('$name', ({ open }) => {
  const run = useHost(open);

  test('a quantized model stays packed while its adapters train, and is saved and loaded exactly', async () => {
    const facts = await run(async (eg) => {
      const { nn, F } = eg;
      class Net extends nn.Module {
        tokens = new nn.Embedding(16, 64);
        layers = [new nn.Linear(64, 64), new nn.Linear(64, 64)] as const;
        forward(input: InstanceType<typeof eg.Tensor>) {
          const hidden = this.layers[1].forward(this.layers[0].forward(this.tokens.forward(input)).relu());
          return F.linear(hidden, this.tokens.weight);
        }
      }
      eg.manualSeed(0);
      const net = nn.quantize(new Net(), { bits: 4, skipModules: ['layers.1'] });
      const copy = nn.quantize(new Net(), { bits: 8 });
      copy.loadStateDict((await eg.io.loadSafetensors(await eg.io.saveSafetensors(net.stateDict()))).tensors);
      const copied = await eg.equal(copy.tokens.weight, net.tokens.weight);

      const lora = new nn.LoRA(net, { r: 4 });
      const adam = new eg.optim.Adam(lora.parameters(), { lr: 0.02 });
      const input = eg.arange(16);
      const losses: number[] = [];
      for (let step = 0; step < 20; step++) {
        const loss = eg.scope(() => {
          adam.zeroGrad();
          const loss = F.crossEntropy(net.forward(input), input.flip([0]));
          loss.backward();
          adam.step();
          return loss;
        });
        losses.push(Number(await loss.item()));
      }
      lora.merge();
      const bitsOf = (model: Net) => [model.tokens, ...model.layers].map(({ weight }) => nn.quantizedBits(weight));
      return {
        copied,
        learnt: Number(losses.at(-1)) < Number(losses[0]) / 2,
        bits: [bitsOf(net), bitsOf(copy), bitsOf(nn.dequantize(net))],
      };
    });
    expect(facts).toEqual({
      copied: true,
      learnt: true,
      bits: [
        [4, 4, 0],
        [4, 4, 8],
        [0, 0, 0],
      ],
    });
  });
});
