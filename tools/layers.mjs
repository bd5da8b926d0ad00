// Checks every #include against two rules:
// 1. A file includes only its own layer and those below. The layers are the rows of the first table in
//    docs/architecture.md.
// 2. Only the subfolders of src/platform include an operating system's headers.
import { readdirSync, readFileSync } from 'node:fs';

const root = new URL('../', import.meta.url);
const read = (/** @type {string} */ path) => readFileSync(new URL(path, root), 'utf8');
const names = (/** @type {string} */ cell) => [...cell.matchAll(/`(\w+)`/g)].map(([, name]) => name);

const [table = ''] = read('docs/architecture.md').match(/(^\|.*\n)+/m) ?? [];
/** The layers, from the top down. */
const layers = table
  .split('\n')
  .slice(2, -1)
  .map((row) => {
    const [, folder = '', , headers = ''] = row.split('|');
    return { folder: names(folder)[0], headers: names(headers) };
  });

/**
 * The index of the layer that holds a path, or -1. The path is spelled as in an #include.
 * @param {string} path
 */
function depthOf(path) {
  const [first, second] = path.split(/[/.]/);
  return layers.findIndex(({ folder, headers }) =>
    first === 'everygrad' ? headers.includes(second) : folder === first,
  );
}

/** The backend that a path belongs to. Files in `backends/shader`, or directly in `backends`, are shared by all. */
const backendOf = (/** @type {string} */ path) => path.match(/^backends\/(?!shader)(\w+)\//)?.[1];

/** The third-party libraries that any layer may include, by the first part of their headers' paths. */
const libraries = new Set([
  'boost',
  'CLI',
  'curl',
  'hwy',
  'iconv.h',
  'jerror.h',
  'jpeglib.h',
  'mpi.h',
  'nlohmann',
  'openssl',
  'pcre2.h',
  'png.h',
  'sndfile.h',
  'utf8proc.h',
  'webp',
  'wgpu.h',
  'zlib.h',
]);

/**
 * Whether a header in angle brackets belongs to the operating system. The C++ standard library's headers have neither
 * an extension nor a folder. The C ABI's header is C, so it needs two of C's.
 * @param {string} header
 */
function isSystemHeader(header) {
  const isStandard = /^(\w+|stddef\.h|stdint\.h)$/.test(header);
  return !isStandard && !libraries.has(header.split('/')[0] ?? '');
}

/** Whether a path is in a subfolder of `platform`, where the portable headers are implemented. */
const isPlatformSpecific = (/** @type {string} */ path) => /^platform\/\w+\//.test(path);

/**
 * Why a file may not include one of the project's headers, or undefined if it may.
 * @param {string} top The file's folder in the repository's root.
 * @param {string} path The file's path below `top`.
 * @param {string} header
 */
function objectionTo(top, path, header) {
  if (isPlatformSpecific(header) && !isPlatformSpecific(path)) return 'which is not portable';
  // The command is above every layer.
  if (top === 'cli') return undefined;
  if (depthOf(header) < depthOf(path)) return 'which is not below it';
  const backend = path.startsWith('backends/') && backendOf(header);
  if (backend && backend !== backendOf(path)) return 'of another backend';
  if (top === 'include' && !header.startsWith('everygrad/')) return 'which is private';
  return undefined;
}

/** @type {string[]} */
const faults = [];
for (const top of ['include', 'src', 'cli']) {
  for (const path of readdirSync(new URL(top, root), { recursive: true, encoding: 'utf8' })) {
    if (!/\.(h|cpp|inc)$/.test(path)) continue;
    const fault = (/** @type {string} */ text) => faults.push(`${top}/${path} ${text}`);
    if (top !== 'cli' && depthOf(path) < 0) fault('is in no layer');
    const source = read(`${top}/${path}`);
    for (const [, header = ''] of source.matchAll(/^\s*#\s*include\s*"(.*?)"/gm)) {
      const objection = objectionTo(top, path, header);
      if (objection) fault(`includes ${header}, ${objection}`);
    }
    for (const [, header = ''] of source.matchAll(/^\s*#\s*include\s*<(.*?)>/gm)) {
      if (isPlatformSpecific(path) || !isSystemHeader(header)) continue;
      fault(`includes <${header}>: call the system through src/platform, or list a new library in tools/layers.mjs`);
    }
  }
}
if (faults.length > 0) {
  console.error(`${faults.join('\n')}\nThe layers are in docs/architecture.md.`);
  process.exitCode = 1;
}
