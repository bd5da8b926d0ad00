// Firefox and WebKit as hosts. Each only opens a page, which takes the tests' bodies over a WebSocket.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WebSocketServer } from 'ws';
import type { Host } from '../../../bindings/js/test/support/hosts.js';
import { fromRoot, ISOLATION, serve } from '../../../examples/web/server.mjs';
import { freePort, untilAnswered } from '../install/support.js';

/** Opens a URL with a new profile in a folder. Gives a function that ends the browser. */
type Launch = (url: string, folder: string) => Promise<() => Promise<unknown>>;

function start(program: string, args: string[], folder: string) {
  // WebKitGTK shares no memory unless it is told to, where Safari does.
  const env = { ...process.env, HOME: folder, JSC_useSharedArrayBuffer: '1' };
  const child = spawn(program, args, { env, stdio: 'ignore' });
  const ended = once(child, 'exit');
  return async () => child.kill() && (await ended);
}

const FIREFOX_PREFERENCES = {
  // WebGPU is not on by default on Linux, and software adapters are not allowed.
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  'webgl.force-enabled': true,
  'dom.max_script_run_time': 0,
  // Firefox then reaches loopback alone, and does not call home.
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
};

export const firefox: Launch = async (url, folder) => {
  const lines = Object.entries(FIREFOX_PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});`);
  writeFileSync(join(folder, 'user.js'), lines.join('\n'));
  return start('firefox-esr', ['--no-remote', '--offline', '--profile', folder, url], folder);
};

export const webkit: Launch = async (url, folder) => {
  const port = await freePort();
  const stop = start('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], folder);
  const ask = async (method: string, path: string, body?: object) => {
    const answer = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    if (!answer.ok) throw new Error(`WebKitWebDriver: ${await answer.text()}`);
    return (await answer.json()).value;
  };
  try {
    await untilAnswered(`http://127.0.0.1:${port}/status`);
    const { sessionId } = await ask('POST', 'session', { capabilities: {} });
    await ask('POST', `session/${sessionId}/url`, { url });
    return () => ask('DELETE', `session/${sessionId}`).finally(stop);
  } catch (error) {
    await stop();
    throw error;
  }
};

export async function open(launch: Launch, headers: Record<string, string> = ISOLATION): Promise<Host> {
  const server = await serve({ '/encoder/': `${process.env.EVERYGRAD_TEST_ENCODER}`, '/': fromRoot('') }, headers);
  const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(sockets, 'listening');
  const folder = mkdtempSync(join(tmpdir(), 'everygrad-'));
  const connected = once(sockets, 'connection');
  const stop = await launch(
    `${server.url}tests/integration/browsers/?port=${(sockets.address() as AddressInfo).port}`,
    folder,
  );
  const [socket] = await connected;
  const closed = once(socket, 'close').then(() => ['{"error": "the page has gone"}']);
  return {
    async run(body, argument) {
      socket.send(JSON.stringify({ source: String(body), argument }));
      const reply = JSON.parse(String((await Promise.race([once(socket, 'message'), closed]))[0]));
      if (reply.error) throw new Error(reply.error);
      return reply.value;
    },
    async [Symbol.asyncDispose]() {
      await stop();
      sockets.close();
      server.close();
      rmSync(folder, { recursive: true, maxRetries: 10 });
    },
  };
}
