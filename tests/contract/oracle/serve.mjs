// Answers each line of standard input, `{operation, input, options?}`, with one line of JSON.
import { createInterface } from 'node:readline';
import { run } from './lib/run.mjs';

for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(await run(JSON.parse(line)))}\n`);
}
