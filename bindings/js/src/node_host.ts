// Helpers for the Node files: optional packages and atomic writes.
import { randomUUID } from 'node:crypto';
import { mkdir, open, readdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { threadId } from 'node:worker_threads';

/** Imports an optional package. The name is a variable, so that bundlers and the compiler do not try to resolve it. */
export function importOptional<Package>(name: string): Promise<Package> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ name).catch((error) => {
    const missing = error.code === 'ERR_MODULE_NOT_FOUND';
    throw new Error(
      `Node needs the package "${name}", which ${missing ? 'is not installed' : `failed: ${error.message}`}`,
    );
  });
}

/** The suffix of a temporary file: the writer's process and thread ids, which older releases omit, and a UUID. */
const TEMPORARY = /\.(?:(\d+)-(\d+)-)?([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\.partial$/;
/** The UUIDs of the temporary files that this thread is writing. */
const writing = new Set<string>();

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as { code?: string }).code !== 'ESRCH';
  }
}

/** Removes the temporary files that killed processes left in a folder. */
async function removeAbandonedTemporaries(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const [, pid, thread, id] = name.match(TEMPORARY) ?? [];
    if (!id) continue;
    // In a container, a restarted program may get the same process id.
    const isOwn = Number(pid) === process.pid && Number(thread) === threadId;
    const isInUse = isOwn ? writing.has(id) : pid !== undefined && isRunning(Number(pid));
    if (!isInUse) await rm(join(folder, name), { force: true });
  }
}

/** A temporary file that is written in pieces. */
export interface PendingFile {
  append(content: string | Uint8Array): Promise<void>;
  /** With true, replaces the file at the path atomically. With false, leaves that file as it is. */
  finish(keep: boolean): Promise<void>;
}

/** Begins a file that will replace `path`, and that gets the permissions of the file there. */
export async function beginFile(path: string): Promise<PendingFile> {
  const old = await stat(path).catch(() => undefined);
  const id = randomUUID();
  const temporary = `${path}.${process.pid}-${threadId}-${id}.partial`;
  await mkdir(dirname(path), { recursive: true });
  // Failing to clean up old temporary files must not fail this save.
  await removeAbandonedTemporaries(dirname(path)).catch(() => {});
  writing.add(id);
  const file = await open(temporary, 'wx', old?.mode);
  return {
    append: (content) => file.writeFile(content),
    async finish(keep) {
      try {
        await file.sync().finally(() => file.close());
        if (keep) await rename(temporary, path);
      } finally {
        writing.delete(id);
        await rm(temporary, { force: true });
      }
    },
  };
}

/** Replaces a file atomically, so a failed write leaves the old one intact. Preserves symlinks and permissions. */
export async function replaceFile(
  path: string,
  content: string | Uint8Array | AsyncIterable<Uint8Array>,
): Promise<void> {
  const file = await beginFile(await realpath(path).catch(() => path));
  try {
    for await (const piece of typeof content === 'string' || content instanceof Uint8Array ? [content] : content) {
      await file.append(piece);
    }
  } catch (error) {
    await file.finish(false).catch(() => {});
    throw error;
  }
  await file.finish(true);
}
