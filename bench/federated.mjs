// Fine-tunes an encoder on three sites, each with a third of the classes: two tabs and a native worker, over TLS and with
// secure aggregation. Then trains on the pooled rows, and measures both models.
//
// usage: federated.mjs TRAIN.csv TEST.csv [SERVE'S FLAGS]. Each file has a column of text, and then one of classes.
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as eg from '../dist/node.js';
import { launchChromium } from '../examples/web/headless.mjs';
import { Stage } from './distributed/programs.mjs';

const BASE = 'sentence-transformers/all-MiniLM-L6-v2';
const [train = '', test = ''] = process.argv.slice(2, 4).map((path) => resolve(path));

await eg.init({ device: 'cpu' });
const table = await eg.io.readTable(readFileSync(train));
const [text = '', target = ''] = table.columns();
const [texts, labels] = [table.text(text), table.text(target)];
const categories = [...new Set(labels)].sort();
const line = (/** @type {string[]} */ ...cells) => `${cells.map((cell) => `"${cell.replaceAll('"', '""')}"`)}\n`;

const stage = new Stage();
const browser = await launchChromium();
try {
  for (const site of [0, 1, 2]) {
    const rows = labels.flatMap((label, i) =>
      categories.indexOf(label) % 3 === site ? line(texts[i] ?? '', label) : [],
    );
    writeFileSync(join(stage.folder, `${site}.csv`), line(text, target) + rows.join(''));
  }
  const columns = { [text]: 'text', [target]: { categories } };
  writeFileSync(join(stage.folder, 'data.json'), JSON.stringify({ data: 'table', target, columns }));

  const server = await stage.serve(
    ...['--mode', 'federated', '--describe', 'data.json', '--from', BASE, '--min-workers', 3, '--deadline', 600],
    ...['--tls', '--secure', '--out', 'federated', ...process.argv.slice(4)],
  );
  stage.work(server.link, '--table', '0.csv');
  for (const site of [1, 2]) {
    // As a volunteer does, the tab goes on past the warning about the certificate.
    const tab = await browser.newPage({ ignoreHTTPSErrors: true });
    await tab.goto(Object.assign(new URL(server.link), { search: 'device=cpu' }).href);
    await tab.locator('#data').waitFor();
    await tab.setInputFiles('#file', join(stage.folder, `${site}.csv`));
  }
  const { at, bytes_received: bytes } = await server.line('result');
  const seconds = at - (await server.line('joined', 3)).at;
  const updates = server.all('round').map(({ metrics }) => metrics.updates);
  console.log(`updates in each round: ${updates}; ${Math.round(seconds)} s; ${(bytes / 1e6).toFixed(1)} MB uploaded`);

  await stage
    .everygrad('train', '--table', train, '--target', target, '--from', BASE, '--out', 'pooled')
    .line('result');
  for (const model of ['federated', 'pooled']) {
    const { metrics } = await stage.everygrad('evaluate', model, '--table', test).line('');
    console.log(`${model}: ${(100 * metrics.accuracy).toFixed(1)}%`);
  }
} finally {
  await browser.close();
  await stage.close();
}
