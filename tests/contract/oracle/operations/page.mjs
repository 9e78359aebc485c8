import { AbstractChat, DefaultChatTransport } from 'ai';
import { chatState } from '../lib/scripted-chat.mjs';

const lastMessageAlone = ({ id, messages, trigger, messageId }) => ({
  body: { id, message: messages.at(-1), trigger, messageId },
});

export default {
  /** The last body that a page holding `messages` posts during `calls`, each `[method, argument]`. */
  async bodyAfterCalls({ messages, calls }, { lastMessageOnly }) {
    let posted;
    let count = 0;
    const fetch = async (_, { body }) => {
      posted = JSON.parse(body);
      return new Response('data: [DONE]\n\n');
    };
    const chat = new AbstractChat({
      id: 'chat',
      state: chatState(),
      generateId: () => `m${count++}`,
      transport: new DefaultChatTransport({
        fetch,
        prepareSendMessagesRequest: lastMessageOnly ? lastMessageAlone : undefined,
      }),
    });
    chat.messages = messages;
    for (const [method, argument] of calls) await chat[method](argument);
    if (chat.error) throw chat.error;
    return posted;
  },
};
