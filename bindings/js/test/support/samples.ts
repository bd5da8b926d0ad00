// The code samples of the README and the docs.
import { readdirSync, readFileSync } from 'node:fs';
import { fromRoot } from '../../../../examples/web/server.mjs';

/** Returns the samples of one language, keyed by page and position, such as "data 2". */
export function samplesOf(language: string): Map<string, string> {
  const pages = ['../README.md', ...readdirSync(fromRoot('docs')).filter((file) => file.endsWith('.md'))];
  return new Map(
    pages.flatMap((page) =>
      [
        ...readFileSync(fromRoot(`docs/${page}`), 'utf8').matchAll(
          new RegExp(`^\`{3}${language}\n([^]*?)^\`{3}`, 'gm'),
        ),
      ].map(([, code = ''], i) => [`${page.replace(/^\W+|\.md$/g, '')} ${i + 1}`, code] as const),
    ),
  );
}
