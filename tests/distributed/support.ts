// Small data for runs, and a look inside the files that they save.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Stage } from '../../bench/distributed/programs.mjs';
import { write } from '../../bindings/js/test/support/scratch.js';
import { fromRoot } from '../../examples/web/server.mjs';

/** Writes a table whose "side" says on which side of a line each point lies. Gives the flags that train on it. */
export function writePoints(stage: Stage, name = 'points.csv', first = 0): string[] {
  const rows = Array.from({ length: 400 }, (_, i) => {
    const [x, y] = [Math.sin((first + i) * 12.9898), Math.cos((first + i) * 78.233)];
    return `${x},${y},${x + y > 0 ? 'above' : 'below'}`;
  });
  write(join(stage.folder, name), ['x,y,side', ...rows].join('\n'));
  return ['--table', name, '--target', 'side'];
}

/** Writes the tables 0.csv to 2.csv, and their description. Gives the flags of a federated run on two of them. */
export function writeSites(stage: Stage): (string | number)[] {
  for (const site of [0, 1, 2]) writePoints(stage, `${site}.csv`, 1000 * site);
  const columns = { x: { min: -1, max: 1 }, y: { min: -1, max: 1 }, side: { categories: ['above', 'below'] } };
  write(join(stage.folder, 'points.json'), JSON.stringify({ data: 'table', target: 'side', columns }));
  return ['--mode', 'federated', '--describe', 'points.json', '--min-workers', 2];
}

/** Makes cert.pem and key.pem, for 127.0.0.1. */
export function makeCertificate(stage: Stage) {
  const line = 'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test';
  return stage.start('openssl', [...line.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1']).ended;
}

/** Joins from Node, perhaps with a table. */
export function workInNode(stage: Stage, link: string, table = '', env: Record<string, string> = {}) {
  const script = `const eg = await import('${fromRoot('dist/node.js')}'); await eg.init({ device: 'cpu' });
    const [, link, file] = process.argv;
    const table = file ? await eg.io.readTable((await import('node:fs')).readFileSync(file)) : undefined;
    console.log(JSON.stringify({ type: 'result', ...(await eg.distributed.join(link, { table })) }));`;
  return stage.start(process.execPath, ['--input-type=module', '-e', script, link, table], env);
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
