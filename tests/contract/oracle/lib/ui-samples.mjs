// Valid UI parts and messages for the cases of operations.
import { mediaType, providerMetadata, url } from './shared-shapes.mjs';

export const message = (role, ...parts) => ({ id: 'm', role, parts });
export const text = value => ({ type: 'text', text: value });
export const file = { type: 'file', mediaType, url };

export const plainParts = [
  { ...text('Hi'), state: 'done', citations: [], providerMetadata },
  { type: 'reasoning', id: 'r', text: 'Hm', providerMetadata },
  { type: 'custom', kind: 'acme.note', providerMetadata },
  { type: 'source-url', sourceId: 's', url },
  { type: 'source-document', sourceId: 's', mediaType, title: 'T' },
  { ...file, filename: 'a.png', providerMetadata },
  { type: 'reasoning-file', mediaType, url, providerMetadata },
  { type: 'steering-message', id: 's', parts: [text('Stop'), file] },
  { type: 'step-start' },
  { type: 'data-note', id: 'd', data: 'N' },
];

const input = { q: 1 };
export const toolStates = {
  'input-streaming': { input },
  'input-available': { input },
  'approval-requested': { input, approval: { id: 'p' } },
  'approval-responded': { input, approval: { id: 'p', approved: true } },
  'output-available': { input, output: { ok: true } },
  'output-error': { input, errorText: 'E' },
  'output-denied': { input, approval: { id: 'p', approved: false } },
};

export const tool = (state, fields) => ({
  type: 'tool-a',
  toolCallId: 'c',
  state,
  ...toolStates[state],
  ...fields,
});
