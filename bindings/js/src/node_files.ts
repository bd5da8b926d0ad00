// Storage and folders for Node, with the same layout as the native library's, and Node's image decoder.
import { access, constants, open, readdir, readFile, realpath, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { isCheckpoint, SAVED_BY_ANOTHER } from './browser_files.js';
import type { Bytes, FileReader, Files } from './files.js';
import { beginFile, importOptional, type PendingFile, replaceFile } from './node_host.js';
import type { Platform } from './platform.js';

const readIfThere = (path: string): Promise<Bytes | null> =>
  readFile(path).then(
    ({ buffer, byteOffset, length }) => new Uint8Array(buffer as ArrayBuffer, byteOffset, length),
    (error) => (error.code === 'ENOENT' ? null : Promise.reject(error)),
  );

/**
 * Lists the files under a folder. Each subfolder is listed once: under its real path if that is inside `root`, and
 * otherwise under the first symlink to it. Symlinks to an ancestor are not followed.
 */
async function list(root: string): Promise<string[]> {
  const [found, links, seen]: [string[], string[], Set<string>] = [[], [], new Set()];
  const addFolder = async (below: string, real: string) => {
    if (seen.has(real)) return;
    seen.add(real);
    const entries = await readdir(real, { withFileTypes: true });
    for (const entry of entries
      .filter(({ name }) => !name.startsWith('.'))
      .sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(real, entry.name);
      const target = entry.isSymbolicLink() ? await stat(path).catch(() => null) : entry;
      if (target?.isFile()) found.push(below + entry.name);
      else if (entry.isDirectory()) await addFolder(`${below}${entry.name}/`, path);
      else if (target?.isDirectory()) links.push(below + entry.name);
    }
  };
  const realRoot = await realpath(root);
  await addFolder('', realRoot);
  // The list grows as links are followed.
  for (const link of links) {
    const target = await realpath(join(realRoot, link));
    const holds = (inner: string) => join(inner, sep).startsWith(join(target, sep));
    if (!holds(realRoot) && !holds(await realpath(dirname(join(realRoot, link))))) await addFolder(`${link}/`, target);
  }
  return found.sort();
}

/** Rejects unless the folder is writable or can be created. */
const checkWritable = (folder: string): Promise<void> =>
  access(folder, constants.W_OK).catch((error) =>
    error.code === 'ENOENT' && dirname(folder) !== folder ? checkWritable(dirname(folder)) : Promise.reject(error),
  );

/** Returns a string that changes whenever the file is replaced, or '' if there is no file. */
const versionOf = (path: string): Promise<string> =>
  stat(path, { bigint: true }).then(
    ({ ino, mtimeNs, size }) => `${ino} ${mtimeNs} ${size}`,
    () => '',
  );

/** Opens a file, or returns null if there is none. A reader has no `close`, so each read opens the file again. */
export async function openFile(path: string): Promise<FileReader | null> {
  const first = await stat(path).catch((error) => (error.code === 'ENOENT' ? null : Promise.reject(error)));
  if (!first) return null;
  const readAt = async (offset: number, count: number) => {
    const file = await open(path);
    try {
      const bytes = new Uint8Array(count);
      for (let done = 0; done < count; ) {
        const { bytesRead } = await file.read(bytes, done, Math.min(count - done, 2 ** 30), offset + done);
        const now = await file.stat();
        if (bytesRead === 0 || now.size !== first.size || now.mtimeMs !== first.mtimeMs)
          throw new Error(`${path} changed while it was read`);
        done += bytesRead;
      }
      return bytes;
    } finally {
      await file.close();
    }
  };
  return { size: first.size, readAt };
}

export const files: Files = {
  storage(folder) {
    const fileOf = (name: string) => {
      if (/[/\\]/.test(name)) throw new Error("an entry's name cannot hold a slash");
      return join(folder, `${name}.safetensors`);
    };
    /** The version of "last" that this storage loaded or saved. It detects other writers, as Node has no file locks. */
    let known: string | undefined;
    let turn: Promise<unknown> = Promise.resolve();
    /** Runs checkpoint operations one at a time, so that this storage's own save is never mistaken for another's. */
    const inTurn = <T>(work: () => Promise<T>): Promise<T> => {
      const result = turn.then(work);
      turn = result.catch(() => {});
      return result;
    };
    const saveCheckpoint = async (name: string, bytes: Bytes) => {
      const version = await versionOf(fileOf('last'));
      if (version && version !== (known ?? version)) throw new Error(SAVED_BY_ANOTHER);
      await replaceFile(fileOf(name), bytes);
      if (name === 'last') known = await versionOf(fileOf(name));
    };
    const loadLast = async () => {
      known = await versionOf(fileOf('last'));
      return readIfThere(fileOf('last'));
    };
    return {
      save: async (name, bytes) =>
        isCheckpoint(name) ? inTurn(() => saveCheckpoint(name, bytes)) : replaceFile(fileOf(name), bytes),
      load: async (name) => (name === 'last' ? inTurn(loadLast) : readIfThere(fileOf(name))),
      claim: () => checkWritable(resolve(folder)),
      remove: async (name) => rm(fileOf(name), { force: true }),
      persist: async () => true,
    };
  },

  folder: async (name) => ({
    name,
    files: await list(name),
    read: (path) => readIfThere(join(name, path)),
    open: (path) => openFile(join(name, path)),
  }),

  folderWriter(folder) {
    const pending = new Map<string, PendingFile>();
    const outdated: string[] = [];
    return {
      remove: (path) => void outdated.push(path),
      async append(path, bytes) {
        const file = pending.get(path) ?? (await beginFile(join(folder, path)));
        pending.set(path, file);
        await file.append(bytes);
      },
      async finish(keep) {
        const all = [...pending.values()];
        const removed = outdated.splice(0).filter((path) => keep && !pending.has(path));
        pending.clear();
        for (const file of all) await file.finish(keep);
        for (const path of removed) await rm(join(folder, path), { force: true });
      },
    };
  },
};

/** The part of the "sharp" package's API that is used here. */
interface Sharp {
  metadata(): Promise<{ space: string }>;
  pipelineColourspace(name: string): Sharp;
  toColourspace(name: string): Sharp;
  ensureAlpha(): Sharp;
  raw(): Sharp;
  toBuffer(options: object): Promise<{ data: Uint8Array; info: { width: number; height: number } }>;
}

export const decodePicture: Platform['decodePicture'] = async (file, limitInputPixels) => {
  const sharp = await importOptional<{ default(file: Uint8Array, options: object): Sharp }>('sharp');
  const picture = sharp.default(file, { limitInputPixels, autoOrient: true, ignoreIcc: true, failOn: 'truncated' });
  // sharp converts CMYK with a printer profile. Multiply the inks instead, as browsers and the native library do.
  const isCmyk = (await picture.metadata()).space === 'cmyk';
  const fourChannels = isCmyk
    ? picture.pipelineColourspace('cmyk').toColourspace('cmyk')
    : picture.toColourspace('srgb').ensureAlpha();
  const { data, info } = await fourChannels.raw().toBuffer({ resolveWithObject: true });
  for (let i = 0; isCmyk && i < data.length; i++) {
    data[i] = i % 4 < 3 ? ((255 - (data[i] ?? 0)) * (255 - (data[i | 3] ?? 0))) / 255 : 255;
  }
  return { data, width: info.width, height: info.height };
};

type AudioDecode = (file: Uint8Array) => Promise<{ channelData: Float32Array[]; sampleRate: number }>;

export const decodeSound: Platform['decodeSound'] = async (file) => {
  const { default: decode } = await importOptional<{ default: AudioDecode }>('audio-decode');
  const { channelData, sampleRate } = await decode(file);
  return { channels: channelData, rate: sampleRate };
};
