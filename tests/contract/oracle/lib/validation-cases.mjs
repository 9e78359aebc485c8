// Builders for validation cases. A case with a `path` is invalid there; one without is valid.

/** A place in a document: `wrap` builds the smallest document that has a value at `path`. */
export const ROOT = { path: '', wrap: value => value };

export const within = (outer, path, wrap) => ({
  path: outer.path + path,
  wrap: value => outer.wrap(wrap(value)),
});

/** The place of field `key` in `object`, which itself stands at `outer`. */
export const field = (outer, object, key) =>
  within(outer, `/${key}`, value => ({ ...object, [key]: value }));

export const firstItem = outer => within(outer, '/0', value => [value]);

export const valid = (place, description, value) => ({ description, input: place.wrap(value) });

export const invalid = (place, description, value, path = '') => ({
  ...valid(place, description, value),
  path: place.path + path,
});

export const differs = (sdkDiffers, example) => ({ ...example, sdkDiffers });

/** The near miss for each type: 1 passes for `true`, and [] for an object, in some languages. */
function wrongType(value) {
  if (Array.isArray(value)) return {};
  return { string: 1, boolean: 1, number: true, object: [] }[typeof value];
}

/**
 * The cases for one kind of object: its smallest and fullest forms, and each way to break a field.
 * `fixed` fields are tested elsewhere. A field whose sample is `null` takes any JSON.
 */
export function objectCases(place, name, { fixed, required = {}, optional = {}, forbidden = {} }) {
  const smallest = { ...fixed, ...required };
  const broken = (problem, key, value) =>
    invalid(place, `${name}: ${key} ${problem}`, { ...smallest, [key]: value }, `/${key}`);
  const fullest = valid(place, `${name}: every field`, { ...smallest, ...optional });
  return [
    valid(place, `${name}: fewest fields`, smallest),
    ...(Object.keys(optional).length > 0 ? [fullest] : []),
    ...Object.keys(required).map(key => broken('is missing', key, undefined)),
    ...Object.entries({ ...required, ...optional })
      .filter(([, sample]) => sample !== null)
      .map(([key, sample]) => broken('has the wrong type', key, wrongType(sample))),
    ...Object.entries(forbidden).map(([key, sample]) => broken('is forbidden', key, sample)),
  ];
}

/** A member of a union that is whole but for its tag. */
export const untagged = (place, name, tag, member) =>
  invalid(place, `${name}: without its ${tag}`, { ...member, [tag]: undefined }, `/${tag}`);

/** `objectCases` for each member of a union on `type`, and the ways to name no member. */
export function unionCases(place, name, members) {
  return [
    ...tagCases(place, name, 'type'),
    ...Object.entries(members).flatMap(([type, shape]) => [
      ...objectCases(place, `${type} ${name}`, { ...shape, fixed: { type, ...shape.fixed } }),
      invalid(
        place,
        `${type} ${name}: under another type`,
        { ...shape.fixed, ...shape.required, type: 'other' },
        '/type',
      ),
      // A member with no other field would repeat the case in `tagCases`.
      ...(shape.fixed || shape.required
        ? [untagged(place, `${type} ${name}`, 'type', { ...shape.fixed, ...shape.required })]
        : []),
    ]),
  ];
}

export function tagCases(place, name, tag, rest = {}) {
  return [
    invalid(place, `${name}: not an object`, []),
    invalid(place, `${name}: ${tag} is missing`, rest, `/${tag}`),
    invalid(place, `${name}: ${tag} is unknown`, { ...rest, [tag]: 'other' }, `/${tag}`),
    invalid(place, `${name}: ${tag} is a number`, { ...rest, [tag]: 1 }, `/${tag}`),
  ];
}

/** Builds the suites that one root schema and one of the oracle's validators judge. */
export const suitesOf = (schema, validator) => (name, description, cases) => ({
  file: `validation/${name}.json`,
  description,
  schema,
  validator,
  cases,
});
