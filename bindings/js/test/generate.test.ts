// The generator of the bindings, run on a copy of the headers.
import { cpSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromRoot } from '../../../examples/web/server.mjs';
import { output, scratch, write } from './support/scratch.js';

function checkout() {
  const root = scratch();
  for (const path of [
    'include',
    'src',
    'tools/generate',
    'package.json',
    'bindings/js/parts.mjs',
    'bindings/js/parts.json',
  ]) {
    cpSync(fromRoot(path), join(root, path), { recursive: true });
  }
  const read = (path: string) => readFileSync(join(root, path), 'utf8');
  return {
    root,
    read,
    /** Appends declarations to a public header, or makes a new one. */
    declare(header: string, code: string, namespace = 'everygrad') {
      const path = `include/everygrad/${header}.h`;
      const isThere = statSync(join(root, path), { throwIfNoEntry: false });
      const before = isThere ? read(path) : '#pragma once\n#include "everygrad/tensor.h"\n';
      write(join(root, path), `${before}namespace ${namespace} {\n${code}\n}\n`);
    },
    generate: () => output(process.execPath, [join(root, 'tools/generate/main.mjs')]),
  };
}

test('a new op reaches every binding and two files of the table, though the generated headers are broken', async () => {
  const { root, read, declare, generate } = checkout();
  write(join(root, 'include/everygrad/generated/methods.inc'), 'Removed stale(const Tensor& input) const;\n');
  rmSync(join(root, 'include/everygrad/generated/in_place.inc'));
  declare(
    'ops',
    `/// Blends ½ of <each> @value, as in a\\b.
     /// A second line. Also in place.
     [[nodiscard]] Tensor blend(const Tensor& input, const IntList& dim = {1, 2},  // An aside.
                                std::string_view mode = "a;b//c");`,
  );
  await generate();

  const parameters = 'const IntList& dim = {1, 2}, std::string_view mode = "a;b//c"';
  expect(read('include/everygrad/generated/methods.inc')).toContain(
    `/// Blends ½ of <each> @value, as in a\\b. A second line.\nTensor blend(${parameters}) const;`,
  );
  expect(read('include/everygrad/generated/in_place.inc')).toContain(`blend_(const Tensor& input, ${parameters});`);
  expect(read('bindings/js/src/generated/methods.ts')).toMatch(/[' ]blend_[' ].*bindInPlace/);
  expect(read('bindings/android/everygrad/src/main/kotlin/everygrad/generated/everygrad.kt')).toContain('fun blend(');
  expect(read('docs/api.md')).toContain('`blend(input, dim=[1, 2], mode="a;b//c")`');

  const table = readdirSync(join(root, 'src/c_api/generated'), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(h|cpp)$/.test(name))
    .map((name) => `src/c_api/generated/${name}`);
  const changed = table.filter((path) => read(path) !== readFileSync(fromRoot(path), 'utf8'));
  expect(changed.sort()).toEqual(['src/c_api/generated/ops.cpp', 'src/c_api/generated/table.cpp']);
});

test('a new header is bound, except for what is internal, private or for C++ only', async () => {
  const { read, declare, generate } = checkout();
  declare(
    'signal',
    `Tensor hann(int64_t size);
     template <class T> Tensor hann(T size, T period);
     /// Internal: a helper.
     template <class T> T hidden_template(T value);
     int64_t hidden_count();  ///< Internal.
     namespace detail { void hidden_detail(); }
     class Filter {
      public:
       explicit Filter(double cutoff);
       Filter(const Filter&) = delete;
       bool operator==(const Filter& other) const;
       Tensor run(const Tensor& input) const { return input.sin(); }
      private:
       void hidden_method();
     };`,
    'everygrad::signal',
  );
  await generate();
  const names = read('src/c_api/generated/table.cpp').match(/(?<=\{")signal\.[\w.]+/g);
  expect(names).toEqual(['signal.Filter', 'signal.Filter.run', 'signal.hann']);
});

test('each declaration that cannot be bound is an error that names it', async () => {
  const { declare, generate } = checkout();
  declare(
    'signal',
    `template <class T> T twice(T value);
     enum class Window { hann };
     inline constexpr double kNyquist = 0.5;
     void unnamed(int64_t);
     class Filter { public: static Filter make(); struct State {}; };`,
    'everygrad::signal',
  );
  const message = await generate().then(String, ({ stderr }) => stderr);
  expect(message.match(/include\/everygrad\/signal\.h:\d+: .*/g)).toEqual(
    [
      '4: signal::twice cannot be bound: it is a template',
      '5: signal::Window cannot be bound: it is an enum, where PyTorch would take a string',
      '6: signal::kNyquist cannot be bound: it is a variable or a constant',
      '7: signal::unnamed cannot be bound: a parameter has no name',
      '8: signal::Filter::make cannot be bound: it is a static method',
      '8: signal::Filter::State cannot be bound: it is a nested class',
    ].map((fault) => `include/everygrad/signal.h:${fault}`),
  );
});

test.each([
  ['Tensor odd(const Tensor& input, long double scale);', /ops\.h: odd cannot be bound: long double has no TypeScript/],
  ['Tensor odd(const Tenser& input);', /ops\.h:\d+:\d+: error: unknown type name 'Tenser'/],
])('%s is an error', async (code, error) => {
  const { declare, generate } = checkout();
  declare('ops', code);
  await expect(generate()).rejects.toThrow(error);
});
