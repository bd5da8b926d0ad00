// Checkpoint storage, folders and the Hugging Face hub.
import { browserFiles, browserFolderWriter } from './browser_files.js';
import { EverygradError, fail, refuseUnknown } from './error.js';
import type { HubPlatform } from './hub.js';
import { bindLazy, readBlob } from './objects.js';

/** The bytes of a file. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** A key-value store for checkpoints. */
export interface Storage {
  /** Replaces an entry atomically. If the write fails or is interrupted, the previous entry is intact. */
  save(name: string, bytes: Bytes): Promise<void>;
  /** Returns an entry, or null if it does not exist. */
  load(name: string): Promise<Bytes | null>;
  /** Called before a run's first step. Rejects if the storage would not be able to save checkpoints. */
  claim?(): Promise<void>;
}

/** The result of `openStorage`. */
export interface OpenedStorage extends Storage {
  remove(name: string): Promise<void>;
  /** Asks the browser not to evict the storage when disk space is low, and returns its answer. Always true in Node. */
  persist(): Promise<boolean>;
}

/** An open file, which can be read in parts. */
export interface FileReader {
  size: number;
  readAt(offset: number, count: number): Promise<Bytes>;
}

/** Receives files piece by piece, so that none has to fit in memory. */
export interface FolderWriter {
  /** Appends bytes to the file at a relative path. */
  append(path: string, bytes: Bytes): Promise<void>;
  /** Is called last. With true, the new files replace any of the same names. With false, they are discarded. */
  finish(keep: boolean): Promise<void>;
  /** Has `finish(true)` delete the file at a relative path, if there is one and it has not been written anew. */
  remove?(path: string): void;
}

/** A read-only set of files: local, remote or in memory. */
export interface Folder {
  /** The name used in error messages. */
  name: string;
  /** The relative path of each file, with "/" separators. Empty for a hub model. */
  files: readonly string[];
  /** Returns the contents of the file at a relative path, or null if it does not exist. */
  read(path: string): Promise<Bytes | null>;
  /** Opens the file at a relative path, or returns null. Without this, large files are read whole. */
  open?(path: string): Promise<FileReader | null>;
}

/** The options of `openHub`. */
export interface HubOptions {
  /** A branch, a tag or a commit. Defaults to "main". */
  revision?: string;
  /** The hub's URL. Defaults to $HF_ENDPOINT in Node, and otherwise to Hugging Face. */
  endpoint?: string;
  /** The download cache: the name of a Cache in a browser, or a folder with Hugging Face's layout in Node. */
  cache?: string;
  /** Is called as a download goes on. `total` is 0 if the server does not say. */
  onProgress?(file: string, loaded: number, total: number): void;
  /** Cancels the downloads, and any loading from the folder. Files that are whole stay in the cache. */
  signal?: AbortSignal;
}

/** The file operations that differ between a browser and Node. */
export interface Files {
  storage(name: string): OpenedStorage;
  /** Opens a local folder. Absent in a browser, where a string is a URL. */
  folder?(path: string): Promise<Folder>;
  folderWriter?(path: string): FolderWriter;
}

let files: Files = browserFiles;

/** @internal */
export function useFiles(own: Files): void {
  files = own;
}

/** Undefined in a browser, where the implementation is loaded with the hub client. */
let hubPlatform: HubPlatform | undefined;

/** @internal */
export function useHubPlatform(own: HubPlatform): void {
  hubPlatform = own;
}

/** Returns `work`, with any failure wrapped in an EverygradError that says what could not be done. */
const explained = <T>(what: string, work: Promise<T>): Promise<T> =>
  work.catch((cause) => {
    throw new EverygradError('io', `cannot ${what}: ${cause?.message || cause?.name}`, { cause });
  });

const encoded = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

const readerOf = (blob?: Blob | null): FileReader | null =>
  blob
    ? { size: blob.size, readAt: async (at, count) => new Uint8Array(await readBlob(blob.slice(at, at + count))) }
    : null;

async function fetchFile(url: string | URL, headers: Record<string, string> = {}): Promise<Response | null> {
  const response = await fetch(url, { headers });
  if (response.status === 404 && response.headers.get('x-error-code') !== 'RevisionNotFound') return null;
  if (response.status === 401 || response.status === 403) throw new Error('it is not there, or it is not public');
  if (!response.ok) throw new Error(`the status is ${response.status}`);
  if (response.headers.get('content-type')?.startsWith('text/html')) throw new Error('the answer is a web page');
  return response;
}

/** Reads a file in ranges, so that it is never held whole. A server that has no ranges sends it all at once. */
async function openUrl(url: string): Promise<FileReader | null> {
  const first = await fetchFile(url, { range: 'bytes=0-0' });
  const body = await first?.blob();
  if (first?.status !== 206) return readerOf(body);
  const size = Number(first.headers.get('content-range')?.split('/')[1]);
  // Another origin may hide that header.
  if (!size) return readerOf(await (await fetchFile(url))?.blob());
  const versionOf = ({ headers }: Response) => headers.get('etag') ?? headers.get('last-modified');
  const readRange = async (at: number, count: number) => {
    const part = await fetchFile(url, { range: `bytes=${at}-${at + count - 1}` });
    if (part?.status !== 206 || versionOf(part) !== versionOf(first))
      throw new Error('the file changed while it was read');
    return new Uint8Array(await part.arrayBuffer());
  };
  return {
    size,
    readAt: async (at, count) => (count > 0 ? explained(`download ${url}`, readRange(at, count)) : new Uint8Array()),
  };
}

/**
 * Opens checkpoint storage. In a browser it is an IndexedDB database. In Node it is a folder, with each entry in a file
 * NAME.safetensors.
 */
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
 * Opens a folder from a path in Node, a URL, the Files of an `<input webkitdirectory>`, or a Map from paths to Blobs. A
 * URL cannot be listed, so pass its file names in `list` if they are needed.
 */
export async function openFolder(
  source: string | URL | Iterable<File> | Map<string, Blob>,
  list: readonly string[] = [],
): Promise<Folder> {
  if (typeof source === 'string' && files.folder && !/^https?:/.test(source))
    return explained(`list ${source}`, files.folder(source));
  if (typeof source === 'string' || source instanceof URL) {
    const name = `${source}`.replace(/\/?$/, '/');
    const read = async (response: Response | null) => response && new Uint8Array(await response.arrayBuffer());
    return {
      name,
      files: list,
      read: (path) => explained(`download ${name}${path}`, fetchFile(name + encoded(path)).then(read)),
      open: (path) => explained(`download ${name}${path}`, openUrl(name + encoded(path))),
    };
  }
  const pathOf = (file: File) => file.webkitRelativePath?.replace(/^[^/]*\//, '') || file.name;
  const blobs = source instanceof Map ? source : new Map([...source].map((file) => [pathOf(file), file]));
  const read = async (blob?: Blob) => (blob ? new Uint8Array(await readBlob(blob)) : null);
  return {
    name: 'the folder',
    files: [...blobs.keys()],
    read: (path) => explained(`read ${path}`, read(blobs.get(path))),
    open: async (path) => readerOf(blobs.get(path)),
  };
}

/**
 * Returns a writer of files: into the folder at a path in Node, into a directory of the File System API, or into a Map
 * from paths to Blobs. The target's other files are left as they are.
 */
export async function createFolder(
  target: string | FileSystemDirectoryHandle | Map<string, Blob>,
): Promise<FolderWriter> {
  if (typeof target !== 'string') return browserFolderWriter(target);
  return (
    files.folderWriter?.(target) ?? fail('createFolder: in a browser, give a directory handle or a Map, and not a path')
  );
}

/**
 * Opens a model on the Hugging Face hub, such as "distilbert/distilgpt2". All files come from one commit, and each is
 * downloaded once.
 */
export async function openHub(name: string, options: HubOptions = {}): Promise<Folder> {
  const { openHubOn } = await explained("load the hub's client", import('./hub.js'));
  return openHubOn({ bindLazy, readerOf, refuseUnknown }, name, options, hubPlatform);
}

/** In a page, saves bytes to the user's computer as a download. */
export async function download(bytes: Bytes, fileName: string): Promise<void> {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
