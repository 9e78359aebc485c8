// One chat: its tabs, what the server has promised them, and a trace to explain a failure.
import { Ledger } from './ledger.mjs';
import { Tab, callsIn } from './tab.mjs';

const NETWORK_ERRORS = ['fetch failed', 'terminated', 'network error'];
export const isNetworkError = error => NETWORK_ERRORS.includes(error.message);

/** The Park-Miller generator. Its first values follow the seed too closely to be used. */
export function seeded(seed) {
  let state = (seed % 2147483646) + 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  for (let skipped = 0; skipped < 5; skipped++) random();
  return Object.assign(random, { pick: items => items[Math.floor(random() * items.length)] });
}

export class Session {
  ledger = new Ledger();
  tabs = ['a', 'b', 'c'].map(name => new Tab(this, name));
  trace = [];
  posts = [];
  lastAbandonedPost = -Infinity;
  lastDelta = -Infinity;
  kept = new Set();
  #ids = 0;

  constructor(run, number) {
    this.run = run;
    this.resumable = number % 2 === 0;
    this.branching = number % 4 >= 2;
    const kind = `${this.resumable ? 'resumable' : 'plain'}-${this.branching ? 'tree' : 'line'}`;
    [this.id, this.api] = [`${kind}-${number}`, `/${kind}`];
    this.random = seeded(run.seed * 100_003 + number);
    // How often a worker is picked depends on timing, which must not shift the operations.
    this.balance = seeded(run.seed + number);
  }

  nextId = prefix => `${prefix}${this.#ids++}`;
  anyWorker = () => this.balance.pick(this.run.workers.addresses);
  count = name => (this.run.counts[name] = (this.run.counts[name] ?? 0) + 1);
  note = (...words) => this.trace.push([Math.round(performance.now()), ...words].join(' '));

  fail(check, detail) {
    this.note('FAILED', check, detail);
    this.run.failures.push({ chat: this.id, check, detail });
    this.run.failed();
  }

  /** A page may lose its connection, be told to wait or reload, or hear of the model's failure. */
  pageFailed(tab, error) {
    this.note(tab.name, 'shows', error.message);
    if (isNetworkError(error) || error.statusCode === 409 || error.message === 'The model is down.') return;
    this.fail('page error', `${error.statusCode ?? error.name}: ${error.message}`);
  }

  /** Records a POST's fate. Nobody knows when, or whether, an abandoned one takes effect. */
  posting(tab, body, response) {
    const calls = callsIn(body.messages.slice(-2)).map(call => `${call.toolCallId}:${call.state}`);
    const summary = [body.trigger, body.messageId, body.messages.map(({ id }) => id), ...calls];
    this.note(tab.name, 'posts to', tab.worker, ...summary);
    this.ledger.posted(body);
    const answered = ({ status }) => {
      this.note(tab.name, 'status', status);
      this.count(`status ${status}`);
      if (status !== 200) return;
      this.ledger.accepted(body.messages.at(-1));
      for (const other of this.tabs) other.isBehind = other !== tab;
    };
    this.posts.push(response.then(answered, () => (this.lastAbandonedPost = performance.now())));
    return response;
  }

  /** A request that is safe to repeat, and so is repeated if its worker is killed. */
  async request(path, options) {
    for (let attempt = 1; ; attempt++) {
      try {
        const response = await fetch(this.anyWorker() + path, options);
        const text = await response.text();
        if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
        return text && JSON.parse(text);
      } catch (error) {
        if (!isNetworkError(error) || attempt === 10) throw error;
      }
    }
  }

  async load() {
    const messages = await this.request(`${this.api}/${this.id}`);
    this.note('loaded', messages.map(({ id }) => id));
    messages.forEach(message => this.ledger.accepted(message));
    return messages;
  }

  #post(route, body) {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return this.request(`${this.api}/${this.id}/${route}`, request);
  }

  /** A killed worker's turn is ended only in a few calm seconds, and outages in a row may leave none. */
  async stop() {
    const since = this.trace.length;
    try {
      await this.#post('stop', {});
    } catch (error) {
      const metOutage = this.trace.slice(since).some(line => line.includes('DATABASE'));
      if (!metOutage || !error.message.includes('still being written')) throw error;
      await this.stop();
    }
  }

  switchTo = messageId => this.#post('branch', { messageId });

  /** A page that keeps its own branches has them also where the backend offers none. */
  async tree() {
    const nodes = await this.request(`${this.api.replace('line', 'tree')}/${this.id}/tree`);
    nodes.forEach(({ message }) => this.ledger.accepted(message));
    return nodes;
  }

  stored() {
    return this.request(`/store/${this.id}`);
  }
}
