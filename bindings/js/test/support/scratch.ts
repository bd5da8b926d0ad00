// Folders that last for one test, and the programs that tests run in them.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { onTestFinished } from 'vitest';
import { fromRoot } from '../../../../examples/web/server.mjs';

export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), 'everygrad-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Writes a file, and the folders above it. Gives its path. */
export function write(path: string, content: string | Uint8Array): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** What a program prints. It rejects if the program fails. */
export async function output(program: string, args: string[], env: Record<string, string> = {}): Promise<string> {
  return (await promisify(execFile)(program, args, { env: { ...process.env, ...env }, maxBuffer: 2 ** 28 })).stdout;
}

export const everygrad = (...args: string[]) => output(fromRoot('build/native/bin/everygrad'), args);

/** Runs a script with the Python that `./dev` brings. */
export const python = (script: string, ...args: string[]) =>
  output(process.env.EVERYGRAD_TEST_PYTHON ?? 'python3', [fromRoot(script), ...args]);

/** A software GPU takes minutes over images of the real size. */
const SIDE = 8;

function writeIdx(path: string, shape: number[], value: (place: number) => number): void {
  const header = Buffer.alloc(4 + 4 * shape.length);
  for (const [i, word] of [0x800 + shape.length, ...shape].entries()) header.writeUInt32BE(word, 4 * i);
  const values = Uint8Array.from({ length: shape.reduce((a, b) => a * b) }, (_, place) => value(place));
  write(path, gzipSync(Buffer.concat([header, values])));
}

/** Writes MNIST's four files, of small images in which each of ten classes is a bright square in a place of its own. */
export function writeSquares(folder: string, training: number, test: number): string {
  for (const [split, count] of Object.entries({ train: training, t10k: test })) {
    writeIdx(join(folder, `${split}-labels-idx1-ubyte.gz`), [count], (image) => image % 10);
    writeIdx(join(folder, `${split}-images-idx3-ubyte.gz`), [count, SIDE, SIDE], (place) => {
      const label = Math.floor(place / SIDE ** 2) % 10;
      const [row, column] = [Math.floor(place / SIDE) % SIDE, place % SIDE];
      return (Math.imul(place + count, 0x9e3779b9) >>> 26) + (4 * (row >> 1) + (column >> 1) === label ? 190 : 0);
    });
  }
  return folder;
}

/** Writes a folder each of red and of blue pictures, in PNG and JPEG and in many sizes. */
export async function writeColours(folder: string, each: number): Promise<string> {
  for (let i = 0; i < 2 * each; i++) {
    const [strong, weak] = [150 + ((i * 37) % 100), (i * 53) % 90];
    const background = i % 2 ? { r: strong, g: weak, b: 40 } : { r: 40, g: weak, b: strong };
    const picture = sharp({ create: { width: 12 + (i % 5), height: 12 + (i % 3), channels: 3, background } });
    const format = i % 3 ? 'jpeg' : 'png';
    write(join(folder, i % 2 ? 'red' : 'blue', `${i}.${format}`), await picture.toFormat(format).toBuffer());
  }
  return folder;
}

/** A WAV file of a tone, which lasts a quarter of a second. */
export function tone(hertz: number, rate: number): Buffer {
  const samples = Int16Array.from({ length: rate / 4 }, (_, i) => 16000 * Math.sin((2 * Math.PI * hertz * i) / rate));
  const words = (...numbers: number[]) => Buffer.from(Uint32Array.from(numbers).buffer);
  const format = words(16, 0x10001, rate, 2 * rate, 0x100002);
  const parts = ['RIFF', words(36 + samples.byteLength), 'WAVEfmt ', format, 'data', words(samples.byteLength)];
  return Buffer.concat([...parts.map((part) => Buffer.from(part)), Buffer.from(samples.buffer)]);
}
