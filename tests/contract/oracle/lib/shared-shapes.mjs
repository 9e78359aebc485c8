// Samples and cases for the definitions that several root schemas share.
import { field, invalid, objectCases, tagCases, valid } from './validation-cases.mjs';

export const url = 'https://example.com/a';
export const mediaType = 'image/png';
export const providerMetadata = { acme: { id: 1 } };

export const providerMetadataCases = (place, name) => [
  valid(place, `${name}: any JSON under a provider`, { acme: { a: null, b: [{}] }, other: {} }),
  invalid(place, `${name}: null`, null),
  invalid(place, `${name}: a provider's entry is not an object`, { acme: 'x' }, '/acme'),
  invalid(place, `${name}: a key that a pointer escapes`, { 'a/b~c': 1 }, '/a~1b~0c'),
];

export const sourceCases = (place, name) => [
  ...tagCases(place, name, 'sourceType', { type: 'source', id: 's', url, mediaType, title: 'T' }),
  ...objectCases(place, `url ${name}`, {
    fixed: { sourceType: 'url' },
    required: { type: 'source', id: 's', url },
    optional: { title: 'T', providerMetadata },
  }),
  ...objectCases(place, `document ${name}`, {
    fixed: { sourceType: 'document' },
    required: { type: 'source', id: 's', mediaType, title: 'T' },
    optional: { filename: 'a', providerMetadata },
  }),
];

export function citationCases(place, name) {
  const source = { type: 'source', sourceType: 'url', id: 's', url };
  const offset = field(place, { source }, 'startIndex');
  return [
    invalid(place, `${name}: not an object`, 's'),
    ...objectCases(place, name, {
      required: { source },
      optional: { startIndex: 0, endIndex: 2, citedText: 'Hi' },
    }),
    valid(offset, `${name}: the largest offset`, Number.MAX_SAFE_INTEGER),
    invalid(offset, `${name}: an offset beyond the largest`, Number.MAX_SAFE_INTEGER + 1),
    invalid(offset, `${name}: a negative offset`, -1),
    invalid(offset, `${name}: a fractional offset`, 0.5),
  ];
}
