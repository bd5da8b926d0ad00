// examples/train_anywhere.cpp, as Emscripten builds it from the source that runs natively.
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { fromRoot, serve } from '../../../examples/web/server.mjs';
import { chromium, GPUS } from './support/hosts.js';

const folder = fromRoot('build/web/bin');

test.each(['cpu', ...GPUS])('the C++ loop trains on %s', async (device) => {
  const server = await serve({ '/': folder }, { 'access-control-allow-origin': '*' });
  onTestFinished(server.close);
  await using host = await chromium({});
  const printed = await host.run(
    (_, __, { device, url }) =>
      new Promise((resolve, reject) => {
        let lines = '';
        const print = (line: string) => {
          lines += `${line}\n`;
          if (line.startsWith('accuracy')) resolve(lines);
        };
        Object.assign(globalThis, { Module: { arguments: [device], print, printErr: reject, onAbort: reject } });
        document.head.append(Object.assign(document.createElement('script'), { src: url, onerror: reject }));
      }),
    { device, url: `${server.url}train_anywhere.js` },
  );
  expect(printed).toMatch(new RegExp(`^device: ${device},.*accuracy: (9[5-9]|100)\\.`, 's'));
});

test('neither it nor the package uses Asyncify or JSPI', () => {
  for (const path of [`${folder}/train_anywhere`, fromRoot('dist/wasm/relaxed-threads')]) {
    expect(readFileSync(`${path}.js`, 'utf8')).not.toMatch(/asyncify|WebAssembly\.(Suspending|promising)/i);
    expect(readFileSync(`${path}.wasm`, 'latin1')).not.toMatch(/asyncify/i);
  }
});
