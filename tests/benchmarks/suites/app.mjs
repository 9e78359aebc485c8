// The SDK's side of app.py. Both sides get their schemas from here.
import { z } from "../../contract/oracle/node_modules/zod/index.js";
import { validateUIMessages } from "../sdk.mjs";

const metadata = z.object({ totalTokens: z.int().min(0) });
const progress = z.object({ percent: z.number().min(0).max(100) });

const search = () => ({
  inputSchema: z.object({ query: z.string().min(1), limit: z.int().min(1).max(50).optional() }),
  outputSchema: z.object({
    hits: z.array(z.object({ title: z.string(), snippet: z.string(), score: z.number() })),
  }),
});

const updateOrder = () => ({
  inputSchema: z.object({ order: z.int(), note: z.string().max(500) }),
  outputSchema: z.object({ ok: z.boolean() }),
});

const toolEntries = (count) =>
  Array.from({ length: count }, (_, index) => [
    [`search${index}`, search()],
    [`updateOrder${index}`, updateOrder()],
  ]).flat();

export const description = (count) => () => ({
  metadata: z.toJSONSchema(metadata),
  dataParts: { progress: z.toJSONSchema(progress) },
  tools: Object.fromEntries(
    toolEntries(count).map(([name, { inputSchema, outputSchema }]) => [
      name,
      { inputSchema: z.toJSONSchema(inputSchema), outputSchema: z.toJSONSchema(outputSchema) },
    ]),
  ),
});

export function validate([count, text]) {
  const options = {
    messages: JSON.parse(text),
    metadataSchema: metadata.optional(),
    dataSchemas: { progress },
    tools: Object.fromEntries(toolEntries(count)),
  };
  return () => validateUIMessages(options);
}
