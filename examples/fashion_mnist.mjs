// Trains a custom model with validation and metrics. Ctrl-C saves a checkpoint, and the next run resumes from it.
//
//   node examples/fashion_mnist.mjs "$(everygrad fetch fashion-mnist)" [CHECKPOINTS]
import * as eg from 'everygrad';

const { nn, F, optim, data } = eg;
const [folder = '.', checkpoints = 'checkpoints'] = process.argv.slice(2);

await eg.init();
const { images, labels, classes, testImages, testLabels } = await eg.io.readImages(await eg.io.openFolder(folder));
if (!testImages || !testLabels) throw new Error(`${folder} has no test images`);

const model = new nn.Sequential(
  ...[new nn.Conv2d(1, 16, 3, { padding: 1 }), new nn.BatchNorm2d(16), new nn.ReLU(), new nn.MaxPool2d(2)],
  ...[new nn.Flatten(), new nn.Dropout(0.2), new nn.Linear(4 * images.size(2) * images.size(3), classes.length)],
);
const loader = new data.DataLoader([images, labels], { batchSize: 64, shuffle: true });
const adam = new optim.Adam(model.parameters());
const epochs = 3;

const trainer = new eg.train.Trainer(
  model,
  adam,
  loader,
  ([x, target]) => {
    const output = model.forward(x.div(255));
    return { loss: F.crossEntropy(output, target), output, target };
  },
  {
    epochs,
    scheduler: new optim.lrScheduler.OneCycleLR(adam, 5e-3, { totalSteps: epochs * loader.length }),
    validation: new data.DataLoader([testImages, testLabels], { batchSize: 250 }),
    metrics: ['accuracy'],
    storage: await eg.io.openStorage(checkpoints),
  },
);

process.once('SIGINT', () => trainer.cancel());
const { status, metrics } = await trainer.fit({
  onEvent: ({ type, epoch, metrics }) => type === 'evaluation' && console.log(`epoch ${epoch}:`, metrics),
});
console.log(`${status}, with a test accuracy of ${metrics.val_accuracy}`);
