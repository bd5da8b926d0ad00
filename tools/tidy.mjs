// Runs clang-tidy on the C and C++ files that have changed since they last passed on this machine. A file has changed
// if it, a header that it includes, its compiler flags, the rules or the linter has.
//
// usage: node tools/tidy.mjs TOOLCHAIN BUILD CACHE FLAG... -- FILE...
// A FILE that is a header stands for every source that includes it. The FLAGs are added to each compile command.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';

/** @typedef {{ directory: string, command: string, file: string }} CompileCommand */

const run = promisify(execFile);
const root = process.cwd();
const separator = process.argv.indexOf('--');
const [toolchain = '', build = '', cache = '', ...flags] = process.argv.slice(2, separator);
const named = new Set(process.argv.slice(separator + 1).map((file) => resolve(file)));
const ownFolder = join(build, 'tidy');

/** @type {CompileCommand[]} */
const commands = JSON.parse(readFileSync(join(build, 'compile_commands.json'), 'utf8'));
const commandOf = new Map(commands.map((entry) => [entry.file, entry]));
const INCLUDE_FOLDERS = ['src', 'include', 'tests', join(build, 'tests'), join(build, 'examples')];

/**
 * Adds `file`, and the project's headers that it includes at any depth, to `found`.
 * @type {(file: string, found?: Set<string>) => Set<string>}
 */
function inputsOf(file, found = new Set()) {
  if (found.has(file)) return found;
  found.add(file);
  for (const [, name = ''] of readFileSync(file, 'utf8').matchAll(/^#include ["<](.*)[">]/gm)) {
    const header = [dirname(file), ...INCLUDE_FOLDERS].map((folder) => resolve(folder, name)).find(existsSync);
    if (header && /\.\w+$/.test(name)) inputsOf(header, found);
  }
  return found;
}

/**
 * The file whose existence records that `source` has passed as it is now. Every checkout on a machine shares these.
 * @type {(source: string, inputs: Set<string>) => string}
 */
function recordOf(source, inputs) {
  const hash = createHash('sha256').update(
    `${toolchain} ${flags} ${commandOf.get(source)?.command}`.replaceAll(root, ''),
  );
  for (const file of ['.clang-tidy', ...inputs]) hash.update(relative(root, file)).update(readFileSync(file));
  return join(cache, hash.digest('hex'));
}

const isForWindows = (/** @type {string} */ source) => source.includes('/src/platform/windows/');

const { stdout: listed } = await run('git', ['ls-files', '--cached', '--others', '--exclude-standard', '*.c', '*.cpp']);
/** @type {Map<string, string>} Each source to check, with its record. */
const pending = new Map();
for (const source of listed.split('\n').filter((file) => existsSync(file) && !file.includes('/generated/'))) {
  // Only on Linux does ./dev install MinGW's headers.
  if (isForWindows(resolve(source)) && process.platform !== 'linux') continue;
  const inputs = inputsOf(resolve(source));
  const record = recordOf(resolve(source), inputs);
  if ([...inputs].some((file) => named.has(file)) && !existsSync(record)) pending.set(resolve(source), record);
}

for (const folder of [ownFolder, cache]) mkdirSync(folder, { recursive: true });
// The linter cannot read the compiler's precompiled headers. Without them it also notices a missing #include.
const ownCommands = commands.map((entry) => ({
  ...entry,
  command: entry.command.replace(/ -Xclang -include(-pch)? -Xclang [^ ]+/g, ''),
}));
writeFileSync(join(ownFolder, 'compile_commands.json'), JSON.stringify(ownCommands));

const queue = pending.entries();
const options = ['--quiet', '-p', ownFolder, ...flags.map((flag) => `--extra-arg=${flag}`)];
const windowsFlags = '--target=x86_64-w64-mingw32 --sysroot=/usr -std=c++20 -Isrc -Iinclude -DNOMINMAX'.split(' ');
async function checkQueued() {
  for (const [source, record] of queue) {
    const command = isForWindows(source) ? ['--quiet', source, '--', ...windowsFlags] : [...options, source];
    await run(`${toolchain}/bin/clang-tidy`, command, { maxBuffer: 2 ** 26 }).then(
      () => writeFileSync(record, ''),
      (failure) => {
        console.error(failure.stdout || failure.message);
        process.exitCode = 1;
      },
    );
  }
}
await Promise.all(Array.from({ length: availableParallelism() }, checkQueued));
