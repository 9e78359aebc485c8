import { mediaType, providerMetadata, url } from '../lib/shared-shapes.mjs';

const respond = (description, input, options) => ({
  description: `response: ${description}`,
  input,
  options,
});
const toolPart = type => fields => ({
  type,
  toolCallId: 'c',
  toolName: 'a',
  input: { q: 1 },
  ...fields,
});
const call = toolPart('tool-call');
const result = toolPart('tool-result');
const failure = toolPart('tool-error');
const providerExecuted = true;
const file = { base64: 'AA==', mediaType };
const request = { type: 'tool-approval-request', approvalId: 'p', toolCall: call() };
const answer = { ...request, type: 'tool-approval-response' };
const echo = { type: 'json', value: ['toolCallId', 'input', 'output'].map($get => ({ $get })) };

const plainParts = [
  { type: 'text', text: 'Hi' },
  { type: 'reasoning', text: '' },
  { type: 'custom', kind: 'acme.note' },
  { type: 'file', file },
  { type: 'reasoning-file', file },
  { type: 'source', sourceType: 'url', id: 's', url },
];
const errors = {
  'a string': 'E',
  'an object': { code: 1, detail: ['é', 1e-7, 1e21] },
  'an object with numeric keys': { b: 1, 10: 1, 2: 1 },
  false: false,
  null: null,
  absent: undefined,
};

const cases = [
  respond('no content', []),
  respond('every plain part', plainParts),
  respond(
    'provider metadata becomes options',
    plainParts.map(part => ({ ...part, providerMetadata })),
  ),
  respond('empty text is dropped', [{ type: 'text', text: '' }]),
  respond('empty text with metadata is kept', [{ type: 'text', text: '', providerMetadata: {} }]),
  respond('a call and its result', [
    call({ providerMetadata }),
    result({ output: { ok: true }, providerMetadata }),
  ]),
  respond('a call without input', [call({ input: undefined })]),
  respond(
    'an invalid call keeps only structured input',
    ['{', 1, undefined, null, [1], { q: 1 }].map(input => call({ invalid: true, input })),
  ),
  respond(
    'string, null and absent outputs',
    ['Sunny', null, undefined].map(output => result({ output })),
  ),
  respond('run by the provider', [
    call({ providerExecuted }),
    result({ output: 1, providerExecuted, providerMetadata }),
  ]),
  ...Object.entries(errors).map(([name, error]) =>
    respond(`the error is ${name}`, [failure({ error }), failure({ error, providerExecuted })]),
  ),
  respond('results follow the order of the calls', [
    call(),
    call({ toolCallId: 'd' }),
    result({ toolCallId: 'uncalled', output: 0 }),
    { ...answer, approved: true },
    result({ toolCallId: 'd', output: 2 }),
    result({ output: 1 }),
  ]),
  respond('an approval request', [call(), request]),
  respond('every field of an approval request', [
    { ...request, reason: 'R', isAutomatic: true, signature: 'S' },
  ]),
  respond('an approval is granted', [{ ...answer, approved: true, reason: 'R', providerExecuted }]),
  respond('an approval is denied', [
    { ...answer, approved: false },
    { ...answer, approved: false, reason: 'R' },
  ]),
  respond(
    'toModelOutput',
    [
      result({ output: 1 }),
      result({ output: 2, providerExecuted }),
      failure({ error: 'E' }),
      result({ toolName: 'b', output: 3 }),
    ],
    { tools: { a: { toModelOutput: echo } } },
  ),
];

export default [
  {
    file: 'conversion/response-messages.json',
    description: 'Generated content as model messages',
    operation: 'toResponseMessages',
    cases,
  },
];
