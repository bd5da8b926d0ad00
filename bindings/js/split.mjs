// Splits a linked wasm module into the first download and the lazy parts, which a page fetches when it needs them.
// parts.json lists the source folders and files of each lazy part. wasm.ts loads a part before anything calls into it.
//
// Usage, in the folder where the linker ran: node split.mjs MODULE [MANIFEST]
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { namedInOrder } from './function_order.mjs';
import { linkGraph } from './link_graph.mjs';
import { ARCHITECTURES, readParts } from './parts.mjs';
import { customSection, dataSegment, functionNames } from './wasm_file.mjs';

/** @import { Chunk } from './link_graph.mjs' */
/** @typedef {Record<string, string[]>} Manifest Each part's folders, which end in a slash, and files. */

const FIRST = 'first';
/** The names of the standard library's internal types. Types are compared by address, and nothing prints these. */
const UNREAD_NAMES = /^\.rodata\._ZTSNSt3__2(10__function|20__shared_ptr_|10shared_ptr)/;
const FEATURES = [
  'threads',
  'bulk-memory',
  'exception-handling',
  'simd',
  'relaxed-simd',
  'reference-types',
  'multivalue',
  'mutable-globals',
  'nontrapping-float-to-int',
  'sign-ext',
].map((name) => `--enable-${name}`);

/** @type {(tool: string, ...args: string[]) => void} */
function binaryen(tool, ...args) {
  execFileSync(join(process.env.EM_BINARYEN_ROOT ?? '', 'bin', tool), [...FEATURES, ...args], { stdio: 'inherit' });
}

/**
 * The part for code that two parts need. The ONNX importer and an architecture are loaded only after the part "io".
 * @type {(manifest: Manifest, a: string, b: string) => string}
 */
function sharedPart(manifest, a, b) {
  const parentOf = (/** @type {string} */ part) =>
    part === 'onnx' || manifest[part]?.[0]?.startsWith(ARCHITECTURES) ? 'io' : part;
  return a === b ? a : parentOf(a) === parentOf(b) ? parentOf(a) : FIRST;
}

/** The source of an object file. CMake compiles src/io/zip.cpp to TARGET.dir/__/__/src/io/zip.cpp.o. */
const sourceOf = (/** @type {string} */ object) => object.match(/\.dir\/(?:__\/)*(.*)\.o$/)?.[1] ?? '';

/**
 * The part of each object file that the manifest covers.
 * @type {(manifest: Manifest, chunks: Chunk[]) => Map<string, string>}
 */
function partsOfFiles(manifest, chunks) {
  const files = [...new Set(chunks.map(({ file }) => file))];
  const parts = new Map();
  for (const [part, entries] of Object.entries(manifest)) {
    for (const entry of entries) {
      const matches = (/** @type {string} */ path) => (entry.endsWith('/') ? path.startsWith(entry) : path === entry);
      const found = files.filter((file) => matches(sourceOf(file)));
      if (found.length === 0) throw new Error(`the part "${part}" lists ${entry}, which matches no linked source file`);
      for (const file of found) parts.set(file, part);
    }
  }
  return parts;
}

/**
 * Assigns every function and every piece of data to a part.
 * 1. Whatever a static initializer reaches goes in the first part, since it runs before any other is loaded.
 * 2. A strong definition in a listed file goes in that file's part. These are the part's entry points.
 * 3. Anything else goes with the chunks that refer to it if they are all in one part, and otherwise in their `sharedPart`.
 * @type {(chunks: Chunk[], exported: Chunk[], manifest: Manifest) => Map<Chunk, string>}
 */
function assign(chunks, exported, manifest) {
  const startup = new Set(chunks.filter(({ isInitializer }) => isInitializer));
  for (const chunk of startup) for (const target of chunk.references) startup.add(target);

  const listed = partsOfFiles(manifest, chunks);
  const entryPoints = new Set(
    chunks.filter((chunk) => chunk.isStrong && listed.has(chunk.file) && !startup.has(chunk)),
  );

  /** @type {Map<Chunk, string>} */
  const parts = new Map();
  /** @type {(roots: Chunk[], part: string) => void} */
  const spread = (roots, part) => {
    const queue = roots.map((chunk) => ({ chunk, wanted: part }));
    for (const { chunk, wanted } of queue) {
      const present = parts.get(chunk);
      const chosen = sharedPart(manifest, present ?? wanted, wanted);
      if (chosen === present) continue;
      parts.set(chunk, chosen);
      for (const target of chunk.references) {
        if (!entryPoints.has(target)) queue.push({ chunk: target, wanted: chosen });
      }
    }
  };
  spread([...startup, ...exported], FIRST);
  for (const chunk of entryPoints) spread([chunk], listed.get(chunk.file) ?? FIRST);
  // The linker also keeps what is marked as used, even if nothing refers to it.
  const unreached = chunks.filter((chunk) => !parts.has(chunk));
  spread(unreached, FIRST);
  return parts;
}

/**
 * The text of wasm-split's manifest: for each lazy part, its name and then the names of its functions.
 * @type {(module: Buffer, parts: Map<Chunk, string>, manifest: Manifest) => string}
 */
function functionLists(module, parts, manifest) {
  /** @type {Map<string, string>} Static functions of different files may share a name. They move only together. */
  const byName = new Map();
  for (const [{ name }, part] of parts) byName.set(name, sharedPart(manifest, byName.get(name) ?? part, part));
  // Binaryen makes such names unique with a suffix. It has also inlined and removed some functions.
  const partOf = (/** @type {string} */ name) => byName.get(name) ?? byName.get(name.replace(/_\d+$/, ''));
  const names = functionNames(module);
  return Object.keys(manifest)
    .map((part) => `${[part, ...names.filter((name) => partOf(name) === part)].join('\n')}\n`)
    .join('\n');
}

/**
 * Replaces each lazy part's read-only data with zeros in the first part, and appends it to its own part as the section
 * "constants". That is a series of records: a 32-bit address, a 32-bit size, and the bytes.
 * @type {(stem: string, chunks: Chunk[], parts: Map<Chunk, string>, map: string) => void}
 */
function moveConstants(stem, chunks, parts, map) {
  const [, base = 0, size = 0] = map.match(/^ *(\w+) +\w+ +(\w+) \.rodata$/m)?.map((hex) => Number(`0x${hex}`)) ?? [];
  /** @type {{ part?: string, begin: number, end: number }[]} Adjacent chunks of one part make one record. */
  const runs = [];
  for (const chunk of chunks.filter(({ section }) => section === '.rodata')) {
    const run = { part: parts.get(chunk), begin: chunk.address, end: chunk.address + chunk.size };
    const last = runs.at(-1);
    if (last && last.part === run.part) last.end = run.end;
    else runs.push(run);
  }

  const first = readFileSync(`${stem}.${FIRST}.wasm`);
  /** @type {Map<string, Buffer[]>} */
  const records = new Map();
  const constants = dataSegment(first, size);
  for (const chunk of chunks.filter(({ name }) => UNREAD_NAMES.test(name))) {
    constants.fill(0, chunk.address - base, chunk.address - base + chunk.size);
  }
  for (const { part = FIRST, begin, end } of runs) {
    if (part === FIRST) continue;
    const bytes = constants.subarray(begin - base, end - base);
    const record = Buffer.concat([Buffer.from(Uint32Array.of(begin, bytes.length).buffer), bytes]);
    records.set(part, [...(records.get(part) ?? []), record]);
    bytes.fill(0);
  }
  writeFileSync(`${stem}.${FIRST}.wasm`, first);
  for (const [part, own] of records) {
    appendFileSync(`${stem}.${part}.wasm`, customSection('constants', Buffer.concat(own)));
  }
}

/**
 * Reads STEM.wasm and STEM.map, and writes STEM.first.wasm and a STEM.PART.wasm for each part of the manifest.
 * @type {(manifest: Manifest, stem: string) => void}
 */
function split(manifest, stem) {
  const module = readFileSync(`${stem}.wasm`);
  const map = readFileSync(`${stem}.map`, 'latin1');
  const { chunks, bySymbol } = linkGraph(map);
  const exportNames = WebAssembly.Module.exports(new WebAssembly.Module(module)).map(({ name }) => name);
  const exported = exportNames.flatMap((name) => bySymbol.get(name) ?? []);
  const parts = assign(chunks, exported, manifest);

  const lazy = Object.keys(manifest);
  writeFileSync(`${stem}.parts`, functionLists(module, parts, manifest), 'latin1');
  const outputs = [`--out-prefix=${stem}.raw.`, '-o', `${stem}.raw.${FIRST}.wasm`];
  binaryen('wasm-split', `${stem}.wasm`, '--multi-split', '-g', `--manifest=${stem}.parts`, ...outputs);
  for (const part of [FIRST, ...lazy]) {
    const file = `${stem}.${part}.wasm`;
    binaryen(
      'wasm-opt',
      `${stem}.raw.${part}.wasm`,
      '--duplicate-function-elimination',
      '--reorder-functions',
      '-o',
      file,
    );
    writeFileSync(file, namedInOrder(readFileSync(file)));
    binaryen('wasm-opt', file, '--reorder-functions-by-name', '-o', file);
  }
  moveConstants(stem, chunks, parts, map);
}

const [moduleFile = '', manifestFile] = process.argv.slice(2);
split(manifestFile ? JSON.parse(readFileSync(manifestFile, 'utf8')) : readParts(), moduleFile.replace(/\.wasm$/, ''));
