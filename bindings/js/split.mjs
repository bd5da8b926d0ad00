// Cuts the parts that not every page needs out of a linked wasm module, functions by their names, and strings by
// their source files. runtime.ts loads a part before anything calls into it.
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { customSection, dataSegment } from './wasm_file.mjs';

const PARTS = {
  gpu: /everygrad::(webgpu|webgl|shader)::/,
  // A trainer takes a Storage before it needs anything else of io.
  io: /everygrad::(io::(?!Storage\b)|pretrained::|tasks::|sketch::|distributed::|train::DataParallel::|c_api::later_)|nlohmann::|Run::(save|load|capture|apply|take_sketch|store|store_evaluation|resume|restore_best)\b/,
};
const SOURCES = { gpu: /parts\.dir.*\/backends\//, io: /parts\.dir(?!.*\/backends\/)/ };
/** In the order of their names, like functions lie together, and compress better. */
const PASSES = ['--reorder-functions-by-name', '--duplicate-function-elimination'];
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

/** @type {(tool: string, ...args: string[]) => string} */
const binaryen = (tool, ...args) =>
  execFileSync(join(process.env.EM_BINARYEN_ROOT ?? '', 'bin', tool), [...FEATURES, ...args], {
    encoding: 'latin1',
    maxBuffer: 2 ** 29,
  });

/**
 * The part of each function that has one. One with no name of a part goes with its callers, if they are all in one.
 * @param {string} text The module, disassembled.
 */
function deal(text) {
  const [head = '', ...bodies] = text.split('\n (func ');
  const NAME = /\$("[^"]*"|[^\s()]+)/g;
  const namesIn = (/** @type {string} */ part) =>
    [...part.matchAll(NAME)].map((match) => `${match[1]}`.replace(/^"|"$/g, ''));
  const indirect = new Set(namesIn((head.match(/^ \((elem|export|start) .*/gm) ?? []).join('\n')));
  /** @type {Map<string, string[]>} */
  const callees = new Map(
    bodies.map((body) => [
      namesIn(body.slice(0, body.indexOf('\n')))[0] ?? '',
      namesIn((body.match(/call \$.*/g) ?? []).join('\n')),
    ]),
  );
  const named = (/** @type {string} */ name) => Object.entries(PARTS).find(([, pattern]) => pattern.test(name))?.[0];

  /** @type {Map<string, string>} The first part is ''. */
  const parts = new Map();
  const queue = [...callees.keys()].filter((name) => named(name) || indirect.has(name));
  for (const name of queue) parts.set(name, named(name) ?? '');
  for (const caller of queue) {
    for (const callee of (callees.get(caller) ?? []).filter((name) => callees.has(name) && !named(name))) {
      const [own, theirs = ''] = [parts.get(callee), parts.get(caller)];
      if (own === theirs || own === '') continue;
      parts.set(callee, own === undefined ? theirs : '');
      queue.push(callee);
    }
  }
  return parts;
}

/**
 * Blanks each part's own constants in the first part, and gives them to it as a section: an address, then the bytes.
 * @param {string} stem
 */
function moveConstants(stem) {
  const rows = [...readFileSync(`${stem}.map`, 'latin1').matchAll(/^ *(\w+) +\w+ +(\w+) +(\S*\.rodata\S*)$/gm)].map(
    ([, address = '', size = '', name = '']) => ({
      start: Number.parseInt(address, 16),
      size: Number.parseInt(size, 16),
      name,
    }),
  );
  const { start: base = 0, size = 0 } = rows.find(({ name }) => name === '.rodata') ?? {};
  const first = readFileSync(`${stem}.first.wasm`);
  const constants = dataSegment(first, size);
  const whole = Buffer.from(constants);
  for (const [part, source] of Object.entries(SOURCES)) {
    const own = rows.filter(
      ({ name }) => source.test(name) && /\.L\.str|\.rodata\._ZZ?N(8nlohmann|.*_GLOBAL__N_)/.test(name),
    );
    for (const { start, size } of own) constants.fill(0, start - base, start - base + size);
    const [from, to] = [
      Math.min(...own.map(({ start }) => start)),
      Math.max(...own.map(({ start, size }) => start + size)),
    ];
    const content = Buffer.concat([Buffer.from(Uint32Array.of(from).buffer), whole.subarray(from - base, to - base)]);
    appendFileSync(`${stem}.${part}.wasm`, customSection('constants', content));
  }
  writeFileSync(`${stem}.first.wasm`, first);
}

/**
 * Splits the module in `file`, unless that has been done. Gives the file of each part, by the end of its name.
 * @param {string} file
 */
export function split(file) {
  const stem = file.replace(/\.wasm$/, '');
  const files = new Map([
    ['', `${stem}.first.wasm`],
    ...Object.keys(PARTS).map((part) => /** @type {const} */ ([`.${part}`, `${stem}.${part}.wasm`])),
  ]);
  const time = (/** @type {string} */ path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const changed = Math.max(time(file), time(fileURLToPath(import.meta.url)));
  if ([...files.values()].every((path) => time(path) > changed)) return files;

  const dealt = [...deal(binaryen('wasm-dis', file))];
  const lists = Object.keys(PARTS).map((part) =>
    [part, ...dealt.filter(([, own]) => own === part).map(([name]) => name)].join('\n'),
  );
  writeFileSync(`${stem}.parts`, `${lists.join('\n\n')}\n`, 'latin1');
  binaryen(
    'wasm-split',
    file,
    '--multi-split',
    '-g',
    `--manifest=${stem}.parts`,
    `--out-prefix=${stem}.raw.`,
    '-o',
    `${stem}.raw.first.wasm`,
  );
  for (const path of files.values()) {
    binaryen('wasm-opt', path.replace(stem, `${stem}.raw`), ...PASSES, '-o', path);
  }
  moveConstants(stem);
  return files;
}
