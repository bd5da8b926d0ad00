// The public surface as lines of text, and the snapshot of it in tests/released/surface.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { cppSurface, cSurface } from './headers.mjs';
import { packageSurface } from './package.mjs';

const fromRoot = (/** @type {string} */ path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Each command's flags, and the words that a flag may take. */
function commandSurface() {
  const help = (/** @type {string[]} */ ...command) =>
    execFileSync(fromRoot('build/native/bin/everygrad'), [...command, '--help'], { encoding: 'utf8' });
  const commands =
    help()
      .split('SUBCOMMANDS:')[1]
      ?.match(/(?<=^ {2})\w+/gm) ?? [];
  return [[], ...commands.map((name) => [name])].flatMap((command) =>
    [
      ...help(...command).matchAll(/^ {2,10}(?:-\w, +)?((?:--[\w-]+(?:, )?)+)(?:\{false\})?(?: \w*:?\{(.*?)\})?/gm),
    ].flatMap(([, flags = '', words]) =>
      flags
        .split(', ')
        .flatMap((flag) =>
          (words?.split(',') ?? ['']).map((word) => ['everygrad', ...command, flag, word].join(' ').trim()),
        ),
    ),
  );
}

export const SURFACES = Object.entries({
  cpp: cppSurface,
  c: cSurface,
  typescript: packageSurface,
  command: commandSurface,
}).map(([name, present]) => {
  const file = fromRoot(`tests/released/surface/${name}.txt`);
  const recorded = () => (existsSync(file) ? readFileSync(file, 'utf8').trimEnd().split('\n') : []);
  return { name, file, present, recorded };
});
