// A small file server on loopback, for the page and for the package's tests.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The headers that let a page share memory with its workers, and so use threads. */
export const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.css', 'text/css'],
  ['.js', 'text/javascript'],
  ['.mjs', 'text/javascript'],
  ['.wasm', 'application/wasm'],
]);

/** Resolves a path relative to the repository root. */
export const fromRoot = (/** @type {string} */ path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** @typedef {{ url: string, close(): void }} Server */

/**
 * Serves each folder under its URL prefix. The first matching prefix wins. Port 0 picks a free port.
 * @param {Record<string, string>} folders
 * @param {Record<string, string>} headers
 * @returns {Promise<Server>}
 */
export async function serve(folders, headers, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves every "..", and nothing is decoded after it, so a path cannot leave its folder.
      const path = new URL(request.url ?? '', 'http://localhost').pathname.replace(/\/$/, '/index.html');
      const [prefix = '', folder] = Object.entries(folders).find(([start]) => path.startsWith(start)) ?? [];
      if (!folder) throw new Error('no such folder');
      const body = await readFile(join(folder, path.slice(prefix.length)));
      const type = TYPES.get(extname(path)) ?? 'application/octet-stream';
      response.writeHead(200, { ...headers, 'content-type': type }).end(body);
    } catch {
      response.writeHead(404, headers).end();
    }
  });
  await new Promise((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', () => resolve(null)));
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}/`, close: () => server.close().closeAllConnections() };
}

/** Serves the example pages, and the IDX files in the folder `data`. The result's `url` is the playground's. */
export async function servePage(/** @type {string} */ data, port = 0) {
  const folders = { '/data/': data, '/uplot/': fromRoot('node_modules/uplot/dist') };
  const ours = Object.fromEntries(['dist', 'docs', 'examples'].map((name) => [`/${name}/`, fromRoot(name)]));
  const server = await serve({ ...folders, ...ours }, ISOLATION, port);
  return { ...server, url: `${server.url}examples/web/` };
}
