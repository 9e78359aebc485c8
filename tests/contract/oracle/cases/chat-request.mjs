import { PINNED_VERSION } from '../lib/sdk-versions.mjs';
import { message, text } from '../lib/ui-samples.mjs';
import { invalid, objectCases, ROOT, valid } from '../lib/validation-cases.mjs';
import clients from '../operations/clients.mjs';

const ACTIONS = ['sending', 'editing', 'regenerating'];
const id = 'chat';
const user = message('user', text('Hi'));

async function postedBy(version) {
  const bodies = await clients.postedBodies('Hi', { version });
  const [short] = await clients.postedBodies('Hi', { version, lastMessageOnly: true });
  return [
    ...bodies.map((body, n) => valid(ROOT, `request of ${version}: ${ACTIONS[n]}`, body)),
    valid(ROOT, `request of ${version}: the last message only`, short),
  ];
}

const versions = ['5.0.0', '5.0.299', '6.0.0', '6.0.347', '7.0.0', PINNED_VERSION];

const cases = [
  ...(await Promise.all(versions.map(postedBy))).flat(),
  invalid(ROOT, 'chat request: a list of messages', [user]),
  ...objectCases(ROOT, 'chat request', {
    required: { id, messages: [user] },
    optional: { message: user, trigger: 'submit-message', messageId: 'm' },
  }),
  invalid(ROOT, 'chat request: no message in the list', { id, messages: [] }, '/messages'),
  invalid(ROOT, 'chat request: a null message', { id, message: null }, '/message'),
];

export default [
  {
    file: 'validation/chat-request.json',
    description: 'The body that a page posts',
    schema: 'chat-request',
    sdkHasNoValidator:
      "The verdicts follow the SDK's HTTP transport. Each release posted the bodies under its name.",
    consumer: 'validateRequestMessages',
    cases,
  },
];
