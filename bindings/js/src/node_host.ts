// What Node's other files share: optional packages, and atomic writes.
import { randomUUID } from 'node:crypto';
import { mkdir, open, readdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { threadId } from 'node:worker_threads';

/** The name is a variable, so that bundlers and the compiler do not look for a package that may be absent. */
export function importOptional<Package>(name: string): Promise<Package> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ name).catch((error) => {
    const missing = error.code === 'ERR_MODULE_NOT_FOUND';
    throw new Error(
      `Node needs the package "${name}", which ${missing ? 'is not installed' : `failed: ${error.message}`}`,
    );
  });
}

/** The end of a draft's name: its writer's process and thread, which old releases left out, and a UUID. */
const TEMPORARY = /\.(?:(\d+)-(\d+)-)?([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\.partial$/;
/** The UUIDs of the drafts that this thread is writing. */
const writing = new Set<string>();

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as { code?: string }).code !== 'ESRCH';
  }
}

/** Removes the drafts that killed writers have left in a folder. */
async function removeAbandonedTemporaries(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const [, pid, thread, id] = name.match(TEMPORARY) ?? [];
    if (!id) continue;
    // In a container, each start of a program may get the same process id.
    const isOwn = Number(pid) === process.pid && Number(thread) === threadId;
    const isInUse = isOwn ? writing.has(id) : pid !== undefined && isRunning(Number(pid));
    if (!isInUse) await rm(join(folder, name), { force: true });
  }
}

/** If the write fails or is cut short, what was there before stays whole. A link and its permissions are kept. */
export async function replaceFile(given: string, content: string | Uint8Array): Promise<void> {
  const path = await realpath(given).catch(() => given);
  const old = await stat(path).catch(() => undefined);
  const id = randomUUID();
  const draft = `${path}.${process.pid}-${threadId}-${id}.partial`;
  await mkdir(dirname(path), { recursive: true });
  // A draft that cannot be removed is no reason to lose this save.
  await removeAbandonedTemporaries(dirname(path)).catch(() => {});
  writing.add(id);
  try {
    const file = await open(draft, 'wx', old?.mode);
    await file
      .writeFile(content)
      .then(() => file.sync())
      .finally(() => file.close());
    await rename(draft, path);
  } finally {
    writing.delete(id);
    await rm(draft, { force: true });
  }
}
