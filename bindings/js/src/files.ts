// Where bytes come from, and where they go: storage for checkpoints, folders, and the Hugging Face hub.
import { browserFiles } from './browser_files.js';
import { EverygradError, refuseUnknown } from './error.js';
import type { HubPlatform } from './hub.js';
import { bindLazy, readBlob } from './objects.js';

/** The bytes of a file. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** Somewhere to keep checkpoints, by name. */
export interface Storage {
  /** Replaces an entry atomically: if that fails or is cut short, what was there before stays whole. */
  save(name: string, bytes: Bytes): Promise<void>;
  /** An entry, or null. */
  load(name: string): Promise<Bytes | null>;
  /** A run calls this before its first step. It rejects if the run's checkpoints could not be saved. */
  claim?(): Promise<void>;
}

/** What `openStorage` gives. */
export interface OpenedStorage extends Storage {
  remove(name: string): Promise<void>;
  /** Asks a browser not to evict the storage when disk space is short, and gives the answer. In Node it is true. */
  persist(): Promise<boolean>;
}

/** Files that can be read, wherever they are. */
export interface Folder {
  /** What messages call it. */
  name: string;
  /** The path of each file below it, with "/" between the parts. A hub lists none. */
  files: readonly string[];
  /** The content of the file at such a path, or null if there is no such file. */
  read(path: string): Promise<Bytes | null>;
}

/** What `openHub` takes. */
export interface HubOptions {
  /** A branch, a tag or a commit. It is "main". */
  revision?: string;
  /** With none: in Node $HF_ENDPOINT, and otherwise Hugging Face's own. */
  endpoint?: string;
  /** What keeps the downloads: in a browser the name of a Cache, and in Node a folder in Hugging Face's layout. */
  cache?: string;
}

/** What differs between a browser and Node. */
export interface Files {
  storage(name: string): OpenedStorage;
  /** None where a string is a URL. */
  folder?(path: string): Promise<Folder>;
}

let files: Files = browserFiles;

/** @internal */
export function useFiles(own: Files): void {
  files = own;
}

/** None in a browser, whose own comes with the hub's code. */
let hubPlatform: HubPlatform | undefined;

/** @internal */
export function useHubPlatform(own: HubPlatform): void {
  hubPlatform = own;
}

/** `work`, whose failure is an error of ours that says what could not be done. */
const explained = <T>(what: string, work: Promise<T>): Promise<T> =>
  work.catch((cause) => {
    throw new EverygradError('io', `cannot ${what}: ${cause?.message || cause?.name}`, { cause });
  });

const encoded = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

async function fetchFile(url: string | URL): Promise<Bytes | null> {
  const response = await fetch(url);
  if (response.status === 404 && response.headers.get('x-error-code') !== 'RevisionNotFound') return null;
  if (response.status === 401 || response.status === 403) throw new Error('it is not there, or it is not public');
  if (!response.ok) throw new Error(`the status is ${response.status}`);
  if (response.headers.get('content-type')?.startsWith('text/html')) throw new Error('the answer is a web page');
  return new Uint8Array(await response.arrayBuffer());
}

/** In a browser, an IndexedDB database of that name. In Node, a folder, with the file NAME.safetensors for each entry. */
export async function openStorage(name: string): Promise<OpenedStorage> {
  const { save, load, claim, remove, persist } = files.storage(name);
  return {
    save: (entry, bytes) => explained(`save "${entry}" in ${name}`, save(entry, bytes)),
    load: (entry) => explained(`load "${entry}" from ${name}`, load(entry)),
    remove: (entry) => explained(`remove "${entry}" from ${name}`, remove(entry)),
    claim: async () => claim && explained(`save in ${name}`, claim()),
    persist,
  };
}

/**
 * A folder: at a path in Node; at a URL, whose files cannot be listed unless `list` names them; or of Files, from an
 * `<input webkitdirectory>` or in a Map by their paths.
 */
export async function openFolder(
  source: string | URL | Iterable<File> | Map<string, Blob>,
  list: readonly string[] = [],
): Promise<Folder> {
  if (typeof source === 'string' && files.folder && !/^https?:/.test(source))
    return explained(`list ${source}`, files.folder(source));
  if (typeof source === 'string' || source instanceof URL) {
    const name = `${source}`.replace(/\/?$/, '/');
    return { name, files: list, read: (path) => explained(`download ${name}${path}`, fetchFile(name + encoded(path))) };
  }
  const pathOf = (file: File) => file.webkitRelativePath?.replace(/^[^/]*\//, '') || file.name;
  const blobs = source instanceof Map ? source : new Map([...source].map((file) => [pathOf(file), file]));
  const read = async (blob?: Blob) => (blob ? new Uint8Array(await readBlob(blob)) : null);
  return {
    name: 'the folder',
    files: [...blobs.keys()],
    read: (path) => explained(`read ${path}`, read(blobs.get(path))),
  };
}

/**
 * A model on the Hugging Face hub, such as "distilbert/distilgpt2". All of its files come from one commit, and each is
 * downloaded once.
 */
export async function openHub(name: string, options: HubOptions = {}): Promise<Folder> {
  const { openHubOn } = await explained("load the hub's client", import('./hub.js'));
  return openHubOn({ bindLazy, refuseUnknown }, name, options, hubPlatform);
}

/** In a page, offers bytes to the user as a file. */
export async function download(bytes: Bytes, fileName: string): Promise<void> {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
