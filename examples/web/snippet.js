// A program that uses a downloaded model. It holds none of the user's own text.

/** @import { DataKind } from './models.js' */

/** @type {Record<DataKind, [string, string]>} What the program is given, and what it does with that. */
const USES = {
  table: ['new-rows.csv', 'await model.predict(await eg.io.openTable(await readFile(input)))'],
  images: [
    'photo.jpg',
    'await model.predict((await eg.io.decodeImage(await readFile(input), model.imageOptions())).unsqueeze(0))',
  ],
  audio: ['recording.wav', 'await model.predict(await eg.io.decodeAudio(await readFile(input)))'],
  chat: ['"Your message"', "await model.chat([{ role: 'user', content: input }])"],
  text: ['"The text to continue"', 'await model.generate(input)'],
};
/** @type {Partial<Record<DataKind, string>>} */
const DECODERS = { images: ', and sharp', audio: ', and audio-decode' };

export function snippetFor(/** @type {DataKind} */ kind) {
  const [input, use] = USES[kind];
  return `// It needs everygrad's package${DECODERS[kind] ?? ''}. Put it beside the weights, and run:
// node use-model.mjs ${input}
import { readFile } from 'node:fs/promises';
import * as eg from 'everygrad';

await eg.init();
const model = await eg.tasks.loadPipeline(await readFile(new URL('model.safetensors', import.meta.url)));
const input = process.argv[2];
console.log(${use});
`;
}
