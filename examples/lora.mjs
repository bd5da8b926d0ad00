// Adapts a pretrained GPT-2 to a text with LoRA, and saves the adapters for Hugging Face's PEFT.
//
//   node examples/lora.mjs TEXT OUT_FOLDER [MODEL] [STEPS]
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as eg from 'everygrad';

const { nn, F, optim, data, io } = eg;
const [path = 'README.md', out = 'adapter', name = 'distilbert/distilgpt2', steps = '50'] = process.argv.slice(2);
const [CONTEXT, HELD_OUT] = [32, 512];

await eg.init();
const hub = await io.openHub(name);
const [model, tokenizer] = [await eg.pretrained.gpt2(hub), await eg.pretrained.tokenizer(hub)];
const lora = new nn.LoRA(model, { r: 8, loraAlpha: 16 });

const tokens = tokenizer.encode((await io.readText(readFileSync(path))).text);
const windows = (/** @type {number[]} */ part) => new data.TokenDataset(eg.tensor(part, { dtype: 'int32' }), CONTEXT);

// Only the adapters have gradients, so only they are trained.
const trainer = new eg.train.Trainer(
  lora,
  new optim.AdamW(lora.parameters(), { lr: 2e-3 }),
  new data.DataLoader(windows(tokens.slice(0, -HELD_OUT)), { batchSize: 4, shuffle: true }),
  ([x, y]) => F.crossEntropy(model.forward(x).flatten(0, 1), y.flatten()),
  {
    maxSteps: Number(steps),
    validation: new data.DataLoader(windows(tokens.slice(-HELD_OUT)), { batchSize: 4 }),
    evaluateFirst: true,
  },
);
const { history } = await trainer.fit();
console.log(`validation loss: ${history.at(0)?.val_loss} before, ${history.at(-1)?.val_loss} after`);

mkdirSync(out, { recursive: true });
for (const [file, bytes] of Object.entries(await io.saveAdapter(lora, name))) writeFileSync(join(out, file), bytes);
