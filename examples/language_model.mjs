// Trains a small transformer on the characters of a text, and then generates text.
//
//   node examples/language_model.mjs TEXT [STEPS]
import { readFileSync } from 'node:fs';
import * as eg from 'everygrad';

const { F, optim, data, io } = eg;
const [path = 'README.md', steps = '1000'] = process.argv.slice(2);
const CONTEXT = 32;

await eg.init();
const { text } = await io.readText(readFileSync(path));
const tokenizer = await io.characterTokenizer(text);
const tokensOf = (/** @type {string} */ part) => eg.tensor(tokenizer.encode(part), { dtype: 'int32' });

const model = new eg.models.GPT({
  blockSize: CONTEXT,
  vocabSize: tokenizer.vocabSize(),
  nLayer: 2,
  nHead: 4,
  nEmbd: 64,
});
const trainer = new eg.train.Trainer(
  model,
  new optim.AdamW(model.parameters(), { lr: 3e-3 }),
  new data.DataLoader(new data.TokenDataset(tokensOf(text), CONTEXT, { stride: 1 }), { batchSize: 16, shuffle: true }),
  ([x, y]) => F.crossEntropy(model.forward(x).flatten(0, 1), y.flatten()),
  { maxSteps: Number(steps), maxGradNorm: 1, evaluateEvery: 100, metrics: ['perplexity'] },
);
await trainer.fit({
  onEvent: ({ type, step, metrics }) => type === 'evaluation' && console.log(`step ${step}:`, metrics),
});

const written = await model.generate(tokensOf(text).narrow(0, 0, 4).unsqueeze(0), 200, { temperature: 0.7 });
console.log(tokenizer.decode([...(await written.data())]));
