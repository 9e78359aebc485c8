const say = (role, ...content) => ({ role, content });
const text = (words, more) => ({ type: 'text', text: words, ...more });
const own = (options, name = 'bedrock') => ({ providerOptions: { [name]: options } });
const marked = name => own({ cachePoint: { type: 'default', ttl: '1h' } }, name);
const thought = more => ({ type: 'reasoning', text: ' Look it up. ', ...more });
const file = (mediaType, data, more) => ({ type: 'file', mediaType, data, ...more });
const inline = data => ({ type: 'data', data });
const pdf = more => file('application/pdf', inline('JVBERi0xLjc='), more);
const png = more => file('image/png', inline('iVBORw0KGgo='), more);
const named = { toolCallId: 'tooluse_1', toolName: 'ferry' };
const call = more => ({ type: 'tool-call', ...named, input: { pier: 1 }, ...more });
const result = (output = { type: 'text', value: '09:40' }, more = {}) => ({
  type: 'tool-result',
  ...named,
  output,
  ...more,
});
const user = say('user', text('When does the ferry leave?'));
const system = { role: 'system', content: 'Be brief.' };
const step = (output, more) => [user, say('assistant', call(more)), say('tool', result(output))];
const stepWithId = toolCallId => [
  say('assistant', call({ toolCallId })),
  say('tool', result(undefined, { toolCallId })),
];
const inputSchema = { type: 'object' };
const tools = { ferry: { description: 'Times', inputSchema }, bus: { description: ' ', inputSchema } };

const sent = {
  'cache points under both names': [
    { ...system, ...marked() },
    { ...say('user', text('Hi', marked('amazonBedrock')), png(marked())), ...marked() },
    { ...say('assistant', call(marked())), ...marked('amazonBedrock') },
    { ...say('tool', result(undefined, marked())), ...marked() },
  ],
  'a cache point alone in a reply': [user, { ...say('assistant', thought()), ...marked() }],
  'signed, redacted, unsigned and foreign reasoning': [
    user,
    say(
      'assistant',
      thought(own({ signature: 'old' })),
      text(' '),
      thought(own({ signature: 'new' }, 'amazonBedrock')),
      thought(own({ redactedContent: 'AP8A/w==' })),
      thought(),
      thought(own({ signature: 'other' }, 'anthropic')),
      text('At 09:40.'),
    ),
  ],
  'a reply to continue': [
    user,
    say('assistant', text(' \n'), text('At ')),
    say('assistant', text('\ufeff nine \u0085\u2003'), text('', own({ id: 1 }, 'google'))),
  ],
  'document names': [
    say(
      'user',
      ...['a.b.pdf', 'a.pdf', 'a (3)', 'a', 'été\t2', '時刻.pdf', undefined].map(filename => pdf({ filename })),
      ...[1, 2].map(() => pdf({ filename: 'x'.repeat(210) })),
    ),
  ],
  'text, office and video files': [
    say(
      'user',
      file('text', { type: 'text', text: 'Fähre' }, own({ citations: { enabled: true } })),
      file('text/csv', 'data:text/csv;base64,YSxi'),
      file('application/vnd.ms-excel', 'AAEC'),
      file('video/3gpp', 'AAEC'),
      { type: 'image', image: 'iVBORw0KGgo=' },
    ),
  ],
  'files in S3': [say('user', file('image/png', 's3://b/a.png'), file('video/mp4', 's3://b/a.mp4'))],
  'guarded content': [
    say(
      'user',
      text('One', own({ guardContent: true })),
      text('Two', own({ guardContent: true, guardContentQualifiers: ['query'] })),
      png(own({ guardContent: true }, 'amazonBedrock')),
    ),
  ],
  'a JSON result': step({ type: 'json', value: { b: 1e21, 2: 'é' } }),
  'a failed call': step({ type: 'error-json', value: null }, { input: '{"pier": "nor' }),
  'a denied call': step({ type: 'execution-denied' }, { input: '{"pier": 2}' }),
  'a list as input, under an odd name': step(undefined, { input: [1], toolName: 'mcp.fähre' }),
  'files in a result': step({ type: 'content', value: [text('Map'), png(), pdf()] }),
  'a call that another provider ran': [
    user,
    say('assistant', call({ providerExecuted: true }), result(), text('At 09:40.')),
    say('assistant', call({ providerExecuted: true }), result(undefined, marked())),
    user,
  ],
  'a file from the assistant': [user, say('assistant', png(), text('A map.'))],
};

const refused = {
  'a web URL': [[say('user', file('image/png', 'https://a.example/b'))], '/0/content/0'],
  'a file id': [
    [say('user', file('image/png', { type: 'reference', reference: { openai: 'f' } }))],
    '/0/content/0',
  ],
  'a sound file': [[say('user', file('audio/wav', 'AAEC'))], '/0/content/0'],
  'late system text': [[user, system], '/1'],
  'a call with no result': [[user, say('assistant', call()), user], '/1/content/0'],
};

const example = (description, input, options, errorPath) => ({
  description: `Bedrock: ${description}`,
  input,
  options: { provider: 'bedrock', model: 'us.amazon.nova-pro-v1:0', tools, ...options },
  errorPath,
});

export default [
  {
    file: 'providers/bedrock.json',
    description: 'The body that the Bedrock provider sends to Converse',
    operation: 'providerRequest',
    cases: [
      ...Object.entries(sent).map(([description, input]) => example(description, input)),
      example('tool content without tools', [...step(), user], { tools: undefined }),
      example('call ids for Mistral', [user, ...['tooluse_1', 'abcDEF123', '⛴🚢'].flatMap(stepWithId)], {
        model: 'us.mistral.pixtral-large-2502-v1:0',
      }),
      ...Object.entries(refused).map(([name, [input, path]]) => example(name, input, {}, path)),
    ],
  },
];
