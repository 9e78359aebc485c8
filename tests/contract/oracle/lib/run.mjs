import { discover } from './discover.mjs';

// The SDK logs warnings to standard output, which carries our replies.
globalThis.AI_SDK_LOG_WARNINGS = false;

const operations = new Map();
for (const [name, operation] of (await discover('operations')).flatMap(Object.entries)) {
  if (operations.has(name)) throw new Error(`Two files define the operation ${name}`);
  operations.set(name, operation);
}

const throughJson = value => JSON.parse(JSON.stringify(value ?? null));

/** Runs an operation. The reply is `{output}`, or `{error: {name, message}}` if it threw. */
export async function run({ operation, input, options = {} }) {
  if (!operations.has(operation)) {
    return { error: { name: 'UnknownOperation', message: `No operation is named ${operation}` } };
  }
  try {
    return { output: throughJson(await operations.get(operation)(throughJson(input), options)) };
  } catch (error) {
    return { error: { name: error.name, message: error.message } };
  }
}
