export default {
  /** The text that JavaScript writes for each of the values. */
  stringifyEach: values => values.map(value => JSON.stringify(value)),
};
