import { convertToModelMessages, jsonSchema, validateUIMessages } from 'ai';
import { z } from 'zod';

const mapValues = (object, change) =>
  object && Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** zod gives the verdict. The value goes on unchanged, since a JSON Schema transforms nothing. */
function buildSchema(schema, $defs, { optional = false } = {}) {
  const parser = z.fromJSONSchema(typeof schema === 'boolean' ? schema : { $defs, ...schema });
  return jsonSchema(schema, {
    validate(value) {
      const { success, error } = (optional ? parser.optional() : parser).safeParse(value);
      return success ? { success, value } : { success, error };
    },
  });
}

/** The options of `validateUIMessages` that an application's description stands for. */
function buildApp({ metadata, dataParts, tools, $defs }, { metadataRequired = false } = {}) {
  const build = (schema, options) =>
    schema === undefined ? undefined : buildSchema(schema, $defs, options);
  return {
    metadataSchema: build(metadata, { optional: !metadataRequired }),
    dataSchemas: mapValues(dataParts, build),
    tools: mapValues(tools, tool => ({
      inputSchema: build(tool.inputSchema),
      outputSchema: build(tool.outputSchema),
    })),
  };
}

export default {
  readApp: description => Object.keys(buildApp(description)),
  validateWithApp: (messages, options) =>
    validateUIMessages({ messages, ...buildApp(options.app, options) }),
  async convertWithApp(messages, { app }) {
    const built = buildApp(app);
    const validated = await validateUIMessages({ messages, ...built });
    return convertToModelMessages(validated, { tools: built.tools });
  },
};
