// Gives a pretrained ResNet-18 a new last layer, trains that on a folder of pictures, and exports the model to ONNX.
// The folder has a subfolder for each class. Node decodes pictures with the package "sharp".
//
//   node examples/resnet18.mjs PICTURES OUT.onnx [MODEL]
import { writeFileSync } from 'node:fs';
import * as eg from 'everygrad';

const { F, optim, data, io } = eg;
const [pictures = '.', out = 'resnet18.onnx', name = 'timm/resnet18.a1_in1k'] = process.argv.slice(2);

await eg.init();
const { images, labels, classes } = await io.readImages(await io.openFolder(pictures), { size: 128 });
const [training, validation] = data.randomSplit(new data.TensorDataset(images, labels), [0.8, 0.2]);

const model = await eg.pretrained.resnet18(await io.openHub(name), { numClasses: classes.length });
model.requiresGrad_(false);
model.fc.requiresGrad_(true);
const classify = (/** @type {eg.Tensor} */ x) =>
  model.forward(data.normalize(x, [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]));

// The trainer gets only the last layer, so the others stay in evaluation mode and keep their running statistics.
const trainer = new eg.train.Trainer(
  model.fc,
  new optim.Adam(model.fc.parameters(), { lr: 3e-3 }),
  new data.DataLoader(training, {
    batchSize: 16,
    shuffle: true,
    transform: ([x, y]) => [data.randomHorizontalFlip(data.randomCrop(x, 128, 8)), y],
  }),
  ([x, target]) => {
    const output = classify(x);
    return { loss: F.crossEntropy(output, target), output, target };
  },
  {
    epochs: 8,
    validation: new data.DataLoader(validation, { batchSize: 16 }),
    metrics: ['accuracy'],
    restoreBest: true,
  },
);
const { metrics } = await trainer.fit();
console.log(`${classes.join(', ')}: validation accuracy ${metrics.val_accuracy}`);
writeFileSync(out, await io.exportOnnx(classify, images));
