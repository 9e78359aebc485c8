// The SDK types to compare, each under the name of its definition in schemas/.
import type * as ai from 'ai';

export type UIMessage = ai.UIMessage;
export type ModelMessage = ai.ModelMessage;
// SDK 5 does not export ContentPart by name.
export type ContentPart = ai.StepResult<ai.ToolSet>['content'][number];
export type UIMessageChunk = ai.UIMessageChunk;
