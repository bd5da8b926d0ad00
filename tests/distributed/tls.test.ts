// Encryption: the certificate that `serve` makes, a real proxy, and hosts on a network of their own.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Stage } from '../../bench/distributed/programs.mjs';
import { write } from '../../bindings/js/test/support/scratch.js';
import { fromRoot } from '../../examples/web/server.mjs';
import { freePort } from '../integration/install/support.js';
import { makeCertificate, workInNode, writePoints, writeSites } from './support.js';

test('serve keeps the certificate that it makes, and workers pin it', async () => {
  await using stage = new Stage();
  const flags = [...writePoints(stage), '--steps', 20, '--min-workers', 2, '--tls', '--token', 'secret'];
  const first = await stage.serve(...flags, '--out', 'first');
  const server = await stage.serve(...flags);
  expect(server.link).toMatch(/^https:\/\/127\.0\.0\.1:\d+\/\?fingerprint=[\da-f]{64}#token=secret$/);
  const { search } = new URL(server.link);
  expect(new URL(first.link).search).toBe(search);
  await expect.poll(() => server.notes).toMatch(new RegExp(`browser will warn[^]*${search.slice(-64)}`));
  expect(statSync(join(stage.cache, 'everygrad/certificates/127.0.0.1')).mode & 0o77).toBe(0);

  const other = server.link.replace(search, `?fingerprint=${'0'.repeat(64)}`);
  for (const worker of [stage.work(other), workInNode(stage, other)]) {
    expect(await worker.ended).not.toBe(0);
    expect(worker.notes).toContain("does not have the link's fingerprint");
  }
  for (const link of [server.link.replace('https', 'http'), server.link.replace(search, search.slice(0, -1))]) {
    for (const worker of [stage.work(link), workInNode(stage, link)]) {
      expect([await worker.ended, worker.notes]).toEqual([1, expect.stringContaining('64 hexadecimal digits')]);
    }
  }
  expect(server.lines).toHaveLength(1);
  const trusting = stage.work(
    first.link.replace(search, ''),
    '--certificate-authority',
    join(stage.cache, 'everygrad/certificates/127.0.0.1/certificate.pem'),
  );
  await trusting.line('joined');
  for (const worker of [stage.work(server.link), workInNode(stage, server.link)]) {
    expect(await worker.line('result')).toMatchObject({ status: 'finished' });
  }
});

test('a public URL in the clear needs a flag', async () => {
  await using stage = new Stage();
  const flags = ['--no-model', '--public-url', 'http://run.example/'];
  const refused = stage.everygrad('serve', '--port', 0, ...flags);
  expect([await refused.ended, refused.notes]).toEqual([1, expect.stringContaining('--plain-http')]);
  expect((await stage.serve(...flags, '--plain-http')).link).toMatch(/^http:\/\/run\.example\/#token=/);
});

test('a secure run works behind nginx, which encrypts, below a path', async () => {
  await using stage = new Stage();
  await makeCertificate(stage);
  const [inner, outer] = [await freePort(), await freePort()];
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  // Started by root, nginx would look for a group `nobody`, which Debian lacks. Other users' nginx ignores `user`.
  const settings = `user root; daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${folders.join(' ')}
      server {
        listen 127.0.0.1:${outer} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        location /run/ {
          proxy_pass http://127.0.0.1:${inner}/;
          proxy_http_version 1.1;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection upgrade;
        }
      }
    }`;
  const proxy = stage.start('nginx', [
    '-p',
    stage.folder,
    '-e',
    'stderr',
    '-c',
    write(join(stage.folder, 'nginx.conf'), settings),
  ]);
  const url = `https://127.0.0.1:${outer}/run/`;
  const server = await stage.serve(...writeSites(stage), '--secure', '--port', inner, '--public-url', url);
  expect(server.link).toMatch(new RegExp(`^${url}#token=\\w{32}$`));
  stage.work(server.link, '--certificate-authority', 'cert.pem', '--table', '0.csv');
  workInNode(stage, server.link, '1.csv', { NODE_EXTRA_CA_CERTS: 'cert.pem' });
  const result = await Promise.race([server.line('result'), proxy.line('result')]);
  expect(result.metrics.val_accuracy).toBeGreaterThan(0.85);
});

test('hosts in separate network namespaces finish a secure run, though a slow link is cut', async () => {
  await using stage = new Stage();
  writeSites(stage);
  const script = fromRoot('tests/distributed/namespaces.mjs');
  const network = stage.start('unshare', ['-rn', process.execPath, script, stage.folder]);
  expect(await network.ended, network.notes).toBe(0);
  const { link, rounds, workers, accuracy } = JSON.parse((await network.line('')).text);
  expect(link).toMatch(/^https:\/\/10\.9\.\d\.1:8790\/\?fingerprint=\w{64}#token=/);
  expect([rounds[0], Math.min(...rounds), rounds.at(-1)]).toEqual([3, 2, 3]);
  expect(workers).toEqual(['finished', 'finished', 'finished']);
  expect(accuracy).toBeGreaterThan(0.85);
});
