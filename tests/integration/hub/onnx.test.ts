// A published ONNX file of a text encoder gives the outputs of its safetensors, and fine-tunes.
import { beforeAll, expect, test } from 'vitest';
import * as eg from '../../../dist/node.js';

const TEXTS = ['The cat sat down.', 'Stocks fell sharply today.', 'A dog ran after the ball in the park.', 'Rain.'];

beforeAll(() => eg.init({ device: 'cpu' }));

test.each(['whole', 'with LoRA'])("MiniLM's ONNX file fine-tunes %s", async (how) => {
  const exported = await eg.io.openHub('Xenova/all-MiniLM-L6-v2');
  const original = await eg.io.openHub('sentence-transformers/all-MiniLM-L6-v2');
  using model = await eg.io.importOnnx((await exported.read('onnx/model.onnx')) as Uint8Array);
  using reference = await eg.pretrained.load(original);
  const { inputIds, attentionMask } = (await eg.pretrained.tokenizer(original)).encodeBatch(TEXTS);
  const firstTokens = () =>
    (model.forward([inputIds, attentionMask, eg.zerosLike(inputIds)])[0] as eg.Tensor).select(1, 0);
  const wanted = reference.forward(inputIds, { attentionMask }).select(1, 0);
  expect(await firstTokens().sub(wanted).abs().max().item()).toBeLessThan(1e-3);

  const trained = (how === 'whole' ? model : new eg.nn.LoRA(model, { r: 4 }))
    .parameters()
    .filter((one) => one.requiresGrad);
  const optimizer = new eg.optim.AdamW(trained, { lr: how === 'whole' ? 1e-4 : 3e-3 });
  const losses = [];
  for (let step = 0; step < 20; step++) {
    const loss = eg.scope(() => {
      optimizer.zeroGrad();
      const loss = eg.F.crossEntropy(firstTokens().narrow(1, 0, TEXTS.length), eg.arange(TEXTS.length));
      loss.backward();
      optimizer.step();
      return loss.item();
    });
    losses.push(await loss);
  }
  console.log(`${how}: ${trained.length} tensors, and the loss goes from ${losses[0]} to ${losses.at(-1)}`);
  expect(trained.every(({ grad }) => grad)).toBe(true);
  expect(losses.at(-1)).toBeLessThan(Number(losses[0]) / 4);
});
