import { readdirSync } from 'node:fs';

/** The default export of every module in one of the oracle's folders, in order of file name. */
export async function discover(folder) {
  const base = new URL(`../${folder}/`, import.meta.url);
  const files = readdirSync(base).filter(file => file.endsWith('.mjs'));
  return Promise.all(files.sort().map(async file => (await import(new URL(file, base))).default));
}
