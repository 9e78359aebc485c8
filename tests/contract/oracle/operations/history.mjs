import {
  lastAssistantMessageIsCompleteWithApprovalResponses,
  lastAssistantMessageIsCompleteWithToolCalls,
  pruneMessages,
  validateModelMessages,
} from 'ai';

export default {
  /** The findings, without their wording. A sound history has none. */
  validateModelMessages: (messages, options) =>
    validateModelMessages({ ...options, messages }).issues.map(({ message, ...facts }) => facts),
  pruneMessages: (messages, options) => pruneMessages({ ...options, messages }),
  lastAssistantMessageIsComplete: messages => ({
    withToolCalls: lastAssistantMessageIsCompleteWithToolCalls({ messages }),
    withApprovalResponses: lastAssistantMessageIsCompleteWithApprovalResponses({ messages }),
  }),
};
