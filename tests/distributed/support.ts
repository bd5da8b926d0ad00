// Small data for runs, and a look inside the files that they save.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Stage } from '../../bench/distributed/programs.mjs';
import { write } from '../../bindings/js/test/support/scratch.js';

/** Writes a table whose "side" says on which side of a line each point lies. Gives the flags that train on it. */
export function writePoints(stage: Stage, name = 'points.csv', first = 0): string[] {
  const rows = Array.from({ length: 400 }, (_, i) => {
    const [x, y] = [Math.sin((first + i) * 12.9898), Math.cos((first + i) * 78.233)];
    return `${x},${y},${x + y > 0 ? 'above' : 'below'}`;
  });
  write(join(stage.folder, name), ['x,y,side', ...rows].join('\n'));
  return ['--table', name, '--target', 'side'];
}

/** The values of each tensor of a safetensors file. */
export function tensorsIn(file: Buffer): Record<string, number[]> {
  const start = 8 + file.readUInt32LE(0);
  const { __metadata__, ...tensors } = JSON.parse(file.toString('utf8', 8, start));
  const read = ({ dtype, data_offsets: [from = 0, to = 0] }: { dtype: string; data_offsets: number[] }) => [
    ...new (dtype === 'F32' ? Float32Array : Int32Array)(
      Uint8Array.from(file.subarray(start + from, start + to)).buffer,
    ),
  ];
  return Object.fromEntries(Object.entries(tensors).map(([name, entry]) => [name, read(entry as never)]));
}

/** The largest difference between two saved models, which must have the same tensors. */
export function distance(stage: Stage, a: string, b: string): number {
  const [first = {}, second = {}] = [a, b].map((name) => tensorsIn(readFileSync(join(stage.folder, name))));
  const gaps = Object.entries(first).flatMap(([name, values]) =>
    values.map((value, i) => Math.abs(value - (second[name]?.[i] ?? Number.NaN))),
  );
  return gaps.reduce((x, y) => Math.max(x, y));
}

export async function statusOf(
  link: string,
): Promise<{ workers: { name: string; is_busy: boolean; samples: number }[] }> {
  const [url, token = ''] = link.split('#token=');
  return (await fetch(`${url}status`, { headers: { authorization: `Bearer ${token}` } })).json();
}
