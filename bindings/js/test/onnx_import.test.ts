// The ONNX importer from TypeScript and from the command. tests/io/onnx_import_test.cpp compares models with PyTorch's.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import * as eg from '../../../dist/node.js';
import { fromRoot } from '../../../examples/web/server.mjs';
import { chromium } from './support/hosts.js';
import { everygrad, python, scratch, writeColours } from './support/scratch.js';

const FILES = fromRoot('tests/fixtures/onnx_files');

beforeAll(() => eg.init({ device: 'cpu' }));

test("most of ONNX's own operator tests pass, and the others are refused", async () => {
  const folder = scratch();
  await python('tests/python/onnx_operator_tests.py', folder);
  const arrays = async (file: string) => {
    const { tensors } = await eg.io.load(readFileSync(join(folder, file)));
    return Object.keys(tensors).map((_, i) => tensors[`arr_${i}`] as eg.Tensor);
  };
  const names = readdirSync(folder).flatMap((file) => file.match(/.*(?=\.onnx$)/) ?? []);
  const [passed, wrong]: [string[], string[]] = [[], []];
  for (const name of names) {
    const [inputs, wanted] = [await arrays(`${name}.in.npz`), await arrays(`${name}.out.npz`)];
    try {
      using model = await eg.io.importOnnx(readFileSync(join(folder, `${name}.onnx`)));
      const outputs = await model.run(inputs);
      const agree = await eg.scope(() =>
        Promise.all(
          wanted.map((want, i) => {
            const got = outputs[i] as eg.Tensor;
            const slack = got.dtype === 'float16' ? 5e-3 : /dft|stft/.test(name) ? 1e-3 : 1e-5;
            return `${got.shape}` === `${want.shape}` && got.float().allclose(want.float(), 1e-3 + slack, slack, true);
          }),
        ),
      );
      (agree.every(Boolean) ? passed : wrong).push(name);
      for (const tensor of outputs) tensor.dispose();
    } catch (error) {
      if (!(error instanceof eg.EverygradError)) throw error;
    }
    for (const tensor of [...inputs, ...wanted]) tensor.dispose();
  }
  expect(wrong).toEqual([]);
  expect(passed.length).toBeGreaterThan(0.85 * names.length);
});

test('a page downloads the importer when it is first used, and trains what it imports', async () => {
  await using host = await chromium({});
  const fetched: string[] = [];
  host.page.on('request', (request) => fetched.push(request.url()));
  await host.run(async (eg) => {
    await eg.init({ device: 'cpu' });
    await eg.io.exportOnnx(new eg.nn.Linear(2, 2), eg.ones([1, 2]));
  });
  expect(fetched.filter((url) => url.endsWith('.onnx.wasm'))).toEqual([]);
  const [first, last] = await host.run(
    async (eg, _, bytes) => {
      const model = await eg.io.importOnnx(Uint8Array.from(bytes));
      const [x, adam] = [eg.randn([4, 3, 8, 8]), new eg.optim.Adam(model.parameters(), { lr: 0.05 })];
      const losses = [];
      for (let step = 0; step < 20; step++) {
        adam.zeroGrad();
        const loss = model.forward(x).square().mean();
        loss.backward();
        adam.step();
        losses.push(await loss.item());
      }
      return [losses[0], losses.at(-1)];
    },
    [...readFileSync(join(FILES, 'layers.onnx'))],
  );
  expect(last).toBeLessThan(Number(first) / 4);
});

test('the command inspects an ONNX classifier, predicts with it, and fine-tunes it under a new head', async () => {
  const folder = scratch();
  const pictures = await writeColours(join(folder, 'pictures'), 20);
  const [base, red] = [join(FILES, 'external.onnx'), join(pictures, 'red/1.jpeg')];
  const [tuned, exported] = [join(folder, 'model.safetensors'), join(folder, 'model.onnx')];
  expect(await everygrad('inspect', base)).toMatch(/conv\.weight.*4, 3, 3, 3/);
  expect(await everygrad('predict', base, red)).toMatch(/1\.jpeg,[0-4],/);
  expect(await everygrad('train', '--images', pictures, '--from', base, '--out', tuned)).toContain('accuracy: 100.0%');
  await everygrad('export', tuned, '--out', exported);
  for (const model of [tuned, exported]) expect(await everygrad('predict', model, red)).toMatch(/1\.jpeg,red,/);
  const pipeline = await eg.tasks.loadPipeline(readFileSync(tuned));
  expect(pipeline.classes()).toEqual(['blue', 'red']);
});
