// What Node's other files share: optional packages, and atomic writes.
import { randomUUID } from 'node:crypto';
import { mkdir, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';

/** The name is a variable, so that bundlers and the compiler do not look for a package that may be absent. */
export function importOptional<Package>(name: string): Promise<Package> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ name).catch((error) => {
    const missing = error.code === 'ERR_MODULE_NOT_FOUND';
    throw new Error(
      `Node needs the package "${name}", which ${missing ? 'is not installed' : `failed: ${error.message}`}`,
    );
  });
}

/** If the write fails or is cut short, what was there before stays whole. A link and its permissions are kept. */
export async function replaceFile(given: string, content: string | Uint8Array): Promise<void> {
  const path = await realpath(given).catch(() => given);
  const old = await stat(path).catch(() => undefined);
  const draft = `${path}.${randomUUID()}.partial`;
  await mkdir(dirname(path), { recursive: true });
  try {
    const file = await open(draft, 'wx', old?.mode);
    await file
      .writeFile(content)
      .then(() => file.sync())
      .finally(() => file.close());
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
