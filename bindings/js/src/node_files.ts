// Node's storage and folders, which are laid out as the native ones are; and its decoder of pictures.
import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Bytes, Files } from './files.js';
import { importOptional, replaceFile } from './node_host.js';
import type { Platform } from './platform.js';

/** Links are followed, and one may lead back up. */
const DEEPEST = 8;

const readIfThere = (path: string): Promise<Bytes | null> =>
  readFile(path).then(
    ({ buffer, byteOffset, length }) => new Uint8Array(buffer as ArrayBuffer, byteOffset, length),
    (error) => (error.code === 'ENOENT' ? null : Promise.reject(error)),
  );

async function list(root: string, below: string, depth: number): Promise<string[]> {
  const found: string[][] = [];
  for (const name of (await readdir(join(root, below))).filter((name) => !name.startsWith('.'))) {
    const entry = await stat(join(root, below, name)).catch(() => null);
    if (entry?.isFile()) found.push([below + name]);
    if (entry?.isDirectory() && depth < DEEPEST) found.push(await list(root, `${below}${name}/`, depth + 1));
  }
  return found.flat();
}

export const files: Files = {
  storage(folder) {
    const fileOf = (name: string) => {
      if (/[/\\]/.test(name)) throw new Error("an entry's name cannot hold a slash");
      return join(folder, `${name}.safetensors`);
    };
    return {
      save: async (name, bytes) => replaceFile(fileOf(name), bytes),
      load: async (name) => readIfThere(fileOf(name)),
      remove: async (name) => rm(fileOf(name), { force: true }),
    };
  },

  folder: async (name) => ({ name, files: await list(name, '', 0), read: (path) => readIfThere(join(name, path)) }),
};

/** What is used of the package "sharp". */
interface Sharp {
  toColourspace(name: string): Sharp;
  ensureAlpha(): Sharp;
  raw(): Sharp;
  toBuffer(options: object): Promise<{ data: Uint8Array; info: { width: number; height: number } }>;
}

export const decodePicture: Platform['decodePicture'] = async (file, limitInputPixels) => {
  const sharp = await importOptional<{ default(file: Uint8Array, options: object): Sharp }>('sharp');
  const picture = sharp.default(file, { limitInputPixels, autoOrient: true, ignoreIcc: true, failOn: 'truncated' });
  const { data, info } = await picture.toColourspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
};
