// Hooks, replaced layers, norms, averages, samplers and `func`, where TypeScript has code of its own around C++'s.
import { beforeAll, expect, test } from 'vitest';
import * as eg from '../../../dist/node.js';

const { nn, data, func, distributions } = eg;

beforeAll(() => eg.init({ device: 'cpu' }));

class Doubled extends nn.Module {
  gain = new nn.Parameter(eg.tensor(2));
  forward(x: eg.Tensor) {
    return x.mul(this.gain);
  }
}

test('hooks run on a module of your own, and on a layer deep inside a built-in one', async () => {
  const own = new Doubled();
  const handle = own.registerForwardPreHook((_, [x]) => x.add(1));
  own.registerForwardHook((_, __, y) => y.neg());
  expect(await own.forward(eg.tensor(1)).item()).toBe(-4);
  handle.remove();
  expect(await own.forward(eg.tensor(1)).item()).toBe(-2);

  const model = new eg.models.ResNet18(3).eval();
  const seen: eg.Tensor[] = [];
  model.getSubmodule('layer2.0.conv1').registerForwardHook((_, __, features) => {
    features.registerHook((grad) => seen.push(eg.keep(grad)));
    seen.push(eg.keep(features));
  });
  eg.scope(() =>
    model
      .forward(eg.randn([1, 3, 32, 32]))
      .sum()
      .backward(),
  );
  expect(seen.map(String)).toEqual(Array(2).fill('Tensor([1, 128, 4, 4], float32)'));
});

test("a module of your own takes a built-in layer's place, and trains, saves and exports there", async () => {
  const model = new eg.models.ResNet18(3);
  model.fc = new nn.Linear(512, 7);
  model.setSubmodule('layer1.0.bn1', new Doubled());
  const output = model.forward(eg.randn([2, 3, 32, 32]));
  expect(output.shape).toEqual([2, 7]);
  output.square().sum().backward();
  expect(model.parameters().every(({ grad }) => grad)).toBe(true);
  expect(Object.keys(model.stateDict()).filter((key) => key.startsWith('layer1.0.bn1'))).toEqual(['layer1.0.bn1.gain']);
  const x = eg.randn([2, 3, 32, 32]);
  const again = await eg.io.importOnnx(await eg.io.exportOnnx(model, x));
  expect(await again.forward(x).allclose(model.eval().forward(x), 1e-3, 1e-4)).toBe(true);
});

test('a norm changes the fields and the keys of its layer, which then loads its own state', async () => {
  const make = () =>
    new nn.Sequential(nn.utils.weightNorm(new nn.Linear(2, 3)), nn.utils.spectralNorm(new nn.Linear(3, 2)));
  const [model, other, x] = [make().eval(), make().eval(), eg.randn([4, 2])];
  expect(model.namedParameters().map(([key]) => key)).toEqual([
    '0.bias',
    '0.weight_g',
    '0.weight_v',
    '1.bias',
    '1.weight_orig',
  ]);
  other.loadStateDict(model.stateDict());
  expect(await other.forward(x).allclose(model.forward(x))).toBe(true);
  const plain = nn.utils.removeWeightNorm(nn.utils.weightNorm(new nn.Linear(2, 3)));
  expect(plain.weight.shape).toEqual([3, 2]);
});

test('an average follows a module of your own', async () => {
  const model = new Doubled();
  const ema = new eg.optim.swaUtils.AveragedModel(new Doubled(), { decay: 0.75 });
  for (const gain of [8, 0]) {
    model.gain.detach().fill_(gain);
    ema.updateParameters(model);
  }
  expect(await ema.forward(eg.tensor(1)).item()).toBe(6);
  expect(Object.keys(ema.stateDict())).toEqual(['n_averaged', 'module.gain']);
});

test('a recurrent layer takes a packed sequence, and gives one', async () => {
  const { packPaddedSequence, padPackedSequence } = nn.utils.rnn;
  const [gru, x] = [new nn.GRU(2, 3, { bidirectional: true, batchFirst: true }), eg.randn([2, 4, 2])];
  const { output, state } = gru.forward(packPaddedSequence(x, [2, 4], { batchFirst: true, enforceSorted: false }));
  const [padded, lengths] = padPackedSequence(output, { batchFirst: true });
  const alone = gru.forward(x.index(0, ':2'));
  expect(await lengths.tolist()).toEqual([2, 4]);
  expect(await padded.index(0, ':2').allclose(alone.output, 1e-4, 1e-6)).toBe(true);
  expect(await state.select(1, 0).allclose(alone.state, 1e-4, 1e-6)).toBe(true);
});

test('a loader takes a sampler, an array or a function, and no iterator that ends', async () => {
  const epoch = async (options: eg.data.DataLoaderOptions) => {
    const batches = [];
    for await (const [x] of new data.DataLoader([eg.arange(6)], options)) batches.push(await x.tolist());
    return batches;
  };
  const onlyLast = new data.WeightedRandomSampler([0, 0, 0, 0, 0, 1], 3);
  expect(await epoch({ batchSize: 2, sampler: onlyLast })).toEqual([[5, 5], [5]]);
  expect(await epoch({ batchSampler: new data.BatchSampler([3, 1, 2], 2, true) })).toEqual([[3, 1]]);
  expect(await epoch({ batchSampler: () => [[0], [4, 2]] })).toEqual([[0], [4, 2]]);
  await expect(epoch({ sampler: [1, 2].values() })).rejects.toThrow(/only once/);
});

test('func differentiates and maps functions, and leaves no tensor or gradient behind', async () => {
  const [x, layer] = [eg.tensor([1, 2]), new Doubled()];
  const before = eg.memory().tensors;
  const cubes = (v: eg.Tensor) => v.pow(3).sum();
  const results = eg.scope(() =>
    Promise.all(
      [
        func.grad(cubes)(x),
        func.hessian(cubes)(x),
        func.jacobian((v: eg.Tensor, power: number) => v.pow(power).flip(0))(x, 2),
        func.vmap(func.grad(cubes))(x),
        ...func.perSampleGrads((v) => layer.forward(v).square().sum(), [x], layer.parameters()),
      ].map((result) => result.flatten().tolist()),
    ),
  );
  expect([eg.memory().tensors - before, layer.gain.grad]).toEqual([0, null]);
  expect(await results).toEqual([
    [3, 12],
    [6, 0, 0, 12],
    [0, 4, 2, 0],
    [3, 12],
    [4, 16],
  ]);
});

test('a scope frees a distribution', async () => {
  const before = eg.memory().tensors;
  const divergence = eg.scope(() => {
    const { Normal, Independent, klDivergence } = distributions;
    const p = new Independent(new Normal(eg.ones([4]), 1), 1);
    return klDivergence(p, new Independent(new Normal(eg.zeros([4]), 1), 1)).item();
  });
  expect([eg.memory().tensors - before, await divergence]).toEqual([0, 2]);
});

test('an error names the function as TypeScript spells it', async () => {
  expect(() => eg.F.maxPool2d(eg.ones([1]), 2)).toThrow(/^maxPool2d: /);
  expect(() => eg.ones([2]).indexSelect(3, eg.arange(1))).toThrow(/^indexSelect: /);
  await expect(eg.io.loadSafetensors(new Uint8Array(3))).rejects.toThrow(/^loadSafetensors: /);
});
