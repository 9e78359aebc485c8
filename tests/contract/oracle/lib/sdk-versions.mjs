import { readFileSync } from 'node:fs';

const { dependencies } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url)));

export const PINNED_VERSION = dependencies.ai;

/** The exports of one release of `ai`: the pinned one, or an `ai-VERSION` alias in package.json. */
export const loadSdk = (version = PINNED_VERSION) =>
  import(version === PINNED_VERSION ? 'ai' : `ai-${version}`);
