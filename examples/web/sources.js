// What the user has chosen to train on.

/**
 * @typedef {object} Source An example, or the user's own files.
 * @property {string} name
 * @property {string} [example]
 * @property {Map<string, Blob>} [files] By path.
 * @property {string} [target] The column of a table to predict.
 * @property {string} [encoding] The encoding of a table or text, if the user has chosen one.
 * @property {import('./models.js').DataKind} [kind] What one file is read as, in place of what its name suggests.
 * @property {string} [base] The pretrained model to start from.
 * @property {string} [tuning] "all" or "lora". With none, only a new last layer is fitted to the base.
 * @property {string} [task] The rest are the options of `tableJob` and `openTable`.
 * @property {Record<string, string>} [kinds] A column of the kind "ignore" is left out.
 * @property {string} [splitBy]
 * @property {string} [decimal]
 * @property {boolean} [header]
 */

/**
 * Returns each file in or below a dropped entry, with its path.
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1), await new Promise((resolve, reject) => file.file(resolve, reject))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return found.flat();
    found.push(...(await Promise.all(some.map(filesIn))));
  }
}

/** @param {DataTransfer} dropped */
export async function droppedFiles(dropped) {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const plain = [...dropped.files].map((file) => /** @type {[string, File]} */ ([file.name, file]));
  return entries.length > 0 ? (await Promise.all(entries.map(filesIn))).flat() : plain;
}

/**
 * Creates a source from the user's files. If they all share a top-level folder, removes it from their paths.
 * @type {(files: [string, File][]) => Source}
 */
export function ownSource(files) {
  const [name = ''] = files[0]?.[0].split('/') ?? [];
  const isOneFolder = files.every(([path]) => path.startsWith(`${name}/`));
  return {
    name: isOneFolder || files.length === 1 ? name : `${files.length} files`,
    files: new Map(files.map(([path, file]) => [isOneFolder ? path.slice(name.length + 1) : path, file])),
  };
}
