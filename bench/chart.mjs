// Draws the benchmark's result: for each workload, a bar for each library's speed as a multiple of PyTorch's.

/** @typedef {{ workload: string, library: string, host: string, ms?: number }} Row */

const NAMES = new Map(
  Object.entries({
    pytorch: 'PyTorch',
    'pytorch-bf16': 'PyTorch in bfloat16',
    tfjs: 'TensorFlow.js',
    jaxjs: 'jax-js',
    chromium: 'Chromium',
    node: 'Node',
  }),
);
const [WIDTH, LEFT, RIGHT, BAR, GAP, TOP] = [760, 250, 90, 17, 14, 40];

/** @type {(rows: Row[]) => string} */
export function chart(rows) {
  const nameOf = (/** @type {string} */ key) => NAMES.get(key) ?? key;
  const speedOf = (/** @type {Row} */ { workload, ms }) => {
    const reference = rows.find((row) => row.workload === workload && row.library === 'pytorch')?.ms;
    if (!reference) throw new Error(`the chart needs PyTorch's time for ${workload}`);
    return ms ? reference / ms : 0;
  };
  const scale = (WIDTH - LEFT - RIGHT) / Math.max(...rows.map(speedOf));
  const shapes = [];
  let y = TOP;
  for (const workload of new Set(rows.map((row) => row.workload))) {
    shapes.push(`<text x="12" y="${y + 12}" font-weight="bold">${workload}</text>`);
    for (const row of rows.filter((other) => other.workload === workload).sort((a, b) => speedOf(b) - speedOf(a))) {
      const [speed, isOurs] = [speedOf(row), row.library === 'everygrad'];
      const length = Math.max(1, Math.round(speed * scale));
      const colour = isOurs ? (row.host === 'native' ? '#1b5fa8' : '#4c9be0') : '#a3a9b0';
      shapes.push(
        `<text x="${LEFT - 8}" y="${y + 12}" text-anchor="end">${nameOf(row.library)}, ${nameOf(row.host)}</text>`,
        speed > 0 ? `<rect x="${LEFT}" y="${y + 1}" width="${length}" height="${BAR - 3}" fill="${colour}"/>` : '',
        `<text x="${LEFT + length + 6}" y="${y + 12}">${speed > 0 ? `${speed.toFixed(2)}x` : 'no result'}</text>`,
      );
      y += BAR;
    }
    y += GAP;
  }
  const title = 'Speed as a multiple of native PyTorch’s; longer is faster';
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y}" font-family="sans-serif" font-size="12" fill="#1f2328">
<title>${title}</title>
<rect width="${WIDTH}" height="${y}" fill="#fff"/>
<text x="12" y="22" font-size="14" font-weight="bold">${title}</text>
${shapes.filter(Boolean).join('\n')}
</svg>
`;
}
