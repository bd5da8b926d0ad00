// What `everygrad serve` lets in, and what it gives out.
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { binary, Stage } from '../../bench/distributed/programs.mjs';
import { write } from '../../bindings/js/test/support/scratch.js';
import { fromRoot } from '../../examples/web/server.mjs';
import { makeCertificate, workInNode, writePoints } from './support.js';

/** The status of a request whose path is sent just as it is written. */
async function statusCode(link: string, path: string, headers: Record<string, string> = {}): Promise<number> {
  const [response] = await once(
    get({ host: '127.0.0.1', port: new URL(link).port, path, headers, agent: false }),
    'response',
  );
  return response.resume().statusCode;
}

/** An open socket, or why there is none. */
function open(link: string, headers: Record<string, string> = {}): Promise<WebSocket | string> {
  const socket = new WebSocket(`ws://127.0.0.1:${new URL(link).port}/socket`, { headers });
  return once(socket, 'open').then(
    () => socket,
    (error) => error.message,
  );
}

test('the token guards the status and the run', async () => {
  await using stage = new Stage();
  const server = await stage.serve(...writePoints(stage), '--steps', 5, '--token', 'a secret/é');
  expect(await statusCode(server.link, '/status')).toBe(401);
  expect(await statusCode(server.link, '/status', { authorization: 'Bearer a secret' })).toBe(401);
  const wrong = stage.work(server.link, '--token', 'a guess');
  expect(await wrong.ended).toBe(3);
  expect(wrong.notes).toContain('the token is wrong or missing');
  expect(await statusCode(server.link, '/status', { authorization: 'Bearer a%20secret%2F%C3%A9' })).toBe(200);
  expect(await stage.work(server.link).ended).toBe(0);
});

test('a worker names what is wrong with a link, and keeps its token out of the message', async () => {
  await using stage = new Stage();
  const { host } = new URL((await stage.serve('--no-model')).link);
  const faults = {
    [host]: 'must begin with http://',
    [`ftp://${host}/`]: 'must begin with http://',
    'http://': 'and a host',
    'http://127.0.0.1:65536/': 'Port number',
    [`http://user@${host}/`]: 'Credentials',
    [`http://${host}/a b`]: 'has a space',
  };
  for (const [link, cause] of Object.entries(faults)) {
    const worker = stage.work(`${link}#token=hidden`);
    expect(await worker.ended, link).not.toBe(0);
    expect(worker.notes).toContain(cause);
    expect(worker.notes).not.toContain('hidden');
  }
});

test('a link may have the scheme ws, a query, and a token with a lone percent sign', async () => {
  await using stage = new Stage();
  const { link } = await stage.serve(...writePoints(stage), '--steps', 5, '--token', '100% a+b');
  expect(link).toMatch(/#token=100%25%20a%2Bb$/);
  expect(await stage.work(`ws://${new URL(link).host}?x=1#token=100%%20a+b`).ended).toBe(0);
});

test('only its own pages, and those of the sites named, may connect', async () => {
  await using stage = new Stage();
  const { link } = await stage.serve('--no-model', '--origin', 'https://friend.example');
  const { origin, port } = new URL(link);
  for (const allowed of [origin, 'https://friend.example'])
    expect(await open(link, { origin: allowed })).toBeInstanceOf(WebSocket);
  for (const other of ['https://friend.example.org', 'http://127.0.0.1:1', 'null']) {
    expect(await open(link, { origin: other })).toContain('403');
    expect(await statusCode(link, '/status', { origin: other })).toBe(403);
  }
  const renamed = { host: `other.example:${port}`, origin: `http://other.example:${port}` };
  expect(await open(link, renamed)).toContain('403');
  expect(await statusCode(link, '/status', renamed)).toBe(403);
});

test('it serves no file outside its own', async () => {
  await using stage = new Stage();
  const secret = write(join(stage.folder, 'secret.txt'), 'secret');
  for (const name of ['index.html', 'model.js', '.hidden']) write(join(stage.folder, 'page', name), name);
  symlinkSync(secret, join(stage.folder, 'page/link.txt'));
  const { link } = await stage.serve('--no-model', '--page', 'page');
  expect(await (await fetch(link)).text()).toBe('index.html');
  for (const path of ['/model.js', '/everygrad/index.js', '/dashboard']) expect(await statusCode(link, path)).toBe(200);
  const outside = [
    '/../secret.txt',
    '/%2e%2e/secret.txt',
    '/everygrad/../package.json',
    secret,
    '/link.txt',
    '/.hidden',
  ];
  for (const path of outside) expect(await statusCode(link, path), path).toBe(404);
  expect((await fetch(link, { method: 'DELETE' })).status).toBe(405);
});

test('messages, connections and their rate are limited', async () => {
  await using stage = new Stage();
  const { link } = await stage.serve('--no-model', '--max-connections', 3);
  const sockets = [await open(link), await open(link), await open(link)] as [WebSocket, WebSocket, WebSocket];
  expect(await open(link)).toBeTypeOf('string');
  sockets[0].send(Buffer.alloc(2 ** 16 + 2));
  expect((await once(sockets[0], 'close'))[0]).toBe(1009);
  await expect.poll(() => open(link)).toBeInstanceOf(WebSocket);

  const slow = await stage.serve('--no-model', '--connections-per-second', 1, '--heartbeat', 0.1, '--out', 'slow');
  const tries = [];
  for (let i = 0; i < 10; i++) tries.push(await open(slow.link));
  expect(tries.filter((socket) => socket instanceof WebSocket).length).toBeOneOf([6, 7]);
  // Neither one that never says hello, nor one that never asks for anything, may stay.
  await once(tries[0] as WebSocket, 'close');
  const plain = await stage.serve('--no-model', '--out', 'plain');
  await once(connect(Number(new URL(plain.link).port), '127.0.0.1').resume(), 'close');
});

test('native workers and Node join over wss, if they trust its certificate', async () => {
  await using stage = new Stage();
  await makeCertificate(stage);
  const server = await stage.serve(
    ...writePoints(stage),
    '--steps',
    20,
    '--min-workers',
    3,
    '--certificate',
    'cert.pem',
    '--key',
    'key.pem',
  );
  expect(server.link).toMatch(/^https:/);
  const trust = ['--certificate-authority', 'cert.pem'];
  for (const refusing of [
    stage.work(server.link),
    stage.work(server.link.replace('127.0.0.1', 'localhost'), ...trust),
  ]) {
    expect(await refusing.ended).toBe(3);
    expect(refusing.notes).toContain('its certificate is not trusted');
  }
  // In a mount namespace of the worker's own, the system's bundle holds that certificate alone.
  const workWithBundle = (variables: string) => {
    const mount = 'mount --bind cert.pem /etc/ssl/certs/ca-certificates.crt';
    const work = `exec env -u SSL_CERT_FILE ${variables} "$0" work "$1" --device cpu --threads 1 --json`;
    return stage.start('unshare', ['-rm', 'sh', '-c', `${mount} && ${work}`, binary('everygrad'), server.link]);
  };
  const overridden = workWithBundle('SSL_CERT_FILE=/dev/null');
  expect([await overridden.ended, overridden.notes]).toEqual([3, expect.stringContaining('is not trusted')]);
  const node = workInNode(stage, server.link, '', { NODE_EXTRA_CA_CERTS: 'cert.pem' });
  for (const worker of [stage.work(server.link.replace('https', 'wss'), ...trust), workWithBundle(''), node]) {
    expect(await worker.line('result')).toMatchObject({ status: 'finished', samples: expect.toSatisfy((n) => n > 0) });
  }
});

test('mistakes are named', async () => {
  await using stage = new Stage();
  const { link } = await stage.serve('--no-model', '--out', 'first');
  const cases: [(string | number)[], number, string][] = [
    [['serve', '--no-model', '--port', 0, '--out', 'first'], 3, 'another run is saving'],
    [['serve', '--no-model', '--port', new URL(link).port], 3, 'cannot listen on port'],
    [['serve', '--no-model', '--quorum', 2], 2, '--mode federated'],
    [['serve', '--mode', 'federated', '--epochs', 2], 2, '--mode sync or local'],
    [['serve', '--no-model', '--page', '.'], 1, '--out must name a file outside it'],
    [['work', '127.0.0.1:1'], 1, 'must begin with http://'],
    [['work', `${link}elsewhere/`], 3, 'status 404'],
    [['work', link], 3, 'workers that bring their own model'],
  ];
  for (const [args, status, part] of cases) {
    const program = stage.everygrad(...args);
    expect([await program.ended, program.notes]).toEqual([status, expect.stringContaining(part)]);
  }
});

test.for([
  ['C++', 'Node'],
  ['Node', 'C++'],
])('a %s coordinator and a %s worker estimate pi', async ([first, second]) => {
  await using stage = new Stage();
  const run = (language = '', argument = '0') =>
    language === 'C++'
      ? stage.start(binary('monte_carlo_pi'), [argument])
      : stage.start(process.execPath, [fromRoot('examples/monte_carlo_pi.mjs'), argument]);
  const coordinator = run(first);
  const worker = run(second, (await coordinator.line('')).text);
  expect([await coordinator.ended, await worker.ended], coordinator.notes + worker.notes).toEqual([0, 0]);
  for (const { text } of [await coordinator.line('', 2), await worker.line('')]) {
    expect(Number(text.replace('pi is about ', ''))).toBeCloseTo(Math.PI, 2);
  }
});
