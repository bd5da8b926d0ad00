// What the hub's client needs of Node: the environment, hashes, and the cache that it shares with native programs.
import { createHash } from 'node:crypto';
import { mkdir, rm, stat, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, normalize } from 'node:path';
import type { HubPlatform } from './hub.js';
import { openFile } from './node_files.js';
import { replaceFile } from './node_host.js';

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
    open: openFile,
    write: replaceFile,
    async link(path, target) {
      await mkdir(dirname(path), { recursive: true });
      // A link may remain from a blob that has been deleted.
      await stat(path).catch(() => rm(path, { force: true }));
      await symlink(normalize(target), path).catch((error) => {
        if (error.code !== 'EEXIST') throw error;
      });
    },
  }),

  createHash: (algorithm) => createHash(algorithm === 'SHA-1' ? 'sha1' : 'sha256'),
};
