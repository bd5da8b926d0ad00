// The FSRS example: its model on every backend, its reader of logs, and its page.
import { describe, expect, test } from 'vitest';
import { chromium, GPUS, useHost } from './support/hosts.js';

/** From the tests of fsrs-rs. */
// biome-ignore format: a row of seven
const GRADIENT = [
  -0.095688, -0.005161, -0.001225, 0.007462, 0.036508, -0.082112, 0.059396,
  -2.147484, 0.576265, -2.875132, 0.715488, -0.028994, 0.009917, -0.218922,
  -0.00178, -0.089381, 0.299141, 0.068104, -0.011605, -0.253982, 0.277005,
];

describe.each(['cpu', ...GPUS] as const)('on %s', (device) => {
  const run = useHost(chromium, device);

  test('the loss and its gradient are the known ones, and padding changes neither', async () => {
    const results = await run(async (eg, { load }) => {
      const { DEFAULTS, losses } = await load('examples/fsrs/model.js');
      const rows = (text: string) =>
        eg.tensor(text.split('|').map((row) => [...row].map((digit) => Number.parseInt(digit, 16))));
      const results = [];
      for (const padding of ['', '|0000|0000']) {
        const w = eg.tensor(DEFAULTS, { requiresGrad: true });
        const [days, grades] = [
          rows(`0000|0000|0001|0113|1335|366c${padding}`),
          rows(`1234|3424|1443|4333|3133|2334${padding}`),
        ];
        const loss = losses(w, [days, grades, eg.tensor([4, 11, 12, 23]), eg.tensor([1, 1, 1, 0])]).sum();
        loss.backward();
        results.push([await loss.item(), ...((await w.grad?.data()) ?? [])]);
      }
      return results;
    });
    const known = [4.0466027, ...GRADIENT].map((value) => expect.closeTo(value, device === 'cpu' ? 4 : 3));
    expect(results).toEqual([known, known]);
  });
});

describe('a log', () => {
  const run = useHost(chromium);
  const read = (log: string) =>
    run(
      async (_, { load }, text) =>
        (await load('examples/fsrs/reviews.js')).readItems(new Blob([text]), { timeZone: 'Asia/Kolkata' }),
      log,
    );

  test("is cut into days by the learner's clock, in any order of rows and columns", async () => {
    // 22:30 UTC is 4:00 there, when the day starts.
    const times = ['2024-03-01T10:00:00Z', '2024-03-01T22:29:00Z', '2024-03-01T22:31:00Z', '2024-03-05T00:00:00Z'];
    const rows = (write: (time: string) => unknown) =>
      times.map((time, i) => `${[3, 2, 1, 4][i]};${write(time)};7`).reverse();
    for (const write of [String, Date.parse]) {
      expect(await read(['review_rating;review_time;card_id', ...rows(write)].join('\r\n'))).toEqual([
        { days: [0, 0], grades: [3, 2], asked: 1, recalled: false },
        { days: [0, 0, 1], grades: [3, 2, 1], asked: 3, recalled: true },
      ]);
    }
    await expect(read('card_id,review_time,review_rating\n1,01/02/2024,3')).rejects.toThrow(/row 2.*ISO 8601/);
    await expect(read('card_id,review_time,review_rating\n1,2024-02-01,5')).rejects.toThrow(/row 2.*rating/);
  });
});

test("the page fits a forgetful learner's log better than the defaults do", async () => {
  await using host = await chromium();
  const { page } = host;
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const rows = ['card_id,review_time,review_rating'];
  for (let card = 0; card < 200; card++) {
    for (let review = 0, day = card, recalled = true; review < 6; review++, day += 1 + Math.floor(8 * random())) {
      recalled = review === 0 || random() < (recalled ? 0.6 : 0.3);
      rows.push(`${card},${Date.UTC(2024, 0, day, 12)},${recalled ? 3 : 1}`);
    }
  }
  await page.goto(new URL('/examples/fsrs/', page.url()).href);
  await page.setInputFiles('#log', { name: 'log.csv', mimeType: 'text/csv', buffer: Buffer.from(rows.join('\n')) });
  await page.getByText('Done').waitFor();
  expect(await page.innerText('#items')).toBe('1,000');
  expect(Number(await page.innerText('#after'))).toBeLessThan(0.9 * Number(await page.innerText('#before')));
  expect((await page.innerText('#parameters')).split(', ')).toHaveLength(21);
});
