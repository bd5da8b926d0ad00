// A worker on a WebSocket. It is driven by messages and not by timers, so it keeps working in a hidden tab.
// A browser may still freeze the tab with its socket open. The worker then leaves, so that the run does not wait for it.
import { fail } from '../error.js';
import { runtime } from '../runtime.js';
import type { Tensor } from '../tensor.js';
import { yieldToHost } from '../yield.js';
import type { Event } from './events.js';
import { Worker, type WorkerOptions, type WorkerSummary } from './worker.js';

/** The options of `join`, in addition to a Worker's. */
export interface JoinOptions<Tensors extends readonly Tensor[] = Tensor[]> extends WorkerOptions<Tensors> {
  /** An abort leaves the run, and resolves with the status "cancelled". */
  signal?: AbortSignal;
  onEvent?(event: Event, worker: Worker): unknown;
}

const LONGEST_SLEEP_MS = 100;
const CONNECTING_MS = 10_000;
const [CONNECTING, OPEN] = [0, 1];
const LIFECYCLE = ['freeze', 'resume'];

/** The socket's address, the token, and the fingerprint if there is one. */
function readLink(link: string | URL): [URL, string, string | undefined] {
  const [address = '', token = ''] = `${link}`.split('#token=');
  let url: URL | undefined;
  try {
    url = new URL(address, globalThis.location?.href);
  } catch {
    // An invalid link is refused below. Safari 16 has no URL.canParse.
  }
  if (!url || !/^(http|ws)s?:$/.test(url.protocol)) fail('join: a link begins with http://, https://, ws:// or wss://');
  const socket = `${url.protocol.replace('http', 'ws')}//${url.host}${url.pathname.replace(/\/?$/, '/')}socket`;
  const fingerprint = url.searchParams.get('fingerprint')?.toLowerCase();
  if (fingerprint !== undefined && !/^wss:.* [\da-f]{64}$/.test(`${socket} ${fingerprint}`))
    fail('join: a link with a fingerprint begins with https://, and the fingerprint has 64 hexadecimal digits');
  // Unlike decodeURIComponent, this keeps a lone percent sign.
  return [
    new URL(socket),
    new URLSearchParams(`=${token.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '',
    fingerprint,
  ];
}

/** Works for the run at a link until that finishes, and connects again whenever the connection is lost. */
export async function join<const Tensors extends readonly Tensor[]>(
  url: string | URL,
  options: JoinOptions<Tensors> = {},
): Promise<WorkerSummary> {
  const { signal, onEvent, ...own } = options;
  const [address, token, fingerprint] = readLink(url);
  let isImpostor = false;
  const onMismatch = () => {
    isImpostor = true;
  };
  // A browser checks certificates itself, and shows a page none.
  const pinned = fingerprint && (await runtime().platform.pinnedSockets?.(fingerprint, onMismatch));
  if (!pinned && !globalThis.WebSocket) fail('join: there is no WebSocket here; Node has one from version 22');
  const worker = await Worker.create({ ...own, token: own.token || token });
  let socket: WebSocket | undefined;
  /** When to connect; or while a socket is opening, when to give up on it. */
  let dueAt = 0;
  let wake = () => {};
  let isFrozen = false;

  const drop = (reason?: string) => {
    if (!socket) return;
    Object.assign(socket, { onopen: null, onmessage: null, onclose: null, onerror: null }).close();
    socket = undefined;
    dueAt = performance.now() + 1000 * worker.disconnect(reason);
    wake();
  };
  const flush = () => {
    if (socket?.readyState !== OPEN) return;
    for (let message = worker.nextMessage(); message; message = worker.nextMessage()) socket.send(message);
    if (!worker.isOpen) drop();
  };
  const open = () => {
    let reason: string | undefined = `cannot connect to ${address}`;
    dueAt = performance.now() + CONNECTING_MS;
    socket = pinned ? pinned(address) : new WebSocket(address);
    socket.binaryType = 'arraybuffer';
    socket.onclose = socket.onerror = () => drop(reason);
    socket.onopen = () => {
      reason = undefined;
      worker.connect();
      flush();
    };
    socket.onmessage = ({ data }) => {
      worker.receive(typeof data === 'string' ? new ArrayBuffer(0) : data);
      flush();
      if (worker.hasWork) wake();
    };
  };
  const onLifecycle = ({ type }: { type: string }) => {
    isFrozen = type === 'freeze';
    if (isFrozen) drop('the browser froze this page');
    else dueAt = 0;
    wake();
  };

  try {
    for (const type of LIFECYCLE) globalThis.document?.addEventListener(type, onLifecycle);
    while (!worker.done) {
      if (isImpostor) fail(`join: the certificate of ${address.host} does not have the link's fingerprint`);
      if (signal?.aborted) worker.cancel();
      if (worker.hasWork) {
        const events = await worker.advance();
        flush();
        for (const event of events) await onEvent?.(event, worker);
        await yieldToHost();
        continue;
      }
      if (performance.now() >= dueAt && !socket && !isFrozen) open();
      if (performance.now() >= dueAt && socket?.readyState === CONNECTING) drop(`${address} does not answer`);
      let timer: ReturnType<typeof setTimeout> | undefined;
      await new Promise<void>((resolve) => {
        wake = resolve;
        timer = setTimeout(resolve, LONGEST_SLEEP_MS);
        flush();
      });
      clearTimeout(timer);
    }
    return worker.summary();
  } finally {
    for (const type of LIFECYCLE) globalThis.document?.removeEventListener(type, onLifecycle);
    drop();
    worker.dispose();
  }
}
