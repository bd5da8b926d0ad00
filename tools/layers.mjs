// Fails if an include points up the layers, which are the rows of the first table in docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';

const root = new URL('../', import.meta.url);
const read = (/** @type {string} */ path) => readFileSync(new URL(path, root), 'utf8');
const names = (/** @type {string} */ cell) => [...cell.matchAll(/`(\w+)`/g)].map(([, name]) => name);

const [table = ''] = read('docs/architecture.md').match(/(^\|.*\n)+/m) ?? [];
/** From the top down. */
const layers = table
  .split('\n')
  .slice(2, -1)
  .map((row) => {
    const [, folder = '', , headers = ''] = row.split('|');
    return { folder: names(folder)[0], headers: names(headers) };
  });

/**
 * The row of a path as it is included, or -1.
 * @param {string} path
 */
function depthOf(path) {
  const [first, second] = path.split(/[/.]/);
  return layers.findIndex(({ folder, headers }) =>
    first === 'everygrad' ? headers.includes(second) : folder === first,
  );
}

/** What `shader` holds is shared, as are the files directly in `backends`. */
const backendOf = (/** @type {string} */ path) => path.match(/^backends\/(?!shader)(\w+)\//)?.[1];

/** @type {string[]} */
const faults = [];
for (const top of ['include', 'src']) {
  for (const path of readdirSync(new URL(top, root), { recursive: true, encoding: 'utf8' })) {
    if (!/\.(h|cpp|inc)$/.test(path)) continue;
    const fault = (/** @type {string} */ text) => faults.push(`${top}/${path} ${text}`);
    if (depthOf(path) < 0) fault('is in no layer');
    for (const [, included = ''] of read(`${top}/${path}`).matchAll(/^#include "(.*)"/gm)) {
      const backend = path.startsWith('backends/') && backendOf(included);
      if (depthOf(included) < depthOf(path)) fault(`includes ${included}, which is not below it`);
      else if (backend && backend !== backendOf(path)) fault(`includes ${included}, of another backend`);
      else if (top === 'include' && !included.startsWith('everygrad/')) fault(`includes ${included}, which is private`);
    }
  }
}
if (faults.length > 0) {
  console.error(`${faults.join('\n')}\nThe layers are in docs/architecture.md.`);
  process.exitCode = 1;
}
