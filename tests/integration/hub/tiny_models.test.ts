// A tiny model of every family gets an adapter. transformers, PEFT and llama.cpp then run what everygrad saves of it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, write } from '../../../bindings/js/test/support/scratch.js';
import * as eg from '../../../dist/node.js';
import { perplexity, transformers } from './peers.js';

async function adaptAndSave(place: string, writes: boolean): Promise<void> {
  const folder = await eg.io.openFolder(place);
  using model = await eg.pretrained.load(folder);
  using lora = new eg.nn.LoRA(model, { r: 2 });
  eg.noGrad(() => {
    for (const parameter of lora.parameters())
      if (parameter.requiresGrad) parameter.add_(eg.randnLike(parameter).mul(0.05));
  });
  const { input, decoder_input_ids: decoderInputIds } = (
    await eg.io.load(readFileSync(join(place, 'inputs.safetensors')))
  ).tensors;
  const output = model.forward(input as eg.Tensor, { decoderInputIds });
  write(join(place, 'output.safetensors'), await eg.io.saveSafetensors({ output }));
  for (const [name, bytes] of Object.entries(await eg.io.saveAdapter(lora))) write(join(place, 'adapter', name), bytes);
  const tokenizer = writes ? await eg.pretrained.tokenizer(folder) : undefined;
  await eg.pretrained.save(model, await eg.io.createFolder(join(place, 'merged')), { tokenizer });
  if (tokenizer) await eg.pretrained.saveGguf(model, tokenizer, await eg.io.createFolder(place), { type: 'F16' });
}

test('transformers, PEFT and llama.cpp compute the same from what is saved of each family', async () => {
  await eg.init({ device: 'cpu' });
  const folder = scratch();
  const text = write(
    join(folder, 'text'),
    "The same rain falls on 1,234 hills; it's hot in Zürich.\nthe  mills turn all night, 東京 too.".repeat(9),
  );
  const models: { name: string; writes: boolean }[] = await transformers('tiny_models.py', 'make', folder);
  for (const { name, writes } of models) await adaptAndSave(join(folder, name), writes);
  const results = await transformers('tiny_models.py', 'check', folder);
  for (const { name, writes } of models) {
    const { errors, problems, perplexity: expected } = results[name];
    expect.soft(problems, name).toEqual([]);
    expect.soft(errors[0], `${name} in transformers`).toBeLessThan(1e-4);
    expect.soft(errors[1], `${name} in PEFT`).toBeLessThan(1e-4);
    if (!writes) continue;
    const theirs = await perplexity(join(folder, name, 'model.gguf'), text, 64, 2).catch((error) =>
      expect.soft(error.message.slice(-400), name).toBe(''),
    );
    expect.soft(Number(theirs) / expected, `${name} in llama.cpp`).toBeCloseTo(1, 2);
  }
});
