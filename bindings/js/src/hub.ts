// The JavaScript host of the hub's client, whose protocol is in src/io/hub/hub_fetch.cpp. A page downloads this file when
// it first opens a model. It imports only types, so that the bundler moves no other code into it or beside it.
import type { refuseUnknown } from './error.js';
import type { Bytes, Folder, HubOptions } from './files.js';
import type { bindLazy } from './objects.js';

/** A cache of files by their paths. Each method may fail. */
export interface HubCache {
  /** The prefix of the paths. By default it comes from the environment. */
  root?: string;
  read(path: string): Promise<Bytes | null>;
  write(path: string, bytes: Bytes): Promise<void>;
  /** `target` is relative to the folder of `path`. */
  link(path: string, target: string): Promise<void>;
}

/** What differs between a browser and Node. */
export interface HubPlatform {
  /** Whether `fetch` shows a redirect, and a body's length as it is stored. */
  showsHttp: boolean;
  environment(): Record<string, string>;
  /** The cache that the option `cache` names. */
  cache(name?: string): HubCache;
  /** The "SHA-1" or "SHA-256" of the parts together, in hexadecimal; or "" if it cannot be computed. */
  hash(algorithm: string, parts: Bytes[]): Promise<string>;
}

/** As in src/io/hub/hub.h. */
interface HttpResponse {
  status?: number;
  headers?: Map<string, string>;
  location?: string;
  leftOrigin?: boolean;
  text?: string;
  heldSize?: number;
  failure?: string;
}

const sizeOf = (parts: Bytes[]): number => parts.reduce((size, part) => size + part.length, 0);

function joined(parts: Bytes[]): Bytes {
  if (parts.length === 1 && parts[0]) return parts[0];
  const whole = new Uint8Array(sizeOf(parts));
  let size = 0;
  for (const part of parts) {
    whole.set(part, size);
    size += part.length;
  }
  return whole;
}

/** The Cache API keeps responses by URL, so each path becomes one that is never requested. */
const keyOf = (path: string): string => `https://hub.invalid/${path.split('/').map(encodeURIComponent).join('/')}`;

const browserHub: HubPlatform = {
  showsHttp: false,
  environment: () => ({}),

  cache: (name = 'everygrad') => ({
    root: 'hub',
    async read(path) {
      const cache = await caches.open(name);
      const entry = await cache.match(keyOf(path));
      const target = entry?.headers.get('x-link');
      const file = target ? await cache.match(new URL(target, keyOf(path))) : entry;
      return file ? new Uint8Array(await file.arrayBuffer()) : null;
    },
    write: async (path, bytes) => (await caches.open(name)).put(keyOf(path), new Response(bytes)),
    link: async (path, target) =>
      (await caches.open(name)).put(keyOf(path), new Response(null, { headers: { 'x-link': target } })),
  }),

  async hash(algorithm, parts) {
    // A page on plain http has no hashes. It has no cache either.
    if (!crypto.subtle) return '';
    const hash = await crypto.subtle.digest(algorithm, joined(parts.filter((part) => part.length > 0)));
    return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, '0')).join('');
  },
};

/** The HubHost of src/io/hub/hub.h, for one read, and a function that returns the file that it holds. */
function makeHost(platform: HubPlatform, cache: HubCache) {
  let parts: Bytes[] = [];
  const held = (): Bytes => {
    const whole = joined(parts);
    parts = [whole];
    return whole;
  };
  const readIfPossible = (path: string) => cache.read(path).catch(() => null);

  async function send(
    method: string,
    url: string,
    token: string,
    offset: number | null,
    delay: number,
    timeout: number,
  ) {
    if (delay > 0) await new Promise((resolve) => setTimeout(resolve, 1000 * delay));
    const headers: Record<string, string> = platform.showsHttp ? { 'accept-encoding': 'identity' } : {};
    if (token) headers.authorization = `Bearer ${token}`;
    if (offset) headers.range = `bytes=${offset}-`;
    if (offset === 0) parts = [];

    const controller = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const restartTimer = () => {
      clearTimeout(timer);
      timer = setTimeout(() => controller.abort(new Error(`the server was silent for ${timeout} s`)), 1000 * timeout);
    };
    const answer: HttpResponse = {};
    try {
      restartTimer();
      const redirect = platform.showsHttp ? 'manual' : 'follow';
      const response = await fetch(url, { method, headers, redirect, cache: 'no-store', signal: controller.signal });
      const { status } = response;
      answer.status = status;
      answer.headers = new Map(response.headers);
      // A page cannot tell whether this is the length of a compressed body.
      if (!platform.showsHttp) answer.headers.delete('content-length');
      answer.leftOrigin = response.redirected && new URL(response.url).origin !== new URL(url).origin;
      const location = response.headers.get('location');
      if (location && status >= 300 && status < 400) answer.location = new URL(location, url).href;

      if (offset === null || (status !== 200 && status !== 206)) {
        answer.text = await response.text();
      } else {
        if (status === 200) parts = [];
        const reader = response.body?.getReader();
        for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
          parts.push(next.value);
          restartTimer();
        }
      }
    } catch (error) {
      // Node's own message is only "fetch failed".
      const { message, cause } = error as Error;
      answer.failure = (cause as Error | undefined)?.message || message || 'the request failed';
    } finally {
      clearTimeout(timer);
    }
    answer.heldSize = sizeOf(parts);
    return answer;
  }

  const host = {
    send,
    hash: async (algorithm: string, prefix: string) => ({
      size: sizeOf(parts),
      hash: algorithm && (await platform.hash(algorithm, [new TextEncoder().encode(prefix), held()])),
    }),
    async hold(path: string) {
      const bytes = await readIfPossible(path);
      if (bytes) parts = [bytes];
      return { size: bytes?.length };
    },
    keep: (path: string) =>
      cache.write(path, held()).then(
        () => ({ size: sizeOf(parts) }),
        () => ({}),
      ),
    // Some file systems have no links.
    link: (path: string, target: string): Promise<object> =>
      cache.link(path, target).then(
        () => ({ size: sizeOf(parts) }),
        () => host.keep(path),
      ),
    readSmall: readIfPossible,
    writeSmall: (path: string, bytes: Bytes) => cache.write(path, bytes).catch(() => {}),
  };
  return { host, held };
}

/** `openHub`, given the functions that this file cannot import. */
export async function openHubOn(
  core: { bindLazy: typeof bindLazy; refuseUnknown: typeof refuseUnknown },
  name: string,
  options: HubOptions,
  platform: HubPlatform = browserHub,
): Promise<Folder> {
  const { revision, endpoint, cache: cacheName, ...unknown } = options;
  core.refuseUnknown('openHub', unknown);
  const hubPlace = core.bindLazy<Promise<{ commit: string }>>('io.hub_place');
  const hubFetch = core.bindLazy<Promise<{ exists: boolean; commit: string }>>('io.hub_fetch');
  const cache = platform.cache(cacheName);
  const { host } = makeHost(platform, cache);
  const place = await hubPlace(name, platform.environment(), host, revision, endpoint, cache.root);

  async function fetchFile(path: string): Promise<Bytes | null> {
    const { host, held } = makeHost(platform, cache);
    const { exists, commit } = await hubFetch(place, path, host);
    place.commit = commit;
    return exists ? held() : null;
  }

  // Until the commit is known, reads run one at a time, so that only one of them resolves the revision.
  let turn: Promise<unknown> = Promise.resolve();
  function read(path: string): Promise<Bytes | null> {
    if (place.commit) return fetchFile(path);
    const reading = turn.then(() => fetchFile(path));
    turn = reading.then(
      () => {},
      () => {},
    );
    return reading;
  }
  return { name, files: [], read };
}
