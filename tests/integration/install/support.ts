// What the tests of installing share: a git URL for the working tree, folders, and a proxy that adds headers.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer, request, type Server } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { afterAll, onTestFinished } from 'vitest';
import { fromRoot } from '../../../examples/web/server.mjs';

/** Compiling the library anew takes this long on two slow cores. */
export const BUILD_TIMEOUT = 3_600_000;

export const ENCODER = `${process.env.EVERYGRAD_TEST_ENCODER}`;
export const REQUESTS = fromRoot('examples/requests.csv');

/** A user's environment has none of what `npm run` and Vitest add. */
export const ENVIRONMENT = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|NODE_ENV$|TEST$)/.test(name))),
  NEXT_TELEMETRY_DISABLED: '1',
};

/** What a program prints. If it fails, the error holds the end of that. */
export function run(cwd: string, [program = '', ...args]: string[], env: object = {}): Promise<string> {
  return new Promise((resolve, reject) =>
    execFile(program, args, { cwd, env: { ...ENVIRONMENT, ...env }, maxBuffer: 2 ** 28 }, (error, out, err) =>
      error ? reject(new Error(`${error.message.slice(0, 300)}\n${(out + err).slice(-4000)}`)) : resolve(out),
    ),
  );
}

/** A folder outside the checkout, which lasts for the tests around the call. */
export function outside(): string {
  const folder = mkdtempSync(join(tmpdir(), 'everygrad-'));
  // This can take a minute, and Vitest fails a worker that blocks for so long.
  afterAll(() => rm(folder, { recursive: true }), 300_000);
  return folder;
}

/** Commits the working tree, as it stands, to a new repository in `folder`. Gives its URL. */
export async function publish(folder: string): Promise<string> {
  const listed = await run(fromRoot(''), ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of listed.split('\0')) {
    if (file && existsSync(fromRoot(file))) cpSync(fromRoot(file), join(folder, file));
  }
  const git = ['git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', '-c', 'commit.gpgsign=false'];
  for (const command of ['init --initial-branch=main', 'add .', 'commit --message=test']) {
    await run(folder, [...git, ...command.split(' ')]);
  }
  return pathToFileURL(folder).href;
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

export async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), 'close');
  return port;
}

export async function untilAnswered(url: string): Promise<void> {
  for (let tries = 0; tries < 600; tries++) {
    if (await fetch(url).catch(() => undefined)) return;
    await setTimeout(200);
  }
  throw new Error(`nothing answers at ${url}`);
}

/** Puts a proxy before the server at `url` for this test, which adds `headers`. Gives the URL through it. */
export async function withHeaders(url: string, headers: Record<string, string>): Promise<string> {
  const { hostname: host, port } = new URL(url);
  const proxy = createServer((asked, answer) => {
    const options = { host, port, path: asked.url, method: asked.method, headers: asked.headers };
    const onward = request(options, (got) =>
      got.pipe(answer.writeHead(got.statusCode ?? 502, { ...got.headers, ...headers })),
    );
    asked.pipe(onward).on('error', () => answer.destroy());
  });
  // Development servers keep a WebSocket to their pages.
  proxy.on('upgrade', ({ url: path, headers: given }, socket) => {
    const lines = Object.entries(given).map(([name, value]) => `${name}: ${value}\r\n`);
    const onward = connect(Number(port), host);
    onward.write(`GET ${path} HTTP/1.1\r\n${lines.join('')}\r\n`);
    for (const end of [socket, onward]) end.on('error', () => end.destroy());
    socket.pipe(onward).pipe(socket);
  });
  onTestFinished(() => proxy.close().closeAllConnections());
  return Object.assign(new URL(url), { port: await listen(proxy) }).href;
}
