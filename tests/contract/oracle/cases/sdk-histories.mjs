import { majorOf, runChat } from '../lib/scripted-chat.mjs';
import { PINNED_VERSION } from '../lib/sdk-versions.mjs';
import { mediaType, providerMetadata, url } from '../lib/shared-shapes.mjs';
import { suitesOf } from '../lib/validation-cases.mjs';

const streamed = type => [
  { type: `${type}-start`, id: type, providerMetadata },
  { type: `${type}-delta`, id: type, delta: 'Hi' },
  { type: `${type}-end`, id: type },
];
const answer = streamed('text');
const ids = toolName => ({ toolCallId: toolName, toolName });
const call = (name, fields) => ({ type: 'tool-call', ...ids(name), input: '{"q":1}', ...fields });
const hosted = { providerExecuted: true, providerMetadata };

const scripts = {
  'files, sources and data': {
    message: {
      text: 'Hi',
      metadata: { sent: 1 },
      files: [{ type: 'file', mediaType, filename: 'a.png', url: 'data:image/png;base64,AA==' }],
    },
    written: [{ type: 'data-note', id: 'd', data: 'N' }],
    steps: [
      [
        ...streamed('reasoning'),
        { type: 'source', sourceType: 'url', id: 'u', url },
        { type: 'source', sourceType: 'document', id: 'd', mediaType, title: 'T' },
        { type: 'file', mediaType, data: 'AA==' },
        ...answer,
      ],
    ],
  },
  'tools that answer': {
    steps: [
      [
        call('hosted', hosted),
        { type: 'tool-result', ...ids('hosted'), result: [1], ...hosted },
        ...['local', 'dynamic', 'gradual'].map(name => call(name, { providerMetadata })),
      ],
      answer,
    ],
  },
  'tools that fail': {
    steps: [[call('failing'), call('local', { input: '{"q":' }), call('unknown')], answer],
  },
  'unfinished tools': {
    steps: [
      [
        call('client'),
        { type: 'tool-input-start', id: 'cut', toolName: 'local' },
        { type: 'tool-input-delta', id: 'cut', delta: '{"q":' },
      ],
    ],
  },
  'an open approval': { since: 6, steps: [[call('guarded')]] },
  'a granted approval': { since: 6, approved: true, steps: [[call('guarded')], answer] },
  'a denied approval': { since: 6, approved: false, steps: [[call('guarded')], answer] },
  'custom content and reasoning files': {
    since: 7,
    steps: [
      [
        { type: 'custom', kind: 'acme.note', providerMetadata },
        { type: 'reasoning-file', mediaType, data: 'AA==' },
      ],
    ],
  },
};

const uiCases = [];
const modelCases = [];
for (const version of ['5.0.299', '6.0.347', PINNED_VERSION]) {
  for (const [name, script] of Object.entries(scripts)) {
    if (majorOf(version) < script.since) continue;
    const { stored, converted, responded } = await runChat(version, script);
    const example = (form, input) => ({ description: `SDK ${version} ${form}: ${name}`, input });
    uiCases.push(example('stores', stored));
    modelCases.push(example('converts', converted), example('responds', responded));
  }
}

const uiSuite = suitesOf('ui-messages', 'validateUIMessages');
const modelSuite = suitesOf('model-messages', 'parseModelMessages');

export default [
  uiSuite('sdk-ui-histories', 'Chats as the clients of SDK 5, 6 and 7 store them', uiCases),
  modelSuite('sdk-model-histories', 'Model messages as SDK 5, 6 and 7 write them', modelCases),
];
