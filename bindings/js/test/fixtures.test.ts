// The op table and the four models against PyTorch, on each wasm build and each kind of device.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fromRoot } from '../../../examples/web/server.mjs';
import { chromium, DEVICES, type Host, node, useHost } from './support/hosts.js';

const readLines = (path: string) =>
  readFileSync(fromRoot(`tests/fixtures/${path}`), 'utf8')
    .trim()
    .split('\n');
const tables = readdirSync(fromRoot('tests/fixtures/ops')).filter((name) => name.endsWith('.jsonl'));
const models = readLines('models.jsonl').map((line) => ({ line, name: JSON.parse(line).name }));

async function olderNode(threads: boolean): Promise<Host> {
  const host = await node();
  await host.run((_, inside, shared) => {
    inside.hideRelaxedSimd();
    inside.refuseMemory((limits) => limits.shared && !shared);
  }, threads);
  return host;
}

const TARGETS = [
  ...DEVICES.map((device) => ({ name: `${device} in Chromium`, open: () => chromium(), device })),
  { name: 'relaxed SIMD on one thread', open: () => chromium({}), device: 'cpu' },
  { name: 'plain SIMD with threads', open: () => olderNode(true), device: 'cpu' },
  { name: 'plain SIMD on one thread', open: () => olderNode(false), device: 'cpu' },
] as const;

describe.each(TARGETS)('$name', ({ open, device }) => {
  const run = useHost(open, device);
  const tolerance = device === 'cpu' ? 3e-5 : 1e-3;

  test.each(tables)('%s', async (table) => {
    const rows = { lines: readLines(`ops/${table}`), tolerance };
    expect(await run((eg, inside, { lines, tolerance }) => inside.replayOps(eg, lines, tolerance), rows)).toEqual([]);
  });

  test.each(models)('$name trains as in PyTorch', async ({ line }) => {
    expect(await run((eg, inside, record) => inside.replayModel(eg, record), line)).toBe(10);
  });
});
