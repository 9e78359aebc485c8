import * as ai from 'ai';

const guards = Object.entries(ai).filter(([name]) => /^is\w+UIPart$/.test(name));

export default {
  /** The names of the guards that accept a part, sorted. */
  matchingGuards: part => guards.filter(([, accepts]) => accepts(part)).map(([name]) => name),
  getToolName: part => ai.getToolName(part),
};
