// The far end of a Node host: it runs each function that it is sent, and answers with the result.
import * as eg from '../../../../dist/node.js';
import * as inside from './inside.mjs';

process.on('message', async (/** @type {{ source: string, argument: unknown }} */ { source, argument }) => {
  try {
    process.send?.({ value: await new Function(`return ${source}`)()(eg, inside, argument) });
  } catch (error) {
    process.send?.({ error: /** @type {Error} */ (error).stack });
  }
});
