// Trains a layer through a custom kernel, relu(x @ weight + bias) in one pass: its WGSL on WebGPU, and its fallback
// anywhere else.
//
//   node examples/custom_kernel.ts [webgpu]
import { readFileSync } from 'node:fs';
import type { CustomKernel, Tensor } from 'everygrad';
import * as eg from 'everygrad';

const plainLinearRelu = (x: Tensor, weight: Tensor, bias: Tensor) => x.matmul(weight).add(bias).relu();

const kernel: CustomKernel<[Tensor, Tensor, Tensor], [Tensor]> = {
  name: 'linearRelu',
  wgsl: readFileSync(new URL('linear_relu.wgsl', import.meta.url), 'utf8'),
  fallback: ({ inputs }) => [plainLinearRelu(...inputs)],
  backward({ inputs: [x, weight], outputs: [y], grads: [gradY] }) {
    const grad = gradY.mul(y.gt(0));
    return [grad.matmul(weight.t()), x.t().matmul(grad), grad.sum(0)];
  },
};

function linearRelu(x: Tensor, weight: Tensor, bias: Tensor): Tensor {
  const [m, k, n] = [x.size(0), x.size(1), weight.size(1)];
  // A shader cannot check its inputs, so its caller does.
  if (x.ndim !== 2 || `${weight.shape}` !== `${k},${n}` || `${bias.shape}` !== `${n}`) {
    throw new RangeError('linearRelu: the shapes must be [M, K], [K, N] and [N]');
  }
  const workgroups = [Math.ceil(n / 16), Math.ceil(m / 16)];
  return eg.runKernel(kernel, [x, weight, bias], { outputs: [{ shape: [m, n] }], workgroups, ints: [m, k, n] })[0];
}

const device = await eg.init({ device: process.argv[2] as eg.DeviceKind | undefined });
console.log(`device: ${device.name}`);

eg.manualSeed(0);
const x = eg.randn([200, 30]);
const target = eg.scope(() => plainLinearRelu(x, eg.randn([30, 20]).div(5), eg.rand([20])));
const weight = eg.zeros([30, 20], { requiresGrad: true });
const bias = eg.ones([20], { requiresGrad: true });
const adam = new eg.optim.Adam([weight, bias], { lr: 0.03 });
for (let step = 0; step <= 150; step++) {
  const loss = await eg.scope(() => {
    adam.zeroGrad();
    const loss = linearRelu(x, weight, bias).sub(target).square().mean();
    loss.backward();
    adam.step();
    return loss.item();
  });
  if (step % 50 === 0) console.log(`step ${step}: loss ${loss.toFixed(4)}`);
}
