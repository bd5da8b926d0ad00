// split.mjs, on a small C++ program that has a first part and two lazy ones.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fromRoot } from '../../../examples/web/server.mjs';
import { scratch, write } from './support/scratch.js';

const MANIFEST = { gpu: ['src/gpu/'], io: ['src/io/', 'src/train/save.cpp'] };

const SOURCES: Record<string, string> = {
  'src/shared.h': `
    int length(const char* text);
    int multiply(int a, int b);
    int draw(); int read(); int save();
    // Both lazy parts compile this class, and call it only through its vtable. The linker keeps one copy.
    struct Shared { virtual int size() const { return length("used by both lazy parts"); } };
    int size_of(const Shared& shared);`,
  'src/main.cpp': `
    int length(const char* text) { return *text ? 1 + length(text + 1) : 0; }
    int multiply(int a, int b) { return a * b * 0x123456; }
    int size_of(const Shared& shared) { return shared.size(); }
    extern "C" int run(int which) { return which == 0 ? length("first") : which == 1 ? draw() : read() + save(); }`,
  'src/gpu/draw.cpp': 'int draw() { return size_of(Shared()) + length("only in gpu"); }',
  'src/io/read.cpp': 'int read() { return size_of(Shared()) + length("only in io") + multiply(0, 1); }',
  'src/train/save.cpp': 'int save() { return length("only in save"); }',
};

/** Compiles, links and splits. Returns the bytes of each part. */
function build(sources: Record<string, string>, manifest: object = MANIFEST) {
  const cwd = scratch();
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd, stdio: 'pipe' });
  for (const [path, text] of Object.entries(sources)) write(join(cwd, path), text);
  const objects = Object.keys(sources)
    .filter((path) => path.endsWith('.cpp'))
    .map((path) => {
      const object = `test.dir/${path}.o`;
      write(join(cwd, dirname(object), '.keep'), '');
      const options = ['--no-default-config', '--target=wasm32', '-fno-rtti', '-include', 'src/shared.h'];
      run('clang++', ...options, '-c', path, '-o', object);
      return object;
    });
  const options = ['--no-entry', '-O0', '--no-demangle', '--export=run', '--export=__wasm_call_ctors'];
  run('wasm-ld', ...options, '--Map=test.map', ...objects, '-o', 'test.wasm');
  write(join(cwd, 'parts.json'), JSON.stringify(manifest));
  run(process.execPath, fromRoot('bindings/js/split.mjs'), 'test.wasm', 'parts.json');
  const part = (name: string) => readFileSync(join(cwd, `test.${name}.wasm`));
  return { first: part('first'), gpu: part('gpu'), io: part('io') };
}

/** Starts the first part, loads the others that are given, and returns the program's function. */
function start(first: Buffer<ArrayBuffer>, ...lazy: Buffer<ArrayBuffer>[]) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(first));
  (exports.__wasm_call_ctors as () => void)();
  const memory = new Uint8Array((exports.memory as WebAssembly.Memory).buffer);
  for (const module of lazy.map((bytes) => new WebAssembly.Module(bytes))) {
    for (const section of WebAssembly.Module.customSections(module, 'constants')) {
      for (let rest = Buffer.from(section); rest.length > 0; rest = rest.subarray(8 + rest.readUInt32LE(4))) {
        memory.set(rest.subarray(8, 8 + rest.readUInt32LE(4)), rest.readUInt32LE(0));
      }
    }
    new WebAssembly.Instance(module, { '': exports });
  }
  return exports.run as (which: number) => number;
}

test('each lazy part has what only it uses, and runs without the other', () => {
  const parts = build(SOURCES);
  const holders = (content: string | Buffer) =>
    Object.entries(parts).flatMap(([name, bytes]) => (bytes.includes(content) ? name : []));
  expect(['only in gpu', 'only in io', 'only in save', 'used by both'].map(holders)).toEqual([
    ['gpu'],
    ['io'],
    ['io'],
    ['first'],
  ]);
  // The constant of `multiply`, in LEB128. That function is in no listed file, and follows its one caller.
  expect(holders(Buffer.of(0xd6, 0xe8, 0xc8, 0))).toEqual(['io']);

  const { first, gpu, io } = parts;
  expect([start(first)(0), start(first, gpu)(1), start(first, io)(2)]).toEqual([5, 23 + 11, 23 + 10 + 12]);
  expect(() => start(first, gpu)(2)).toThrow(WebAssembly.RuntimeError);
});

test('renaming functions, and files within a folder, moves no code', () => {
  const rename = (text: string) => text.replace(/\bdraw\b/g, 'io_draw').replace(/\bread\b/g, 'webgpu_read');
  const renamed = Object.fromEntries(Object.entries(SOURCES).map((entry) => entry.map(rename)));
  const sizes = (parts: Record<string, Buffer>) => Object.values(parts).map(({ length }) => length);
  expect(sizes(build(renamed))).toEqual(sizes(build(SOURCES)));
});

test('a new file in a lazy folder adds under 1 KB to the first download', () => {
  const noise = (i: number) => Math.imul(i + 1, 0x9e3779b9) >>> 4;
  const lines = (line: (i: number) => string) => Array.from({ length: 300 }, (_, i) => line(i)).join('\n');
  const family = `
    static const int kTable[] = {${lines((i) => `${noise(i) % 999983},`)}};
    ${lines((i) => `static int layer${i}(int x) { return x * ${noise(i)} + length("${noise(i + 300)}") + kTable[x]; }`)}
    int family(int x) { return ${lines((i) => `layer${i}(x) +`)} 0; }`;
  const before = build(SOURCES);
  const after = build({
    ...SOURCES,
    'src/io/read.cpp': 'int family(int x); int read() { return family(1); }',
    'src/io/models/family.cpp': family,
  });
  const growth = (part: 'first' | 'io') => gzipSync(after[part]).length - gzipSync(before[part]).length;
  expect(growth('io')).toBeGreaterThan(5000);
  expect(growth('first')).toBeLessThan(1000);
});

test("a lazy file's static initializer runs before its part is loaded", () => {
  const { first, io } = build({
    ...SOURCES,
    'src/train/save.cpp': `int measure() { return length("at startup"); }
      static const int size = measure();
      int save() { return size; }`,
  });
  expect(start(first, io)(2)).toBe(23 + 10 + 10);
});

test.each(['src/gone/', 'src/train/gone.cpp', 'src/io'])('the entry %s matches nothing, and is an error', (entry) => {
  const manifest = { ...MANIFEST, io: [...MANIFEST.io, entry] };
  expect(() => build(SOURCES, manifest)).toThrow(`the part "io" lists ${entry}, which matches no linked source file`);
});
