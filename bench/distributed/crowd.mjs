// Joins a run with many real workers in one process. The arguments are the link, their number, and the model's size.
import * as eg from '../../dist/node.js';

const [link = '', workers, parameters] = process.argv.slice(2);
await eg.init({ device: 'cpu', threads: 1 });
const dataset = [eg.randn([1, Number(parameters)])];

await Promise.all(
  Array.from({ length: Number(workers) }, () => {
    const model = new eg.nn.Linear(Number(parameters), 1, false);
    const step = (/** @type {eg.Tensor[]} */ [x]) => model.forward(/** @type {eg.Tensor} */ (x)).sum();
    return eg.distributed.join(link, { model, step, dataset, optimizer: new eg.optim.SGD(model.parameters(), 1e-3) });
  }),
);
