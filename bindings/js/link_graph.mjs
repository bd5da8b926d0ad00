// Finds what refers to what in a linked wasm module. The linker's map lists the chunks that were kept, with the object
// file of each. The object files' relocations give the references: calls, function pointers and addresses of data.
// Their format is in Linking.md of the WebAssembly tool conventions.
import { readFileSync } from 'node:fs';
import { Section, sectionsOf } from './wasm_file.mjs';

/** @import { Reader } from './wasm_file.mjs' */
/**
 * @typedef {object} Chunk A function or a data segment, which is the unit that the linker keeps or drops.
 * @property {string} file Its object file, or "archive(member)".
 * @property {string} name
 * @property {string} section The output section, such as "CODE" or ".rodata".
 * @property {number} address Of data, in memory.
 * @property {number} size
 * @property {boolean} isStrong Whether it is visible to other files, and is neither inline nor a template.
 * @property {boolean} isInitializer Whether it runs when the module starts.
 * @property {Set<Chunk>} references
 */
/** @typedef {{ name: string, flags: number, chunkName?: string }} LinkSymbol Only a defined one has a `chunkName`. */

const Kind = { function: 0, data: 1, section: 3 };
const Flag = { weak: 0x1, local: 0x2, undefined: 0x10, explicitName: 0x40 };
const Subsection = { segments: 5, initializers: 6, symbols: 8 };
/** The one type of relocation whose index is not that of a symbol. */
const TYPE_INDEX_RELOCATION = 6;
const RELOCATIONS_WITH_ADDEND = new Set([3, 4, 5, 8, 9, 11, 14, 15, 16, 17, 21, 22, 23, 25]);

/** The names of an object file's imported functions, which take the first function indices. */
function importedFunctions(/** @type {Reader | undefined} */ imports) {
  const [FUNCTION, TABLE, MEMORY] = [0, 1, 2];
  const names = imports?.list(() => {
    imports.name(); // The module.
    const name = imports.name();
    const kind = imports.number();
    // A function's type, a table's element type, a global's type or a tag's attribute.
    if (kind !== MEMORY) imports.number();
    if (kind === FUNCTION) return [name];
    // The flags of the limits, a global's mutability or a tag's type.
    const flags = imports.number();
    if (kind === TABLE || kind === MEMORY) {
      imports.number(); // The minimum.
      if (flags & 1) imports.number(); // The maximum.
    }
    return [];
  });
  return names?.flat() ?? [];
}

/**
 * Reads an object file's symbols, and which symbols each chunk uses.
 * @param {Buffer} bytes
 */
function readObject(bytes) {
  const section = sectionsOf(bytes);
  const linking = section('linking');
  if (!linking) throw new Error('a linked file is not a wasm object');
  linking.number(); // The version.
  const subsections = new Map([...linking.records()].map(({ id, content }) => [id, content]));

  const segments = subsections.get(Subsection.segments);
  const segmentNames = segments?.list(() => {
    const name = segments.name();
    segments.number(); // The alignment.
    segments.number(); // The flags.
    return name;
  });

  const imported = importedFunctions(section(Section.import));
  /** @type {string[]} The linker names a function after the first symbol that defines it. */
  const functionNames = [];
  /** @type {(table: Reader) => LinkSymbol} */
  const readSymbol = (table) => {
    const kind = table.number();
    const flags = table.number();
    const isDefined = !(flags & Flag.undefined);
    if (kind === Kind.data) {
      const name = table.name();
      if (!isDefined) return { name, flags };
      const chunkName = segmentNames?.[table.number()];
      table.number(); // The offset.
      table.number(); // The size.
      return { name, flags, chunkName };
    }
    const index = table.number();
    const hasName = kind !== Kind.section && (isDefined || flags & Flag.explicitName);
    const name = hasName ? table.name() : undefined;
    if (kind !== Kind.function) return { name: '', flags };
    if (name === undefined || !isDefined) return { name: name ?? imported[index] ?? '', flags };
    functionNames[index - imported.length] ??= name;
    return { name, flags, chunkName: functionNames[index - imported.length] };
  };
  const table = subsections.get(Subsection.symbols);
  const symbols = table?.list(() => readSymbol(table)) ?? [];

  const startup = subsections.get(Subsection.initializers);
  const initializers = startup?.list(() => {
    startup.number(); // The priority.
    return symbols[startup.number()]?.chunkName;
  });

  /** @type {[chunkName: string | undefined, symbol: LinkSymbol | undefined][]} */
  const uses = [];
  for (const isCode of [true, false]) {
    const content = section(isCode ? Section.code : Section.data);
    const relocations = section(isCode ? 'reloc.CODE' : 'reloc.DATA');
    if (!content || !relocations) continue;
    const ends = content.list(() => {
      if (isCode) content.block();
      else content.segment();
      return content.offset;
    });
    const names = isCode ? functionNames : segmentNames;
    relocations.number(); // The section's index.
    // Relocations are sorted by their offsets.
    let chunk = 0;
    for (let count = relocations.number(); count > 0; count--) {
      const type = relocations.number();
      const offset = relocations.number();
      const index = relocations.number();
      if (RELOCATIONS_WITH_ADDEND.has(type)) relocations.number();
      while (offset >= (ends[chunk] ?? Infinity)) chunk++;
      if (type !== TYPE_INDEX_RELOCATION) uses.push([names?.[chunk], symbols[index]]);
    }
  }
  return { symbols, initializers: initializers ?? [], uses };
}

/**
 * The members of an archive in the GNU format, with their names.
 * @param {Buffer} bytes
 * @returns {Generator<[string, Buffer]>}
 */
function* archiveMembers(bytes) {
  const [MAGIC_SIZE, HEADER_SIZE] = [8, 60];
  let longNames = '';
  for (let offset = MAGIC_SIZE; offset < bytes.length; ) {
    const name = bytes.toString('latin1', offset, offset + 16).trim();
    const size = Number(bytes.toString('latin1', offset + 48, offset + 58));
    const content = bytes.subarray(offset + HEADER_SIZE, offset + HEADER_SIZE + size);
    offset += HEADER_SIZE + size + (size % 2);
    // The member "//" holds the long names, and "/12" means the one that begins at its byte 12.
    if (name === '//') longNames = content.toString('latin1');
    const full = /^\/\d/.test(name) ? longNames.slice(Number(name.slice(1))) : name;
    yield [full.slice(0, full.indexOf('/')), content];
  }
}

/**
 * The chunks that a map lists, in its order. A row has an address, an offset, a size, and then an indented name.
 * @param {string} map
 */
function chunksIn(map) {
  /** @type {Chunk[]} */
  const chunks = [];
  let section = '';
  for (const row of map.split('\n')) {
    const [, address = '', size = '', indent, label = ''] = row.match(/^ *([\da-f-]+) +\w+ +(\w+) ( *)(.*)/) ?? [];
    const [, file, name = ''] = label.match(/^(.*):\((.*)\)$/) ?? [];
    if (indent === '') section = label;
    if (file === undefined || file === '<internal>') continue;
    chunks.push({
      file,
      name,
      section,
      address: Number.parseInt(address, 16),
      size: Number.parseInt(size, 16),
      isStrong: false,
      isInitializer: false,
      references: new Set(),
    });
  }
  return chunks;
}

/**
 * Returns every chunk of a linked module, and the chunks that define each global symbol.
 * @param {string} map The text of the linker's map. Its paths are relative to the working directory.
 */
export function linkGraph(map) {
  const chunks = chunksIn(map);
  /** @type {Map<string, Chunk[]>} */
  const byPlace = new Map();
  /** @type {Map<string, Chunk[]>} A weak symbol that has an alias may keep several definitions. */
  const bySymbol = new Map();
  /** @type {(groups: Map<string, Chunk[]>, key: string, more: Chunk[]) => void} */
  const append = (groups, key, more) => void groups.set(key, [...(groups.get(key) ?? []), ...more]);
  for (const chunk of chunks) append(byPlace, `${chunk.file}:${chunk.name}`, [chunk]);
  /** @type {(file: string, name?: string) => Chunk[]} Finds none for a chunk that the linker dropped. */
  const kept = (file, name) => byPlace.get(`${file}:${name}`) ?? [];

  const files = new Set(chunks.map(({ file }) => file));
  const paths = new Set([...files].map((file) => file.replace(/(?<=\.a)\(.*\)$/, '')));
  const objects = [...paths].flatMap((path) => {
    const bytes = readFileSync(path);
    if (files.has(path)) return { file: path, ...readObject(bytes) };
    return [...archiveMembers(bytes)]
      .filter(([member]) => files.has(`${path}(${member})`))
      .map(([member, content]) => ({ file: `${path}(${member})`, ...readObject(content) }));
  });

  for (const { file, symbols, initializers } of objects) {
    for (const { name, flags, chunkName } of symbols.filter(({ flags }) => !(flags & Flag.local))) {
      append(bySymbol, name, kept(file, chunkName));
      for (const chunk of kept(file, chunkName)) chunk.isStrong ||= !(flags & Flag.weak);
    }
    for (const chunk of initializers.flatMap((name) => kept(file, name))) chunk.isInitializer = true;
  }
  for (const { file, uses } of objects) {
    for (const [chunkName, symbol] of uses) {
      for (const chunk of kept(file, chunkName)) {
        const isLocal = symbol && symbol.flags & Flag.local;
        const targets = isLocal ? kept(file, symbol.chunkName) : bySymbol.get(symbol?.name ?? '');
        for (const target of targets ?? []) chunk.references.add(target);
      }
    }
  }
  return { chunks, bySymbol };
}
