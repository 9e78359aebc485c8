// Hooks written as JSON templates, so that a vector can hold them. See ../../README.md.

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

function fill(template, argument) {
  if (Array.isArray(template)) return template.map(item => fill(item, argument));
  if (template === null || typeof template !== 'object') return template;
  if ('$get' in template) return argument[template.$get] ?? null;
  return mapValues(template, value => fill(value, argument));
}

function buildTool({ toModelOutput }) {
  return toModelOutput ? { toModelOutput: call => fill(toModelOutput, call) } : {};
}

export const buildTools = tools => tools && mapValues(tools, buildTool);

export const buildDataPartConverter = templates =>
  templates && (part => fill(templates[part.type], part));

export const buildConversionOptions = options => ({
  tools: buildTools(options.tools),
  ignoreIncompleteToolCalls: options.ignoreIncompleteToolCalls,
  convertDataPart: buildDataPartConverter(options.convertDataPart),
});
