import * as eg from 'everygrad';

await eg.init();
export const loss: number = await new eg.nn.Linear(2, 1)
  .forward(eg.ones([2]))
  .sum()
  .item();
// @ts-expect-error: a layer's sizes are numbers.
export const wrong = new eg.nn.Linear('2', 1);
