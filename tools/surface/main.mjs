// Adds what is new in the public surface to its snapshot. It removes nothing. The package and the command must be built.
import { writeFileSync } from 'node:fs';
import { SURFACES } from './surface.mjs';

for (const { file, present, recorded } of SURFACES) {
  writeFileSync(file, `${[...new Set([...recorded(), ...present()])].sort().join('\n')}\n`);
}
