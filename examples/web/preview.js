// Draws the model's predictions on held-out data.
import { element, make, show } from './dom.js';

/** @import { Preview } from './jobs.js' */

/** @param {Extract<Preview, { kind: 'images' }>} preview */
function figures({ pixels, shape: [, channels = 1, height = 0, width = 0], answers }) {
  const area = height * width;
  return answers.map(({ guess, isWrong }, sample) => {
    const image = new ImageData(width, height);
    for (let i = 0; i < 4 * area; i++) {
      const channel = sample * channels + ((i % 4) % channels);
      image.data[i] = i % 4 === 3 ? 255 : (pixels[channel * area + (i >> 2)] ?? 0);
    }
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    canvas.getContext('2d')?.putImageData(image, 0, 0);
    return make('figure', [canvas, make('figcaption', [guess], isWrong ? 'wrong' : '')]);
  });
}

/** @param {Extract<Preview, { kind: 'table' }>} preview */
function table({ columns, rows, answers }) {
  const cells = (/** @type {string} */ tag, /** @type {string[]} */ texts) => texts.map((text) => make(tag, [text]));
  return make('table', [
    make('tr', cells('th', ['Predicted', ...columns])),
    ...answers.map(({ guess, isWrong }, i) =>
      make('tr', [make('td', [guess], isWrong ? 'guess wrong' : 'guess'), ...cells('td', rows[i] ?? [])]),
    ),
  ]);
}

/** @type {(preview?: Preview, wasFitted?: boolean) => void} `wasFitted` is true once the model has seen its samples. */
export function drawPreview(preview, wasFitted = false) {
  const box = element('preview');
  box.className = preview?.kind ?? '';
  const samples = wasFitted ? 'On data that the last fit has seen too' : 'On held-out data';
  show(
    'hint',
    !preview ? '' : preview.kind === 'text' ? 'What it writes' : `${samples}; mistakes are red and struck out`,
  );
  if (preview?.kind === 'images') box.replaceChildren(...figures(preview));
  else if (preview?.kind === 'table') box.replaceChildren(table(preview));
  else box.replaceChildren(make('pre', [preview?.text ?? '']));
}
