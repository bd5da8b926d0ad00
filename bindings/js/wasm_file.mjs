// Reads and writes the few pieces of WebAssembly's binary format that the build needs.

/** The ids of sections. */
export const Section = { custom: 0, import: 2, code: 10, data: 11 };

/** The id of the subsection of the section "name" that names functions. */
const FUNCTION_NAMES = 1;

/** The magic number and the version. By themselves they are a valid, empty module. */
export const HEADER = Buffer.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

/** A cursor over bytes. */
export class Reader {
  offset = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** Reads an unsigned LEB128 number, or skips a signed one. */
  number() {
    let number = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      byte = this.bytes.readUInt8(this.offset++);
      number += (byte & 0x7f) * 2 ** shift;
    }
    return number;
  }

  /** Reads a length, and returns a view of that many bytes. */
  block() {
    const length = this.number();
    this.offset += length;
    return this.bytes.subarray(this.offset - length, this.offset);
  }

  name() {
    return this.block().toString('latin1');
  }

  /**
   * Reads a count, and then that many items.
   * @template T
   * @param {() => T} readItem
   */
  list(readItem) {
    return Array.from({ length: this.number() }, readItem);
  }

  /** Reads an id and a block, until the bytes end. Sections and subsections have this form. */
  *records() {
    while (this.offset < this.bytes.length) yield { id: this.number(), content: new Reader(this.block()) };
  }

  /** Reads a data segment, and returns a view of its contents. */
  segment() {
    const isPassive = this.number() === 1;
    // An active segment's address comes first: the opcode i32.const, a number, and the opcode end.
    if (!isPassive) for (let i = 0; i < 3; i++) this.number();
    return this.block();
  }
}

/**
 * Returns a function that finds a section of `module` by its id, or a custom section by its name.
 * @param {Buffer} module
 * @returns {(key: number | string) => Reader | undefined}
 */
export function sectionsOf(module) {
  const sections = new Map();
  for (const { id, content } of new Reader(module.subarray(HEADER.length)).records()) {
    sections.set(id === Section.custom ? content.name() : id, content);
  }
  return (key) => sections.get(key);
}

/** The code of each function that a module defines. */
export function functionBodies(/** @type {Buffer} */ module) {
  const code = sectionsOf(module)(Section.code);
  return code?.list(() => code.block()) ?? [];
}

/** Imported functions take the first indices. */
export function importedFunctionCount(/** @type {Buffer} */ module) {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(module)));
  return imports.filter(({ kind }) => kind === 'function').length;
}

/** The name of each function of a module that was linked with names. */
export function functionNames(/** @type {Buffer} */ module) {
  const subsections = [...(sectionsOf(module)('name')?.records() ?? [])];
  const names = subsections.find(({ id }) => id === FUNCTION_NAMES)?.content;
  if (!names) throw new Error('the module has no names of functions');
  return names.list(() => {
    names.number(); // The function's index.
    return names.name();
  });
}

/** @type {(module: Buffer, size: number) => Buffer} Returns a view of the data segment that has that size. */
export function dataSegment(module, size) {
  const data = sectionsOf(module)(Section.data);
  const found = data?.list(() => data.segment()).find(({ length }) => length === size);
  if (!found) throw new Error(`the module has no data segment of ${size} bytes`);
  return found;
}

/** Encodes an unsigned LEB128 number. */
function encodeNumber(/** @type {number} */ number) {
  const bytes = [];
  for (; number >= 0x80; number >>>= 7) bytes.push((number & 0x7f) | 0x80);
  return Buffer.of(...bytes, number);
}

/** Puts the length of some pieces before them. */
function block(/** @type {Buffer[]} */ ...pieces) {
  const content = Buffer.concat(pieces);
  return Buffer.concat([encodeNumber(content.length), content]);
}

/** @type {(name: string, content: Buffer) => Buffer} */
export function customSection(name, content) {
  return Buffer.concat([Buffer.of(Section.custom), block(block(Buffer.from(name)), content)]);
}

/** @type {(module: Buffer, names: string[]) => Buffer} Names the functions that a module without names defines. */
export function withFunctionNames(module, names) {
  const first = importedFunctionCount(module);
  const entries = names.map((name, i) => Buffer.concat([encodeNumber(first + i), block(Buffer.from(name))]));
  const subsection = block(encodeNumber(names.length), Buffer.concat(entries));
  return Buffer.concat([module, customSection('name', Buffer.concat([Buffer.of(FUNCTION_NAMES), subsection]))]);
}
