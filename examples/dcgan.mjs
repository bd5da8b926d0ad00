// Trains a deep convolutional GAN on square pictures, and saves some that it draws as an array for NumPy.
//
//   node examples/dcgan.mjs "$(everygrad fetch fashion-mnist)" [EPOCHS] [SAMPLES.npy]
import { writeFileSync } from 'node:fs';
import * as eg from 'everygrad';

const { nn, F, optim, data } = eg;
const [folder = '.', epochs = '2', out = 'samples.npy'] = process.argv.slice(2);

await eg.init();
const { images } = await eg.io.readImages(await eg.io.openFolder(folder));
const [channels, quarter] = [images.size(1), images.size(2) / 4];
const [latent, width] = [64, 32];
const halving = { stride: 2, padding: 1, bias: false };

const generator = new nn.Sequential(
  ...[
    new nn.ConvTranspose2d(latent, 2 * width, quarter, { bias: false }),
    new nn.BatchNorm2d(2 * width),
    new nn.ReLU(),
  ],
  ...[new nn.ConvTranspose2d(2 * width, width, 4, halving), new nn.BatchNorm2d(width), new nn.ReLU()],
  ...[new nn.ConvTranspose2d(width, channels, 4, halving), new nn.Tanh()],
);
const discriminator = new nn.Sequential(
  ...[new nn.Conv2d(channels, width, 4, halving), new nn.LeakyReLU(0.2)],
  ...[new nn.Conv2d(width, 2 * width, 4, halving), new nn.BatchNorm2d(2 * width), new nn.LeakyReLU(0.2)],
  ...[new nn.Conv2d(2 * width, 1, quarter), new nn.Flatten(0)],
);
for (const layer of [...generator.modules(), ...discriminator.modules()]) {
  if (layer instanceof nn.Conv2d || layer instanceof nn.ConvTranspose2d) nn.init.normal_(layer.weight, 0, 0.02);
}

const optimizerG = new optim.Adam(generator.parameters(), { lr: 2e-4, betas: [0.5, 0.999] });
const optimizerD = new optim.Adam(discriminator.parameters(), { lr: 2e-4, betas: [0.5, 0.999] });
const loader = new data.DataLoader([images], { batchSize: 64, shuffle: true, dropLast: true });

const draw = (/** @type {number} */ count) => generator.forward(eg.randn([count, latent, 1, 1]));
const scaled = (/** @type {eg.Tensor} */ bytes) => bytes.div(127.5).sub(1);

/** The discriminator's loss, if `pictures` are real (1) or drawn (0). @type {(pictures: eg.Tensor, label: number) => eg.Tensor} */
function lossOf(pictures, label) {
  const logits = discriminator.forward(pictures);
  return F.binaryCrossEntropyWithLogits(logits, eg.fullLike(logits, label));
}

/** How far the drawn pictures' mean and deviation are from the real ones', for an average pixel. */
function gap() {
  const moments = (/** @type {eg.Tensor} */ pictures) => eg.stack(eg.stdMean(pictures, 0));
  return eg.scope(() => eg.noGrad(() => F.l1Loss(moments(draw(512)), moments(scaled(images.index(':512')))).item()));
}

console.log(`untrained: gap ${(await gap()).toFixed(3)}`);
for (let epoch = 1; epoch <= Number(epochs); epoch++) {
  for await (const [batch] of loader) {
    eg.scope(() => {
      const fake = draw(batch.size(0));
      optimizerD.zeroGrad();
      lossOf(scaled(batch), 1).add(lossOf(fake.detach(), 0)).backward();
      optimizerD.step();

      optimizerG.zeroGrad();
      lossOf(fake, 1).backward();
      optimizerG.step();
    });
  }
  console.log(`epoch ${epoch}: gap ${(await gap()).toFixed(3)}`);
}
writeFileSync(out, await eg.io.saveNpy(draw(64).add(1).div(2)));
