// The little of WebAssembly's binary format that the build needs.

/** @param {number} number */
function varint(number) {
  const bytes = [];
  for (; number >= 0x80; number >>>= 7) bytes.push((number & 0x7f) | 0x80);
  return Buffer.of(...bytes, number);
}

/** @type {(name: string, content: Buffer) => Buffer} */
export function customSection(name, content) {
  const body = Buffer.concat([varint(name.length), Buffer.from(name), content]);
  return Buffer.concat([Buffer.of(0), varint(body.length), body]);
}

/**
 * A view of the data segment of that size.
 * @type {(module: Buffer, size: number) => Buffer}
 */
export function dataSegment(module, size) {
  const [DATA, ACTIVE] = [11, 0];
  let at = 8;
  const next = () => {
    let number = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      byte = module.readUInt8(at++);
      number += (byte & 0x7f) * 2 ** shift;
    }
    return number;
  };
  const skip = (/** @type {number} */ count) => {
    at += count;
  };
  while (next() !== DATA) skip(next());
  next();
  for (let count = next(); count > 0; count--) {
    // An active one has its address: i32.const, a number, and end.
    if (next() === ACTIVE) for (let i = 0; i < 3; i++) next();
    const length = next();
    if (length === size) return module.subarray(at, at + size);
    skip(length);
  }
  throw new Error(`the module has no data segment of ${size} bytes`);
}
