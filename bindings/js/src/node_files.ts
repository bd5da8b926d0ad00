// Node's storage and folders, which are laid out as the native ones are; and its decoder of pictures.
import { access, constants, readdir, readFile, realpath, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { isCheckpoint, SAVED_BY_ANOTHER } from './browser_files.js';
import type { Bytes, Files } from './files.js';
import { importOptional, replaceFile } from './node_host.js';
import type { Platform } from './platform.js';

const readIfThere = (path: string): Promise<Bytes | null> =>
  readFile(path).then(
    ({ buffer, byteOffset, length }) => new Uint8Array(buffer as ArrayBuffer, byteOffset, length),
    (error) => (error.code === 'ENOENT' ? null : Promise.reject(error)),
  );

/**
 * The files below a folder. Each folder is listed once, under its own name if it has one there, and else under the
 * first link to it. A link that leads back up is not followed.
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

/** Rejects unless a folder can be written in, or can be made. */
const checkWritable = (folder: string): Promise<void> =>
  access(folder, constants.W_OK).catch((error) =>
    error.code === 'ENOENT' && dirname(folder) !== folder ? checkWritable(dirname(folder)) : Promise.reject(error),
  );

/** What changes whenever a file is replaced. It is '' if there is no file. */
const versionOf = (path: string): Promise<string> =>
  stat(path, { bigint: true }).then(
    ({ ino, mtimeNs, size }) => `${ino} ${mtimeNs} ${size}`,
    () => '',
  );

export const files: Files = {
  storage(folder) {
    const fileOf = (name: string) => {
      if (/[/\\]/.test(name)) throw new Error("an entry's name cannot hold a slash");
      return join(folder, `${name}.safetensors`);
    };
    /** The version of "last" that this storage has loaded or saved. Node has no file locks to keep others out. */
    let known: string | undefined;
    let turn: Promise<unknown> = Promise.resolve();
    /** Checkpoints take turns, so that one's own save is never taken for another's. */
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

  folder: async (name) => ({ name, files: await list(name), read: (path) => readIfThere(join(name, path)) }),
};

/** What is used of the package "sharp". */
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
  // sharp would convert inks by a printer's profile. Browsers and the native library multiply them.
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
