// What users and machines do to a chat. Few operations wait for the reply that they start, so they overlap.
import { setTimeout as sleep } from 'node:timers/promises';
import { checkFailedRegeneration, checkReload } from './checks.mjs';
import { callsIn, textOf } from './tab.mjs';

// The first word of a question picks the model's answer in server.py.
const TOPICS = ['talk', 'ramble', 'book', 'book', 'book-slowly', 'book-two', 'locate', 'mixed', 'fail'];

const question = (session, topics = TOPICS) => session.nextId(`${session.random.pick(topics)} `);
const requestsIn = ({ chat }) => callsIn(chat.messages).filter(call => call.state === 'approval-requested');
const isStale = (session, tab) => tab.wasRefused || (tab.isBehind && !session.branching);
const otherTab = (session, tab) => session.random.pick(session.tabs.filter(other => other !== tab));
const pickMessage = (session, { chat }, role) =>
  session.random.pick(chat.messages.filter(message => message.role === role).slice(-3));

/** A page sends one request at a time, so it first drops the reply that it is reading. */
async function idle({ chat }) {
  await chat.stop();
  return chat;
}

async function answer(session, tab, approved) {
  const chat = await idle(tab);
  for (const { approval } of requestsIn(tab)) {
    session.count(approved ? 'approval' : 'denial');
    await chat.addToolApprovalResponse({ id: approval.id, approved });
  }
}

/** Gives the tab something to approve, and shows it in a second tab, which it returns. */
async function askForApproval(session, tab) {
  const text = question(session, ['book', 'book-slowly', 'book-two']);
  for (let tries = 0; tries < 2 && !requestsIn(tab).length; tries++) {
    await (await idle(tab)).sendMessage({ text });
    if (!tab.wasRefused) break;
    await tab.reload();
  }
  const other = otherTab(session, tab);
  await other.reload();
  return other;
}

/** Leaves the tab in the middle of a reply or of an approved call. */
async function keepBusy(session, tab) {
  const [operation, delay] = [session.random.pick(['send', 'approve']), session.random() * 300];
  if (!tab.busy && isStale(session, tab)) await tab.reload();
  if (!tab.busy) await OPERATIONS[operation](session, tab);
  await sleep(delay);
}

/** The branch through a node of the tree, down to its newest leaf. */
function branchThrough(nodes, at) {
  const child = nodes.findLastIndex(({ parent }) => parent === at);
  if (child >= 0) return branchThrough(nodes, child);
  const branch = [];
  for (; at !== null; at = nodes[at].parent) branch.unshift(nodes[at].message);
  return branch;
}

async function pickCutReply(session) {
  const nodes = await session.tree();
  const cut = nodes.filter(({ message, isCurrent }) => !isCurrent && message.role === 'assistant');
  return [nodes, session.random.pick(cut)];
}

const OPERATIONS = {
  async send(session, tab) {
    void (await idle(tab)).sendMessage({ text: question(session) });
  },
  async 'send twice at once'(session) {
    await Promise.all(session.tabs.slice(0, 2).map(tab => OPERATIONS.send(session, tab)));
  },
  async 'send again'(session, tab) {
    const chat = await idle(tab);
    if (chat.messages.length) void chat.sendMessage();
  },
  async edit(session, tab) {
    const chat = await idle(tab);
    void chat.sendMessage({ text: question(session), messageId: pickMessage(session, tab, 'user')?.id });
  },
  async regenerate(session, tab) {
    const chat = await idle(tab);
    const messageId = pickMessage(session, tab, 'assistant')?.id;
    // A page that loads just before another tab's first question resumes a reply, and lacks that question.
    if (chat.messages[0]?.role === 'user') void chat.regenerate({ messageId });
  },
  async 'regenerate and fail'(session, tab) {
    if (session.random() < 0.75) await session.stop().then(() => tab.reload()); // Only a chat at rest is compared.
    const chat = await idle(tab);
    const reply = session.random.pick(chat.messages.filter(message => message.role === 'assistant' && textOf(message)));
    if (reply && chat.messages[0].role === 'user') await checkFailedRegeneration(session, chat, reply.id);
    if (session.random() < 0.5) await OPERATIONS.send(session, tab);
  },
  // assistant-ui edits and switches in its own list, and the backend learns of it with the next request.
  async 'edit under a new id'(session, tab) {
    const chat = await idle(tab);
    const at = chat.messages.indexOf(pickMessage(session, tab, 'user'));
    chat.messages = chat.messages.slice(0, Math.max(0, at));
    void chat.sendMessage({ text: question(session) });
  },
  async 'switch in the page'(session, tab) {
    const [nodes, node] = await pickCutReply(session);
    const chat = await idle(tab);
    if (node) chat.messages = branchThrough(nodes, nodes.indexOf(node));
    await (requestsIn(tab).length ? answer(session, tab, true) : OPERATIONS.send(session, tab));
  },
  // It races with another tab's request.
  async 'switch by the route'(session, tab) {
    if (!session.branching) return OPERATIONS['switch in the page'](session, tab);
    const chat = await idle(tab);
    let [, node] = await pickCutReply(session);
    if (!node) {
      await chat.sendMessage({ text: question(session, ['talk']) });
      await chat.regenerate();
      [, node] = await pickCutReply(session);
    }
    await OPERATIONS[session.random.pick(['send', 'regenerate'])](session, otherTab(session, tab));
    if (!node) return;
    await sleep(session.random.pick([0, 10, 100]));
    try {
      chat.messages = await session.switchTo(node.message.id);
    } catch (error) {
      if (!error.message.includes('still being written')) throw error;
      return session.count('switch refused');
    }
    session.count('branch switched');
    if (!chat.messages.some(({ id }) => id === node.message.id)) session.fail('switch', `${node.message.id} is not shown`);
  },
  async 'approve, leave the branch and approve again'(session, tab) {
    const other = await askForApproval(session, tab);
    await answer(session, tab, true);
    await sleep(session.random() * 500);
    await OPERATIONS.edit(session, tab);
    await sleep(session.random() * 300);
    await answer(session, other, true);
  },
  // The second tab keeps its buttons, for an out-of-date answer later.
  async approve(session, tab) {
    await askForApproval(session, tab);
    await answer(session, tab, session.random() < 0.85);
  },
  async 'approve twice at once'(session, tab) {
    const other = await askForApproval(session, tab);
    await Promise.all([answer(session, tab, true), answer(session, other, session.random() < 0.8)]);
  },
  async 'approve from a stale tab'(session, tab) {
    const other = await askForApproval(session, tab);
    await answer(session, tab, true);
    await sleep(session.random() * 1000);
    await answer(session, other, true);
  },
  async 'approve with a new message'(session, tab) {
    await askForApproval(session, tab);
    const chat = await idle(tab);
    const approve = part =>
      part.state === 'approval-requested'
        ? { ...part, state: 'approval-responded', approval: { ...part.approval, approved: true } }
        : part;
    chat.messages = chat.messages.map(message => ({ ...message, parts: message.parts.map(approve) }));
    void chat.sendMessage({ text: question(session) });
  },
  // In a resumable chat, the second tab runs the tool as well.
  async 'run a tool in the page'(session, tab) {
    if (isStale(session, tab)) await tab.reload();
    const sent = (await idle(tab)).sendMessage({ text: question(session, ['locate', 'mixed']) });
    await sleep(100);
    await otherTab(session, tab).reload();
    await (session.random() < 0.5 ? sent : sleep(400));
  },
  async stop(session, tab) {
    await keepBusy(session, tab);
    await session.stop();
  },
  async disconnect(session, tab) {
    await keepBusy(session, tab);
    tab.disconnect();
    if (session.random() < 0.5) await tab.chat['~resumeStreamIfDisconnected']();
  },
  reload: (session, tab) => tab.reload(),
  async 'reload and compare'(session, tab) {
    await keepBusy(session, tab);
    await checkReload(session);
  },
  async kill(session, tab) {
    await keepBusy(session, tab);
    if (!session.run.workers.kill(tab.worker)) return;
    session.note('killed', tab.worker);
    session.count('SIGKILL');
  },
};

const FAVOURED = ['send', 'approve', 'reload and compare', 'disconnect', 'switch by the route', 'regenerate and fail'];
const CHOICES = [...Object.keys(OPERATIONS), ...FAVOURED];

export async function operate(session) {
  const { random, tabs } = session;
  const name = random.pick(CHOICES);
  // Half of the operations go to a tab that is reading a reply, where they can do most harm.
  const [anyTab, preferBusy] = [random.pick(tabs), random() < 0.5];
  const tab = (preferBusy && tabs.find(tab => tab.busy)) || anyTab;
  // Without branching a stale tab is refused, so most catch up first. The others write on as they are.
  if (random() < 0.75 && isStale(session, tab) && !tab.busy) await tab.reload();
  session.note(tab.name, name.toUpperCase());
  session.count('operations');
  session.count(name);
  await OPERATIONS[name](session, tab);
  await sleep(random.pick([0, 20, 100, 300, 600]));
}
