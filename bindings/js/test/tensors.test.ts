// Making, calling and reading tensors, and how long they live.
import { describe, expect, test } from 'vitest';
import { HOSTS, useHost } from './support/hosts.js';

describe.each(HOSTS)('$name', ({ open }) => {
  const run = useHost(open);

  test('each kind of array gives its dtype', async () => {
    const made = await run((eg) =>
      Promise.all(
        [
          eg.tensor([
            [1, 2],
            [3, 4],
          ]),
          eg.tensor(7),
          eg.tensor([true, false]),
          eg.tensor([]),
          eg.tensor([16777217], { dtype: 'int32' }),
          eg.tensor(Float64Array.of(0.5)),
          eg.tensor(Int16Array.of(-3)),
          eg.tensor(BigInt64Array.of(-5n)),
          eg.tensor(Uint8Array.of(9, 1, 2).subarray(1), { shape: [2, 1] }),
          eg.tensor(Uint8Array.of(0, 2), { dtype: 'bool' }),
          eg.full([1], 2),
          eg.arange(2).mul(3),
          eg.arange(2).mul(0.5),
        ].map(async (t) => `${t.dtype} ${JSON.stringify(await t.tolist())}`),
      ),
    );
    expect(made).toEqual([
      'float32 [[1,2],[3,4]]',
      'float32 7',
      'bool [true,false]',
      'float32 []',
      'int32 [16777217]',
      'float32 [0.5]',
      'int32 [-3]',
      'int32 [-5]',
      'uint8 [[1],[2]]',
      'bool [false,true]',
      'float32 [2]',
      'int32 [0,3]',
      'float32 [0,0.5]',
    ]);
  });

  test('16-bit floats are rounded when made, and read as float32', async () => {
    const made = await run(async (eg) => {
      const half = eg.tensor([0.1, 65520, -3], { dtype: 'float16' });
      const data = await half.data();
      const large = eg.tensor(new Float32Array(40001).fill(257), { dtype: 'bfloat16' });
      return {
        dtypes: [half.dtype, half.bfloat16().dtype, half.float().half().dtype, half.add(half.bfloat16()).dtype],
        data: `${data.constructor.name} ${data}`,
        items: [await half.index([2]).item(), await large.mean().item(), await large.index([[0, 40000]]).tolist()],
      };
    });
    expect(made).toEqual({
      dtypes: ['float16', 'bfloat16', 'float16', 'float32'],
      data: 'Float32Array 0.0999755859375,Infinity,-3',
      items: [-3, 256, [256, 256]],
    });
  });

  test('autocast nests, turns off, and ends with its function', async () => {
    const seen = await run((eg) => {
      const layer = new eg.nn.Linear(2, 2);
      const dtype = () => `${eg.getAutocastDtype()} ${layer.forward(eg.ones([2])).dtype}`;
      const inside = eg.autocast('float16', () => [eg.autocast('bfloat16', dtype), eg.autocast(null, dtype), dtype()]);
      try {
        eg.autocast('float16', () => layer.forward(eg.ones([3])));
      } catch (error) {
        inside.push((error as Error).message.slice(0, 'linear'.length));
      }
      return [...inside, dtype()];
    });
    expect(seen).toEqual(['bfloat16 bfloat16', 'null float32', 'float16 float16', 'linear', 'null float32']);
  });

  test('a module converts its floats in place', async () => {
    const dtypes = await run((eg) => {
      const model = new eg.nn.Sequential(new eg.nn.Linear(2, 2), new eg.nn.BatchNorm1d(2));
      const held = [...model.parameters(), ...model.buffers()];
      model
        .forward(eg.randn([3, 2]))
        .sum()
        .backward();
      const output = model.to('bfloat16').forward(eg.randn([3, 2]).bfloat16());
      return [output.dtype, held[0]?.grad?.dtype, ...held.map((tensor) => tensor.dtype)];
    });
    expect(dtypes).toEqual([...Array(8).fill('bfloat16'), 'int32']);
  });

  test('arguments go by position or by name, and tuples have their fields', async () => {
    const values = await run(async (eg) => {
      const x = eg.tensor([
        [1, 5],
        [4, 2],
      ]);
      const best = x.max({ dim: 1 });
      const sums = [x.sum(1, true), eg.sum(x, 1, { keepdim: true }), x.sum({ keepdim: true, dim: [1] })];
      return [await eg.cat(sums, 1).tolist(), await best.indices.tolist(), best[0] === best.values, x.add_(1) === x];
    });
    expect(values).toEqual([
      [
        [6, 6, 6],
        [6, 6, 6],
      ],
      [1, 0],
      true,
      true,
    ]);
  });

  test('a wrong call throws an Error that names the cause', async () => {
    const errors = await run((eg, { failure }) => {
      const x = eg.ones([2, 3]);
      const calls = [
        () => x.matmul(eg.ones([4, 5])),
        () => x.sum({ keepDims: true } as never),
        () => x.flatten({ start_dim: 1 } as never),
        () => x.softmax(0.5),
        () => x.sum(0, { dim: 1 } as never),
        () => eg.zeros([1], { dtype: 'int64' as never }),
        () => x.expand([4, 2, 3]).add_(1),
        () => Number(x),
        () => x.item(),
        () => eg.tensor([[1], [2, 3]]),
        () => eg.tensor(['1'] as never),
        () => eg.tensor(BigInt64Array.of(2n ** 31n)),
        () => eg.tensor([1, 2], { shape: [3] }),
        () => eg.scope(() => x.indexSelect(0, eg.tensor([7], { dtype: 'int32' })).data()),
        () => eg.scope(async () => {}),
        () => eg.noGrad(async () => {}),
      ];
      return Promise.all(calls.map(failure));
    });
    const patterns = [
      /^invalid_argument: matmul: .*\[2, 3\] and \[4, 5\]/,
      /sum: unknown argument "keepDims"/,
      /unknown argument "start_dim".*startDim/,
      /softmax: dim must be an integer, not 0.5/,
      /dim is given twice/,
      /dtype must be .*"int32".*not "int64"/,
      /add_: .*view/,
      /item\(\)/,
      /item: .*\[2, 3\]/,
      /ragged/,
      /numbers or booleans/,
      /range of int32/,
      /tensor: .*\[3\]/,
      /^out_of_range: .*indexSelect/,
      /scope: .*async/,
      /noGrad: .*async/,
    ];
    expect(errors).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
  });

  test('a scope frees all but what it returns or keeps, also when it throws', async () => {
    const facts = await run(async (eg, { failure }) => {
      const lost: unknown[] = [];
      const kept = [eg.ones([1])];
      const before = eg.memory().tensors;
      const result = eg.scope(() => {
        const inner = eg.scope(() => [eg.ones([1]).add(1), kept.push(eg.keep(eg.full([1], 7)))] as const)[0];
        lost.push(inner);
        return { deep: [{ sum: inner.add(1) }] };
      });
      await failure(() => eg.scope(() => eg.ones([2]).reshape([3])));
      return {
        alive: eg.memory().tensors - before,
        values: [
          await result.deep[0]?.sum.item(),
          await kept[1]?.item(),
          await eg.scope(() => eg.ones([4]).sum().item()),
        ],
        lost: await failure(() => eg.relu(lost[0] as never)),
      };
    });
    expect(facts).toEqual({ alive: 2, values: [3, 7, 4], lost: expect.stringMatching(/relu: .*disposed.*keep/) });
  });

  test('disposing a handle harms no other, nor a graph, nor a pending read', async () => {
    const values = await run(async (eg) => {
      const x = eg.tensor([3], { requiresGrad: true });
      const square = x.square();
      const loss = square.sum();
      const pending = square.item();
      square.dispose();
      square[Symbol.dispose]();
      loss.backward();
      x.grad?.dispose();
      return [await pending, await x.grad?.item(), eg.noGrad(() => x.mul(2)).requiresGrad, eg.isGradEnabled()];
    });
    expect(values).toEqual([9, 6, false, true]);
  });

  test('the garbage collector frees what no scope did, with one warning', async () => {
    const facts = await run(async (eg, { collectGarbage }) => {
      const warnings: string[] = [];
      console.warn = (text) => warnings.push(text);
      const before = eg.memory().tensors;
      for (let i = 0; i < 1000; i++) eg.ones([8]).add(i);
      await collectGarbage(() => eg.memory().tensors <= before);
      return { freed: eg.memory().tensors <= before, warnings };
    });
    expect(facts).toEqual({ freed: true, warnings: [expect.stringContaining('scope')] });
  });

  test('a loop with no scope does not fill the memory', async () => {
    const peak = await run(async (eg) => {
      const weight = eg.ones([1], { requiresGrad: true });
      const sgd = new eg.optim.SGD([weight], { lr: 0.01 });
      const before = eg.memory().bytes;
      let most = 0;
      for (let step = 0; step < 60; step++) {
        weight.grad = null;
        const loss = eg.ones([4e6]).mul(weight).add(1).mul(2).mean();
        loss.backward();
        sgd.step();
        await loss.item();
        most = Math.max(most, eg.memory().bytes - before);
      }
      return most;
    });
    // Left alone, the sixty steps would hold 3.6 GiB.
    expect(peak).toBeLessThan(2 ** 31);
  });

  test('a chain of 100,000 ops is freed with no backward', async () => {
    const kept = await run((eg) => {
      const before = eg.memory().bytes;
      const end = eg.scope(() => {
        let y = eg.tensor(0, { requiresGrad: true });
        for (let i = 0; i < 100_000; i++) y = y.abs();
        return y;
      });
      end.dispose();
      return eg.memory().bytes - before;
    });
    expect(kept).toBeLessThanOrEqual(0);
  });

  test('a chain of 100,000 ops goes backward and is freed', async () => {
    const grad = await run((eg) =>
      eg.scope(() => {
        const x = eg.tensor(0, { requiresGrad: true });
        let y = x;
        for (let i = 0; i < 100_000; i++) y = y.add(1);
        y.backward();
        return x.grad?.item();
      }),
    );
    expect(grad).toBe(1);
  });

  test('a loop of reads lets other tasks run', async () => {
    const fired = await run(async (eg) => {
      let fired = false;
      setTimeout(() => (fired = true));
      const x = eg.ones([1]);
      for (let i = 0; i < 1e6 && !fired; i++) await x.item();
      return fired;
    });
    expect(fired).toBe(true);
  });

  test('a seed repeats, and debug mode names the first NaN', async () => {
    const facts = await run(async (eg, { failure }) => {
      const draws = [5, 5, 6].map((seed) => {
        eg.manualSeed(seed);
        return eg.rand([]).item();
      });
      const [a, b, c] = await Promise.all(draws);
      eg.setDebugMode(true);
      const nan = await failure(() => eg.scope(() => eg.tensor([-1]).sqrt().exp()));
      eg.setDebugMode(false);
      return [a === b, a === c, nan];
    });
    expect(facts).toEqual([true, false, expect.stringMatching(/sqrt.*NaN/)]);
  });
});
