// usage: ./dev bench onnx [cpu|webgpu] [BATCH] [SIDE]
// Times training steps of the built-in ResNet-18 in Node, in turn with those of its own export, imported again.
import * as eg from '../dist/node.js';

const [device = 'cpu', batch = '16', side = '96'] = process.argv.slice(2);
const { name } = await eg.init({ device: /** @type {'cpu' | 'webgpu'} */ (device) });
const images = eg.randn([Number(batch), 3, Number(side), Number(side)]);
const labels = eg.randint(10, [Number(batch)]);
const builtIn = new eg.models.ResNet18(10);
const imported = (await eg.io.importOnnx(await eg.io.exportOnnx(builtIn, images))).train();

const runs = Object.entries({ 'built in': builtIn, imported }).map(([label, model]) => ({
  label,
  model,
  optimizer: new eg.optim.Adam(model.parameters(), { lr: 1e-4 }),
  times: /** @type {number[]} */ ([]),
}));
for (let step = 0; step < 15; step++) {
  for (const { model, optimizer, times } of runs) {
    const start = performance.now();
    await eg.scope(() => {
      optimizer.zeroGrad();
      const loss = eg.F.crossEntropy(model.forward(images), labels);
      loss.backward();
      optimizer.step();
      return loss.item();
    });
    times.push(performance.now() - start);
  }
}
console.log(`${name}, batches of ${batch} at ${side} pixels`);
for (const { label, times } of runs) console.log(`${label}: ${times.sort((a, b) => a - b)[7]?.toFixed(1)} ms a step`);
