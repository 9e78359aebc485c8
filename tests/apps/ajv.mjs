// Reads {schema, histories} and writes, for each history, the pointers of Ajv's errors.
import { json } from 'node:stream/consumers';
import Ajv from 'ajv/dist/2020.js';

const { schema, histories } = await json(process.stdin);
const validate = new Ajv({ allErrors: true, strictTypes: true }).compile(schema);

// An error of `if` only says that one inside its `then` was reported.
const pointers = errors =>
  errors.filter(error => error.keyword !== 'if').map(error => error.instancePath);

console.log(
  JSON.stringify(histories.map(history => (validate(history) ? [] : pointers(validate.errors)))),
);
