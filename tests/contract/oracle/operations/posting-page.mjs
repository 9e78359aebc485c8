import * as ai from 'ai';
import { chatState } from '../lib/scripted-chat.mjs';

const MOST_POSTS = 40;
const helpers = {
  lastAssistantMessageIsCompleteWithApprovalResponses:
    ai.lastAssistantMessageIsCompleteWithApprovalResponses,
  lastAssistantMessageIsCompleteWithToolCalls: ai.lastAssistantMessageIsCompleteWithToolCalls,
};
const eitherHelper = state => Object.values(helpers).some(helper => helper(state));
const compiled = source =>
  new Function(...Object.keys(helpers), `return ${source}`)(...Object.values(helpers));
const tick = () => new Promise(resolve => setTimeout(resolve, 1));

class Page {
  posts = 0;
  acts = 0;

  constructor({ api, id, condition, answersAtOnce }, messages) {
    const state = chatState();
    // As in React, the page holds a copy, and so sees only what the client publishes.
    state.pushMessage = message => state.messages.push(structuredClone(message));
    state.replaceMessage = (n, message) => state.messages.splice(n, 1, structuredClone(message));
    state.messages = messages;
    this.chat = new ai.AbstractChat({
      id,
      state,
      transport: new ai.DefaultChatTransport({
        api,
        fetch: (url, options) => {
          if (options.method === 'POST' && ++this.posts > MOST_POSTS) throw new Error('Runaway');
          if (this.isOffline) throw new TypeError('fetch failed');
          return fetch(url, options);
        },
      }),
      sendAutomaticallyWhen: condition ? compiled(condition) : eitherHelper,
      onToolCall: ({ toolCall }) => {
        if (answersAtOnce && toolCall.toolName === 'page') this.giveResult(toolCall);
      },
    });
  }

  giveResult({ toolCallId }) {
    this.acts++;
    return this.chat.addToolOutput({ tool: 'page', toolCallId, output: 'here' });
  }

  /** Answers one call that waits, if there is one. */
  async act(approved) {
    const part = this.chat.lastMessage.parts.find(
      ({ type, state }) =>
        state === 'approval-requested' || (type === 'tool-page' && state === 'input-available'),
    );
    // After a stop, the client posts no answer until the user goes on.
    const isStopped = this.chat.lastMessage.metadata?.outcome === 'stopped';
    if (!part || isStopped || this.chat.error) return false;
    if (part.approval) {
      this.acts++;
      await this.chat.addToolApprovalResponse({ id: part.approval.id, approved });
    } else await this.giveResult(part);
    return true;
  }

  async rest() {
    do await tick();
    while (['submitted', 'streaming'].includes(this.chat.status));
    const { messages, error } = this.chat;
    return { messages, error: error?.message ?? null, posts: this.posts, acts: this.acts };
  }
}

const MISHAPS = {
  async 'lost edit'(page) {
    page.isOffline = true;
    await page.chat.sendMessage({ text: 'edited', messageId: page.chat.messages[2].id });
    page.isOffline = false;
    await page.chat.resumeStream();
  },
  async 'removed question'({ chat }) {
    await chat.sendMessage({ text: 'more' });
    chat.messages = chat.messages.toSpliced(2, 2);
  },
};

export default {
  /** A page with `sendAutomaticallyWhen` asks the backend at `api`, answers all, and reloads. */
  async chatUntilRest(setup) {
    const page = new Page(setup, []);
    page.acts++;
    await page.chat.sendMessage({ text: setup.id });
    let rested;
    do rested = await page.rest();
    while (await page.act(setup.approves));
    const stored = await (await fetch(`${setup.api}/${setup.id}`)).json();
    const reloaded = new Page({ ...setup, answersAtOnce: false }, structuredClone(stored));
    await reloaded.chat.resumeStream();
    return { page: rested, stored, reloaded: await reloaded.rest() };
  },

  /** A page asks twice, has the mishap of that name, and writes on. Then it reloads and does so again. */
  async writeOnAfter({ mishap, ...setup }) {
    const page = new Page(setup, []);
    for (const text of [setup.id, 'second']) await page.chat.sendMessage({ text });
    await MISHAPS[mishap](page);
    await page.chat.sendMessage({ text: 'third' });
    const reloaded = new Page(setup, await (await fetch(`${setup.api}/${setup.id}`)).json());
    await reloaded.chat.sendMessage({ text: 'third' });
    return { page: await page.rest(), reloaded: await reloaded.rest() };
  },
};
