// The Hugging Face hub's protocol, on loopback. As there, weights are behind a redirect to a storage server of another
// origin, whose ETag is not the file's hash.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export interface Request {
  server: 'hub' | 'storage';
  method: string;
  path: string;
  range?: string;
  authorization?: string;
}

interface Answer {
  status: number;
  headers?: OutgoingHttpHeaders;
  body?: Buffer;
}

/** What goes wrong with one request: another answer; no answer; a body that is cut in half, or has a wrong byte. */
type Interference = Answer | 'hang up' | 'cut' | 'damage' | 'ignore range' | undefined;

const hash = (algorithm: string, ...parts: (string | Buffer)[]): string =>
  parts.reduce((state, part) => state.update(part), createHash(algorithm)).digest('hex');

const isLarge = (file: string): boolean => file.endsWith('.safetensors');

/** The hash by which the hub knows a file. */
export const etagOf = (file: string, content: Buffer): string =>
  isLarge(file) ? hash('sha256', content) : hash('sha1', `blob ${content.length}\0`, content);

/** The variables that point a program at a hub and a cache, and away from the user's own. */
export const hubEnvironment = (endpoint: string, caches: string): Record<string, string> => ({
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^(HF_|HUGGING|TRANSFORMERS_)/.test(name))
      .map((name) => [name, '']),
  ),
  HF_ENDPOINT: endpoint,
  XDG_CACHE_HOME: caches,
});

/** Serves on loopback until the test ends, and gives the URL. */
async function listen(handle: (request: IncomingMessage, response: ServerResponse) => void): Promise<string> {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

class MockHub {
  url = '';
  storageUrl = '';
  requests: Request[] = [];
  /** If set, only this token may read. */
  token?: string;
  interfere: (request: Request) => Interference = () => undefined;
  /** The files of each commit, and the commit of each model's `main`. */
  private commits = new Map<string, Map<string, Buffer>>();
  private heads = new Map<string, string>();
  private large = new Map<string, Buffer>();

  /** Moves a model's `main` to a new commit, which adds or replaces these files, and gives its name. */
  commit(model: string, changes: Record<string, string | Uint8Array>): string {
    const files = new Map(this.commits.get(this.heads.get(model) ?? ''));
    for (const [file, content] of Object.entries(changes)) files.set(file, Buffer.from(content));
    const name = hash('sha1', `${this.url} ${this.commits.size}`);
    this.commits.set(name, files);
    this.heads.set(model, name);
    return name;
  }

  handle(server: Request['server'], incoming: IncomingMessage, response: ServerResponse): void {
    const { range, authorization } = incoming.headers;
    const request = { server, method: incoming.method ?? '', path: incoming.url ?? '', range, authorization };
    this.requests.push(request);
    const fault = this.interfere(request);
    if (fault === 'hang up') {
      response.destroy();
      return;
    }
    let { status, headers, body = Buffer.alloc(0) } = typeof fault === 'object' ? fault : this.answer(request);
    if (status === 200 && range && fault !== 'ignore range') {
      const start = Number.parseInt(range.replace('bytes=', ''), 10);
      headers = { ...headers, 'content-range': `bytes ${start}-${body.length - 1}/${body.length}` };
      [status, body] = [206, body.subarray(start)];
    }
    if (fault === 'damage' && body.length > 0) body = Buffer.concat([body.subarray(0, -1), Buffer.from('~')]);
    const cors = { 'access-control-allow-origin': '*', 'access-control-expose-headers': '*' };
    response.writeHead(status, { ...cors, 'content-length': body.length, ...headers });
    if (fault === 'cut' && body.length > 1) {
      // A client may drop the bytes that arrive together with the break.
      response.write(body.subarray(0, body.length >> 1), () => setTimeout(() => response.destroy(), 300));
    } else {
      response.end(body);
    }
  }

  private answer({ server, path, authorization }: Request): Answer {
    if (server === 'storage') {
      return { status: 200, headers: { etag: `"${hash('sha256', path)}"` }, body: this.large.get(path) };
    }
    const listing = path.match(/^\/api\/models\/(.+)\/revision\/(.+)\?blobs=true$/);
    const [, model = '', revision = '', encoded = ''] = listing ?? path.match(/^\/(.+)\/resolve\/([^/]+)\/(.+)$/) ?? [];
    const refusal = (status: number, code: string, more = {}) => ({
      status,
      headers: { 'x-error-code': code, ...more },
    });
    if (!this.heads.has(model)) return refusal(401, 'RepoNotFound');
    if (this.token && authorization !== `Bearer ${this.token}`) return refusal(401, 'GatedRepo');
    const commit = revision === 'main' ? (this.heads.get(model) ?? '') : revision;
    const files = this.commits.get(commit);
    if (!files) return refusal(404, 'RevisionNotFound');
    if (listing) {
      const siblings = [...files].map(([rfilename, content]) => ({
        rfilename,
        size: content.length,
        blobId: etagOf('', content),
        lfs: isLarge(rfilename) ? { sha256: etagOf(rfilename, content), size: content.length } : undefined,
      }));
      return { status: 200, body: Buffer.from(JSON.stringify({ sha: commit, siblings })) };
    }

    const file = decodeURIComponent(encoded);
    const body = files.get(file);
    const stated = { 'x-repo-commit': commit };
    if (!body) return refusal(404, 'EntryNotFound', stated);
    const etag = etagOf(file, body);
    if (!isLarge(file)) return { status: 200, headers: { ...stated, etag: `"${etag}"` }, body };
    this.large.set(`/${etag}`, body);
    const linked = { 'x-linked-etag': `"${etag}"`, 'x-linked-size': body.length, location: this.storageUrl + etag };
    return { status: 302, headers: { ...stated, ...linked } };
  }
}

/** A hub with no models yet, which lasts until the test ends. */
export async function serveHub(): Promise<MockHub> {
  const hub = new MockHub();
  hub.url = await listen((request, response) => hub.handle('hub', request, response));
  hub.storageUrl = await listen((request, response) => hub.handle('storage', request, response));
  return hub;
}
