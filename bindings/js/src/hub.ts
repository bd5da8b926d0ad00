// The JavaScript host of the hub's client, whose protocol is in src/io/hub/hub_fetch.cpp. A page downloads this file when
// it first opens a model. It imports only types from the package, so that the bundler moves no code into it or beside it.
import { sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import type { refuseUnknown } from './error.js';
import type { Bytes, FileReader, Folder, HubOptions } from './files.js';
import type { bindLazy } from './objects.js';

/** A cache of files by their paths. Each method may fail. */
export interface HubCache {
  /** The prefix of the paths. By default it comes from the environment. */
  root?: string;
  open(path: string): Promise<FileReader | null>;
  write(path: string, content: AsyncIterable<Bytes>): Promise<void>;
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
  /** Begins a "SHA-1" or a "SHA-256". */
  createHash(algorithm: string): { update(bytes: Bytes): unknown; digest(): Uint8Array };
}

/** The functions of the package that this file cannot import. */
interface Core {
  bindLazy: typeof bindLazy;
  readerOf(blob?: Blob): FileReader | null;
  refuseUnknown: typeof refuseUnknown;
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

/** A model's file may be larger than an array can be, so it is handled in pieces of this size. */
const PIECE_BYTES = 2 ** 23;

async function* piecesOf(file: FileReader): AsyncGenerator<Bytes> {
  for (let at = 0; at < file.size; at += PIECE_BYTES) yield file.readAt(at, Math.min(PIECE_BYTES, file.size - at));
}

const readWhole = (file: FileReader | null): Promise<Bytes> | null => file?.readAt(0, file.size) ?? null;

/** The Cache API keeps responses by URL, so each path becomes one that is never requested. */
const keyOf = (path: string): string => `https://hub.invalid/${path.split('/').map(encodeURIComponent).join('/')}`;

const browserHub = ({ readerOf }: Core): HubPlatform => ({
  showsHttp: false,
  environment: () => ({}),
  // The browser's own hashes take only a whole file.
  createHash: (algorithm) => (algorithm === 'SHA-1' ? sha1 : sha256).create(),

  cache: (name = 'everygrad') => ({
    root: 'hub',
    async open(path) {
      const cache = await caches.open(name);
      const entry = await cache.match(keyOf(path));
      const target = entry?.headers.get('x-link');
      const file = target ? await cache.match(new URL(target, keyOf(path))) : entry;
      return readerOf(await file?.blob());
    },
    async write(path, content) {
      // This asks the browser not to evict the site's storage. Firefox prompts the user, so it is not awaited.
      if (path.includes('/blobs/')) navigator.storage?.persist?.().catch(() => {});
      const pieces = content[Symbol.asyncIterator]();
      const body = new ReadableStream<Bytes>({
        async pull(controller) {
          const next = await pieces.next();
          if (next.done) controller.close();
          else controller.enqueue(next.value);
        },
      });
      await (await caches.open(name)).put(keyOf(path), new Response(body));
    },
    link: async (path, target) =>
      (await caches.open(name)).put(keyOf(path), new Response(null, { headers: { 'x-link': target } })),
  }),
});

/** The body of a download. It is kept in Blobs, which a browser may move to the disk. */
class Download {
  size = 0;
  private blobs: Blob[] = [];
  private latest: Bytes[] = [];
  private sizeInBlobs = 0;

  append(bytes: Bytes): void {
    this.latest.push(bytes);
    this.size += bytes.length;
    if (this.size - this.sizeInBlobs < PIECE_BYTES) return;
    this.blobs.push(new Blob(this.latest.splice(0)));
    this.sizeInBlobs = this.size;
  }

  toBlob(): Blob {
    return new Blob([...this.blobs, ...this.latest]);
  }
}

/** The HubHost of src/io/hub/hub.h, for one read of `file`, and a function that returns the file that it holds. */
function makeHost(
  core: Core,
  platform: HubPlatform,
  cache: HubCache,
  file: string,
  { onProgress, signal }: HubOptions,
) {
  let download = new Download();
  let cached: FileReader | null = null;
  const held = () => cached ?? (core.readerOf(download.toBlob()) as FileReader);
  const openIfPossible = (path: string) => cache.open(path).catch(() => null);
  const restart = () => {
    download = new Download();
    cached = null;
  };

  async function send(
    method: string,
    url: string,
    token: string,
    offset: number | null,
    delay: number,
    timeout: number,
  ) {
    const controller = new AbortController();
    const cancel = () => controller.abort(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener('abort', cancel);
    let timer: ReturnType<typeof setTimeout> | undefined;
    if (delay > 0) {
      await new Promise((resolve) => {
        timer = setTimeout(resolve, 1000 * delay);
        controller.signal.addEventListener('abort', resolve);
      });
    }
    const headers: Record<string, string> = platform.showsHttp ? { 'accept-encoding': 'identity' } : {};
    if (token) headers.authorization = `Bearer ${token}`;
    if (offset) headers.range = `bytes=${offset}-`;
    if (offset === 0) restart();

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
        if (status === 200) restart();
        const length = Number(response.headers.get('content-length'));
        const total = length > 0 && !response.headers.has('content-encoding') ? download.size + length : 0;
        const reader = response.body?.getReader();
        for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
          download.append(next.value);
          onProgress?.(file, download.size, total);
          restartTimer();
        }
      }
    } catch (error) {
      // Node's own message is only "fetch failed".
      const { message, cause } = error as Error;
      answer.failure = (cause as Error | undefined)?.message || message || 'the request failed';
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    }
    signal?.throwIfAborted();
    answer.heldSize = download.size;
    return answer;
  }

  const host = {
    send,
    async hash(algorithm: string, prefix: string) {
      const { size } = held();
      if (!algorithm) return { size };
      const hash = platform.createHash(algorithm);
      hash.update(new TextEncoder().encode(prefix));
      for await (const piece of piecesOf(held())) {
        signal?.throwIfAborted();
        hash.update(piece);
      }
      return { size, hash: Array.from(hash.digest(), (byte) => byte.toString(16).padStart(2, '0')).join('') };
    },
    async hold(path: string) {
      const opened = await openIfPossible(path);
      if (opened) [cached, download] = [opened, new Download()];
      return { size: opened?.size };
    },
    // The cached file then takes the place of the download, whose memory is freed.
    keep: (path: string): Promise<object> =>
      cache.write(path, piecesOf(held())).then(
        () => host.hold(path),
        () => ({}),
      ),
    // Some file systems have no links.
    link: (path: string, target: string): Promise<object> =>
      cache.link(path, target).then(
        () => ({ size: held().size }),
        () => host.keep(path),
      ),
    readSmall: (path: string) =>
      cache
        .open(path)
        .then(readWhole)
        .catch(() => null),
    writeSmall: (path: string, bytes: Bytes) =>
      cache.write(path, piecesOf(core.readerOf(new Blob([bytes])) as FileReader)).catch(() => {}),
  };
  return { host, held };
}

/** `openHub`, given the functions that this file cannot import. */
export async function openHubOn(
  core: Core,
  name: string,
  options: HubOptions,
  platform: HubPlatform = browserHub(core),
): Promise<Folder> {
  const { revision, endpoint, cache: cacheName, onProgress, signal, ...unknown } = options;
  core.refuseUnknown('openHub', unknown);
  const hubPlace = core.bindLazy<Promise<{ commit: string }>>('io.hub_place');
  const hubFetch = core.bindLazy<Promise<{ exists: boolean; commit: string }>>('io.hub_fetch');
  const cache = platform.cache(cacheName);
  const hostFor = (file: string) => makeHost(core, platform, cache, file, { onProgress, signal });
  const place = await hubPlace(name, platform.environment(), hostFor('').host, revision, endpoint, cache.root);

  async function fetchFile(path: string): Promise<FileReader | null> {
    signal?.throwIfAborted();
    const { host, held } = hostFor(path);
    const { exists, commit } = await hubFetch(place, path, host);
    place.commit = commit;
    if (!exists) return null;
    const file = held();
    const readAt = (offset: number, count: number) =>
      signal?.aborted ? Promise.reject(signal.reason) : file.readAt(offset, count);
    return { size: file.size, readAt };
  }

  // Until the commit is known, reads run one at a time, so that only one of them resolves the revision.
  let turn: Promise<unknown> = Promise.resolve();
  function open(path: string): Promise<FileReader | null> {
    if (place.commit) return fetchFile(path);
    const reading = turn.then(() => fetchFile(path));
    turn = reading.then(
      () => {},
      () => {},
    );
    return reading;
  }
  return { name, files: [], open, read: (path) => open(path).then(readWhole) };
}
