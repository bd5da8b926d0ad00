// Trains a variational autoencoder on pictures, and saves some that it draws as an array for NumPy.
//
//   node examples/vae.mjs "$(everygrad fetch fashion-mnist)" [EPOCHS] [SAMPLES.npy]
import { writeFileSync } from 'node:fs';
import * as eg from 'everygrad';

const { nn, F, optim, data } = eg;
const { Normal, klDivergence } = eg.distributions;
const [folder = '.', epochs = '3', out = 'samples.npy'] = process.argv.slice(2);

await eg.init();
const { images } = await eg.io.readImages(await eg.io.openFolder(folder));
const pixels = images.numel() / images.size(0);
const latent = 20;

class VAE extends nn.Module {
  encoder = new nn.Sequential(new nn.Linear(pixels, 400), new nn.ReLU());
  mean = new nn.Linear(400, latent);
  logScale = new nn.Linear(400, latent);
  decoder = new nn.Sequential(new nn.Linear(latent, 400), new nn.ReLU(), new nn.Linear(400, pixels));

  /** @param {eg.Tensor} x */
  forward(x) {
    const hidden = this.encoder.forward(x);
    const posterior = new Normal(this.mean.forward(hidden), this.logScale.forward(hidden).exp());
    return { logits: this.decoder.forward(posterior.rsample()), posterior };
  }
}

const model = new VAE();
const optimizer = new optim.Adam(model.parameters(), { lr: 1e-3 });
const loader = new data.DataLoader([images], { batchSize: 128, shuffle: true });

for (let epoch = 1; epoch <= Number(epochs); epoch++) {
  const total = eg.zeros([]);
  for await (const [batch] of loader) {
    eg.scope(() => {
      const x = batch.flatten(1).div(255);
      const { logits, posterior } = model.forward(x);
      const reconstruction = F.binaryCrossEntropyWithLogits(logits, x, { reduction: 'sum' });
      const loss = reconstruction.add(klDivergence(posterior, new Normal(0, 1)).sum());
      optimizer.zeroGrad();
      loss.backward();
      optimizer.step();
      total.add_(loss.detach());
    });
  }
  console.log(`epoch ${epoch}: loss ${((await total.item()) / images.size(0)).toFixed(1)}`);
}

const samples = model.decoder.forward(eg.randn([64, latent])).sigmoid();
writeFileSync(out, await eg.io.saveNpy(samples.view([64, ...images.shape.slice(1)])));
