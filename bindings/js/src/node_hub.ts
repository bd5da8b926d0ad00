// What the hub's client needs of Node: the environment, hashes, and the cache that it shares with native programs.
import { createHash } from 'node:crypto';
import { mkdir, readFile, rm, stat, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, normalize } from 'node:path';
import type { HubPlatform } from './hub.js';
import { replaceFile } from './node_host.js';

/** One call of `update` takes less than 2 GiB. */
const HASHED_AT_ONCE = 2 ** 30;

/** The user's home, on any system; or "" for a user who has none. */
function home(): string {
  try {
    return homedir();
  } catch {
    return '';
  }
}

export const nodeHub: HubPlatform = {
  showsHttp: true,
  environment: () => ({ ...(process.env as Record<string, string>), HOME: home() }),

  cache: (root) => ({
    root,
    async read(path) {
      const { buffer, byteOffset, length } = await readFile(path);
      return new Uint8Array(buffer as ArrayBuffer, byteOffset, length);
    },
    write: (path, bytes) => replaceFile(path, bytes),
    async link(path, target) {
      await mkdir(dirname(path), { recursive: true });
      // A link may remain from a blob that has been deleted.
      await stat(path).catch(() => rm(path, { force: true }));
      await symlink(normalize(target), path).catch((error) => {
        if (error.code !== 'EEXIST') throw error;
      });
    },
  }),

  async hash(algorithm, parts) {
    const hash = createHash(algorithm === 'SHA-1' ? 'sha1' : 'sha256');
    for (const part of parts) {
      for (let at = 0; at < part.length; at += HASHED_AT_ONCE) hash.update(part.subarray(at, at + HASHED_AT_ONCE));
    }
    return hash.digest('hex');
  },
};
