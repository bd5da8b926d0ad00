// What TypeScript adds to the generated API for those who port a model: spread lists, custom functions, containers.
import { describe, expect, test } from 'vitest';
import type * as Everygrad from '../../../dist/index.js';
import { chromium, GPUS, NODES, useHost } from './support/hosts.js';

type Tensor = Everygrad.Tensor;
type Context = Everygrad.autograd.FunctionContext;

describe.each(NODES)('in $name', ({ open }) => {
  const run = useHost(open);

  test('lists may be spread, and flags choose what is returned', async () => {
    const results = await run(async (eg) => {
      const x = eg.arange(24).view(2, 3, 4).float();
      const { indices } = eg.F.maxPool1d(x, 2, { returnIndices: true });
      const [rows] = await eg.eye(2).nonzero({ asTuple: true });
      const tensors = [
        eg.zeros(2, 3, { dtype: 'int32' }),
        x.permute(2, 0, 1).T,
        x.mT.long(),
        eg.einsum('bij,bkj->bik', x, x),
        x.index('...', null, '1::2'),
        x.index(1, [0, 2]),
        x.where(x.gt(3), 0).bool(),
        indices,
        rows,
      ];
      return [...tensors.map(String), x.indexPut_([0, ':', -1], 7) === x, await x.index(0, 0).format(1)];
    });
    expect(results).toEqual([
      'Tensor([2, 3], int32)',
      'Tensor([3, 2, 4], float32)',
      'Tensor([2, 4, 3], int32)',
      'Tensor([2, 3, 3], float32)',
      'Tensor([2, 3, 1, 2], float32)',
      'Tensor([2, 4], float32)',
      'Tensor([2, 3, 4], bool)',
      'Tensor([2, 3, 2], int32)',
      'Tensor([2], int32)',
      true,
      'tensor([0., 1., 2., 7.])',
    ]);
  });

  test('a function has its own backward, also twice, and leaves no tensor behind', async () => {
    const results = await run(async (eg, { failure }) => {
      class Power extends eg.autograd.Function {
        static forward(context: Context, x: Tensor, exponent: number) {
          context.saveForBackward(x);
          context.exponent = exponent;
          return x.pow(exponent);
        }
        static backward({ savedTensors: [x], exponent }: Context, grad: Tensor) {
          if (exponent === 0) throw new RangeError('of my own');
          return [grad.mul(Number(exponent)).mul((x as Tensor).pow(Number(exponent) - 1)), null];
        }
      }
      const before = eg.memory().tensors;
      const second = await eg.scope(() => {
        const x = eg.tensor(2, { requiresGrad: true });
        const [slope] = eg.autograd.grad(Power.apply(x, 3), x, { createGraph: true });
        slope?.backward();
        return x.grad?.item();
      });
      const thrown = await failure(() =>
        eg.scope(() => Power.apply(eg.tensor(1, { requiresGrad: true }), 0).backward()),
      );
      return [second, thrown, eg.memory().tensors - before];
    });
    expect(results).toEqual([12, 'RangeError: of my own', 0]);
  });

  test('containers name their items, and a summary counts them', async () => {
    const results = await run(async (eg, { failure }) => {
      const { nn } = eg;
      class Net extends nn.Module {
        blocks = new nn.ModuleList([new nn.Linear(2, 3), new nn.ReLU()]);
        heads = new nn.ModuleDict({ memory: new nn.GRU(3, 1, { bias: false }) });
      }
      const net = new Net();
      net.apply((module) => module instanceof nn.Linear && nn.init.zeros_(module.weight));
      net.heads.requiresGrad_(false);
      const encoder = new nn.TransformerEncoder(new nn.TransformerEncoderLayer(4, 2, 6), 2);
      return [
        Object.keys(net.stateDict()),
        await net.parameters()[0]?.abs().sum().item(),
        net.summary().split('\n'),
        [...encoder.layers].map((layer) => layer.selfAttn.outProj instanceof nn.Linear),
        await failure(() => net.heads.set('train', net.heads.get('memory'))),
        await failure(() => net.blocks.at(2)),
        await failure(() => Object.assign(new nn.Dropout(), { p: 0 })),
      ];
    });
    expect(results).toEqual([
      ['blocks.0.weight', 'blocks.0.bias', 'heads.memory.weight_ih_l0', 'heads.memory.weight_hh_l0'],
      0,
      [
        'Module                Tensors                                                 Parameters',
        'Net                                                                                   21',
        '  blocks: ModuleList                                                                   9',
        '    0: Linear         weight [3, 2], bias [3]                                          9',
        '    1: ReLU                                                                            0',
        '  heads: ModuleDict                                                                   12',
        '    memory: GRU       weight_ih_l0 [3, 3] frozen, weight_hh_l0 [3, 1] frozen          12',
        '21 parameters, of which 9 are trained',
      ],
      [true, true],
      expect.stringContaining('"train"'),
      'invalid_argument: ModuleList: there is no item 2 among 2',
      'invalid_argument: Dropout: p is fixed when the module is made',
    ]);
  });

  test('a group takes each kind of option, and a plateau its metric', async () => {
    const options = await run((eg) => {
      const params = [eg.ones([2, 2], { requiresGrad: true })];
      const muon = new eg.optim.Muon([{ params, nsCoefficients: [1, 2, 3], adjustLrFn: 'match_rms_adamw' }], { lr: 1 });
      const plateau = new eg.optim.lrScheduler.ReduceLROnPlateau(muon, { patience: 0, minLr: 0.5 });
      for (const loss of [1, 2]) plateau.step(loss);
      return { ...muon.paramGroups[0] };
    });
    expect(options).toMatchObject({ lr: 0.5, nsCoefficient3: 3, matchRmsAdamw: 1 });
  });
});

describe.each(['cpu', ...GPUS] as const)('%s in Chromium', (device) => {
  const run = useHost(() => chromium(), device);

  test('a checkpoint gives the same gradients in less memory', async () => {
    const [plain, checkpointed] = await run(async (eg) => {
      const { nn } = eg;
      const stage = () => [new nn.Linear(16, 16), new nn.Tanh(), new nn.Dropout(0.25)];
      const blocks = new nn.ModuleList(
        Array.from({ length: 6 }, () => new nn.Sequential(...stage(), ...stage(), ...stage())),
      );
      const step = async (checkpoints: boolean) => {
        eg.manualSeed(1);
        const total = eg.scope(() => {
          blocks.zeroGrad();
          let x = eg.randn([4096, 16]);
          for (const block of blocks) {
            const forward = (input: Tensor, scale: number) => block.forward(input).mul(scale);
            x = checkpoints ? eg.checkpoint(forward, x, 3) : forward(x, 3);
          }
          x.square().mean().backward();
          return eg.stack(blocks.parameters().map((parameter) => (parameter.grad as Tensor).norm())).sum();
        });
        return { total: await total.item(), peak: eg.memory().peakBytes };
      };
      const first = await step(true);
      return [await step(false), first] as const;
    });
    expect(checkpointed.total).toBeCloseTo(plain.total, 3);
    expect(checkpointed.peak).toBeLessThan(0.6 * plain.peak);
  });

  test('each optimizer takes the steps that it takes on the CPU', async () => {
    const gaps = await run(async (eg) => {
      const here = eg.zeros([]).device;
      const cpu = await eg.init({ device: 'cpu' });
      const { SGD, Adam, AdamW, RMSprop, Adagrad, Muon } = eg.optim;
      const train = (
        Optimizer: new (params: Tensor[], lr: number) => Everygrad.optim.Optimizer,
        device: Everygrad.Device,
      ) => {
        const parameter = eg.arange(12, { device }).view(3, 4).square().sin().requiresGrad_();
        const optimizer = new Optimizer([parameter], 0.05);
        for (let step = 0; step < 5; step++) {
          optimizer.zeroGrad();
          parameter.exp().sum().backward();
          eg.nn.utils.clipGradValue_(parameter, 2);
          optimizer.step();
        }
        return parameter.to(cpu);
      };
      return Promise.all(
        [SGD, Adam, AdamW, RMSprop, Adagrad, Muon].map((kind) =>
          train(kind, here).sub(train(kind, cpu)).abs().max().item(),
        ),
      );
    });
    expect(Math.max(...gaps)).toBeLessThan(1e-4);
  });
});
