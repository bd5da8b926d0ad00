// Custom tasks and messages on your own server: workers throw darts, and the coordinator estimates pi.
//   node examples/monte_carlo_pi.mjs [PORT]   runs the coordinator, and prints its link
//   node examples/monte_carlo_pi.mjs LINK     runs a worker; monte_carlo_pi.cpp can join the same link
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import * as eg from 'everygrad';
import { WebSocketServer } from 'ws';

const TASKS = 40;
const DARTS = 250_000;

/** @param {string} link */
const work = (link) =>
  eg.distributed.join(link, {
    name: 'Node',
    onTask(_name, { numbers: { seed = 0, darts = 0 } }) {
      eg.manualSeed(seed);
      return { tensors: { hits: eg.rand([darts, 2]).square().sum(1).lt(1).sum() } };
    },
    onEvent: ({ type, name, payload }) =>
      type === 'message' && console.log(`${name} is about ${payload.numbers.value}`),
  });

/**
 * Connects a coordinator to the server's sockets, and yields its events until the run is done.
 * @param {eg.distributed.Coordinator} coordinator
 * @param {WebSocketServer} server
 */
async function* events(coordinator, server) {
  /** @type {Map<number, () => void>} */
  const flushes = new Map();
  server.on('connection', (socket) => {
    const connection = coordinator.connect();
    let isSending = false;
    // Send one message at a time, so that messages do not pile up for a slow worker.
    const flush = () => {
      if (isSending) return;
      const message = coordinator.nextMessage(connection);
      if (!message) return coordinator.isOpen(connection) || socket.close();
      isSending = true;
      socket.send(message, () => {
        isSending = false;
        flush();
      });
    };
    flushes.set(connection, flush);
    socket.on('message', (message) => coordinator.receive(connection, /** @type {Buffer} */ (message)));
    socket.on('error', () => socket.terminate());
    socket.on('close', () => flushes.delete(connection) && coordinator.disconnect(connection));
  });
  while (!coordinator.done || flushes.size > 0) {
    yield* coordinator.advance();
    for (const connection of coordinator.takePending()) flushes.get(connection)?.();
    await setTimeout(Math.min(1000 * coordinator.sleepSeconds, 2));
  }
  server.close();
}

/** @param {number} port */
async function coordinate(port) {
  const token = randomUUID();
  const coordinator = await eg.distributed.Coordinator.create({ mode: 'tasks', token });
  for (let seed = 0; seed < TASKS; seed++) coordinator.submit('darts', { numbers: { seed, darts: DARTS } });
  const server = new WebSocketServer({ host: '127.0.0.1', port, path: '/socket', maxPayload: 2 ** 16 + 1 });
  await once(server, 'listening');
  console.log(
    `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}/#token=${token}`,
  );

  let [hits, results] = [0, 0];
  for await (const { type, reason, payload } of events(coordinator, server)) {
    if (type === 'failed') throw new Error(reason);
    if (type !== 'result') continue;
    hits += Number(await payload.tensors.hits?.item());
    if (++results < TASKS) continue;
    const value = (4 * hits) / (TASKS * DARTS);
    console.log(`pi is about ${value}`);
    coordinator.send('pi', { numbers: { value } });
    coordinator.finish();
  }
}

const [argument = '8790'] = process.argv.slice(2);
await eg.init({ device: 'cpu' });
await (argument.includes('://') ? work(argument) : coordinate(Number(argument)));
