import { InvalidArgumentError, modelMessageSchema, safeValidateUIMessages } from 'ai';
import { verdict } from '../lib/verdict.mjs';

async function uiIssues(messages) {
  const { success, error } = await safeValidateUIMessages({ messages });
  if (success) return [];
  // `null` is refused before the schema runs.
  if (InvalidArgumentError.isInstance(error)) return [{ path: [] }];
  if (!error.cause?.issues) throw error;
  return error.cause.issues;
}

const listed = value => (Array.isArray(value) ? value : []);

/** Puts back the URL objects that the SDK wants in tagged file data and JSON cannot hold. */
function reviveUrls(message) {
  const holders = listed(message?.content).flatMap(part =>
    part?.output?.type === 'content' ? [part, ...listed(part.output.value)] : [part],
  );
  for (const data of holders.map(holder => holder?.data)) {
    if (data?.type === 'url' && typeof data.url === 'string' && URL.canParse(data.url)) {
      data.url = new URL(data.url);
    }
  }
}

const judge = (schema, value) => verdict(schema.safeParse(value).error?.issues ?? []);

export default {
  async validateUIMessages(messages) {
    return verdict(await uiIssues(messages));
  },
  async validateUIMessage(message) {
    const issues = await uiIssues([message]);
    return verdict(issues.map(issue => ({ ...issue, path: issue.path.slice(1) })));
  },
  parseModelMessages(messages) {
    listed(messages).forEach(reviveUrls);
    return judge(modelMessageSchema.array(), messages);
  },
  parseModelMessage(message) {
    reviveUrls(message);
    return judge(modelMessageSchema, message);
  },
};
