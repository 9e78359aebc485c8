import { readFileSync } from 'node:fs';
import { field, invalid, objectCases, ROOT, valid, within } from '../lib/validation-cases.mjs';

const named = (key, name) => within(ROOT, `/${key}/${name}`, value => ({ [key]: { [name]: value } }));
const tool = named('tools', 'tide');
const schemaPlaces = {
  metadata: field(ROOT, {}, 'metadata'),
  'data part': named('dataParts', 'note'),
  'shared definition': named('$defs', 'Port'),
  'tool input': field(tool, {}, 'inputSchema'),
  'tool output': field(tool, { inputSchema: {} }, 'outputSchema'),
};

const descriptions = [
  invalid(ROOT, 'app: not an object', []),
  ...objectCases(ROOT, 'app', { optional: { metadata: {}, dataParts: {}, tools: {}, $defs: {} } }),
  invalid(tool, 'app tool: not an object', []),
  ...objectCases(tool, 'app tool', {
    required: { inputSchema: {} },
    optional: { description: 'Tides', outputSchema: {} },
  }),
  ...Object.entries(schemaPlaces).flatMap(([name, place]) => [
    valid(place, `app ${name}: an object schema`, { type: 'string' }),
    valid(place, `app ${name}: a boolean schema`, true),
    invalid(place, `app ${name}: a type name is no schema`, 'string'),
  ]),
];

const record = (key, schema) => ({ type: 'object', required: [key], properties: { [key]: schema } });
const app = {
  metadata: record('tokens', { type: 'integer' }),
  dataParts: { note: record('text', { type: 'string' }) },
  tools: {
    tide: {
      inputSchema: record('city', { $ref: '#/$defs/City' }),
      outputSchema: record('metres', { type: 'number' }),
    },
  },
  $defs: { City: { type: 'string' } },
};

const chat = (parts, rest) => [{ id: 'm', role: 'assistant', ...rest, parts }];
const example = (description, input, errorPath, described = app) => ({
  description: `with an app: ${description}`,
  input,
  options: { app: described },
  errorPath,
});
const partExample = (description, part, path, described) =>
  example(description, chat([part]), path && `/0/parts/0${path}`, described);

const states = {
  'input-streaming': {},
  'input-available': {},
  'approval-requested': { approval: { id: 'p' } },
  'approval-responded': { approval: { id: 'p', approved: true } },
  'output-available': { output: { metres: 2 } },
  'output-error': { errorText: 'No data' },
  'output-denied': { approval: { id: 'p', approved: false } },
};
const input = { city: 'Oslo' };
const call = (state, rest) => ({
  type: 'tool-tide',
  toolCallId: 'c',
  state,
  input,
  ...states[state],
  ...rest,
});

function stateExamples(state) {
  const unless = (exempt, path) => (exempt.includes(state) ? undefined : path);
  const lenient = ['input-streaming', 'output-error'];
  return [
    partExample(`${state}, fitting input`, call(state)),
    partExample(
      `${state}, wrong input`,
      call(state, { input: { city: 1 } }),
      unless(lenient, '/input/city'),
    ),
    partExample(
      `${state}, empty input`,
      call(state, { input: {} }),
      unless([...lenient, 'output-available'], '/input/city'),
    ),
    partExample(
      `${state}, retired tool`,
      call(state, { type: 'tool-old' }),
      state.startsWith('output-') ? undefined : '/type',
    ),
  ];
}

function originalInputExamples(state) {
  const approved = (name, inputSchemaInput, path) =>
    partExample(
      `${state}, inputSchemaInput ${name}`,
      call(state, { approval: { id: 'p', approved: true, ...states[state].approval, inputSchemaInput } }),
      state === 'output-error' ? undefined : path,
    );
  return [
    approved('equals input', input),
    approved('differs from input', { city: 'Bergen' }, '/input'),
    approved('is wrong', { city: 1 }, '/approval/inputSchemaInput/city'),
    approved('is null', null, '/approval/inputSchemaInput'),
  ];
}

const note = { type: 'data-note', data: { text: 'Hi' } };
const done = rest => call('output-available', rest);
const withoutMetadata = example('absent metadata, which the SDK is told to require', chat([]));

const histories = [
  example('fitting metadata', chat([], { metadata: { tokens: 1 } })),
  example('wrong metadata', chat([], { metadata: { tokens: true } }), '/0/metadata/tokens'),
  example('null metadata', chat([], { metadata: null }), '/0/metadata'),
  example('absent metadata', chat([])),
  {
    ...withoutMetadata,
    options: { app, metadataRequired: true },
    output: chat([]),
    sdkDiffers: 'Absent metadata is always valid, as with metadataSchema.optional().',
  },
  partExample('fitting data', note),
  partExample('wrong data', { ...note, data: {} }, '/data/text'),
  partExample('undeclared data', { ...note, type: 'data-other' }, '/type'),
  partExample('no dataParts key', note, undefined, { tools: {} }),
  partExample('empty dataParts', note, '/type', { dataParts: {} }),
  partExample('no tools key', done(), undefined, { dataParts: {} }),
  partExample('empty tools', done(), undefined, { tools: {} }),
  partExample('wrong output', done({ output: { metres: '2' } }), '/output/metres'),
  partExample('wrong preliminary output', done({ output: {}, preliminary: true }), '/output/metres'),
  partExample('empty input and wrong output', done({ input: {}, output: 1 }), '/output'),
  partExample('an empty list is no empty input', done({ input: [] }), '/input'),
  partExample('no outputSchema', done(), undefined, { tools: { tide: { inputSchema: true } } }),
  partExample('failed call without input', call('output-error', { input: undefined })),
  partExample('dynamic call', done({ type: 'dynamic-tool', toolName: 'tide', input: 1 })),
  partExample('a tool named like a JavaScript method', done({ type: 'tool-toString' })),
  ...Object.keys(states).flatMap(stateExamples),
  ...['approval-responded', 'output-available', 'output-error', 'output-denied'].flatMap(
    originalInputExamples,
  ),
];

const retired = JSON.parse(
  readFileSync(new URL('../../../field_cases/retired-tool.json', import.meta.url)),
);

export default [
  {
    file: 'validation/app.json',
    description: "The outline of an application's description",
    schema: 'app',
    sdkHasNoValidator:
      'The SDK has no such file. Every valid input can be turned into its validation options.',
    consumer: 'readApp',
    cases: descriptions,
  },
  {
    file: 'app/validation.json',
    description: 'validateUIMessages with the schemas of the description in options.app',
    operation: 'validateWithApp',
    cases: histories,
  },
  {
    file: 'app/conversion.json',
    description: 'Validation with options.app, then conversion with its tools',
    operation: 'convertWithApp',
    cases: [
      example("a retired tool's output is not sent", retired.input),
      example('the output of a declared tool with empty input is sent', chat([done({ input: {} })])),
    ],
  },
];
