// A proxy that limits loopback to the bandwidth and latency of a real link. All connections share the bandwidth.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';

/** @import { AddressInfo, Socket } from 'node:net' */

/** Timers are coarse, so a sender may run this far ahead of the simulated link. */
const BACKLOG_MS = 5;

/**
 * Simulates one direction of the link. Returns a function that forwards one socket's bytes to another.
 * @param {number} bytesPerSecond
 * @param {number} delayMs
 */
function line(bytesPerSecond, delayMs) {
  let freeAt = 0;
  const until = (/** @type {number} */ time) =>
    time > performance.now() ? setTimeout(time - performance.now()) : null;
  return async (/** @type {Socket} */ from, /** @type {Socket} */ to) => {
    /** @type {Promise<unknown>} */
    let delivered = Promise.resolve();
    try {
      for await (const bytes of from.iterator({ destroyOnReturn: false })) {
        freeAt = Math.max(freeAt, performance.now()) + (1000 * bytes.length) / bytesPerSecond;
        const arrival = freeAt + delayMs;
        delivered = delivered.then(() => until(arrival)).then(() => to.write(bytes));
        await until(freeAt - BACKLOG_MS);
      }
    } catch {
      // The socket was reset. Close the other side too.
    }
    await delivered;
    to.end();
  };
}

/**
 * Returns a link that reaches the same coordinator through the proxy.
 * @param {string} link
 * @param {{ megabits: number, roundTripMs: number }} speed
 * @param {string} host Where the proxy listens.
 */
export async function throttle(link, { megabits, roundTripMs }, host = '127.0.0.1') {
  const url = new URL(link);
  const [up, down] = [line(megabits * 125_000, roundTripMs / 2), line(megabits * 125_000, roundTripMs / 2)];
  const proxy = createServer({ noDelay: true }, (worker) => {
    const coordinator = connect({ host: url.hostname, port: Number(url.port), noDelay: true });
    for (const socket of [worker, coordinator]) socket.on('error', () => {});
    up(worker, coordinator);
    down(coordinator, worker);
  });
  await once(proxy.listen(0, host).unref(), 'listening');
  return link.replace(url.host, `${host}:${/** @type {AddressInfo} */ (proxy.address()).port}`);
}
