// Fits a line to noisy points, with a hand-written training loop.
//
//   node examples/regression.mjs
import * as eg from 'everygrad';

await eg.init();
const x = eg.rand([256]).mul(4).sub(2);
const y = x
  .mul(3)
  .sub(1)
  .add(eg.randn([256]).mul(0.1));

const slope = eg.zeros([], { requiresGrad: true });
const intercept = eg.zeros([], { requiresGrad: true });
const sgd = new eg.optim.SGD([slope, intercept], { lr: 0.1 });
for (let step = 0; step < 100; step++) {
  eg.scope(() => {
    sgd.zeroGrad();
    eg.F.mseLoss(x.mul(slope).add(intercept), y).backward();
    sgd.step();
  });
  await eg.data.pace();
}
console.log(`slope ${(await slope.item()).toFixed(1)}, intercept ${(await intercept.item()).toFixed(1)}`);
