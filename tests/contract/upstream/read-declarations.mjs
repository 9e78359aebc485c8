// Usage: node read-declarations.mjs PATH/TO/node_modules/ai
// Prints the JSON form of each type in roots.ts, as a list of the options in declarations.py.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const { TypeFlags, SymbolFlags } = ts;
const ANYTHING = [{ kind: 'any' }];
const JSON_KINDS = ['null', 'string', 'number', 'boolean', 'array', 'object'];
const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

const release = resolve(process.argv[2]);
const manifest = JSON.parse(readFileSync(resolve(release, 'package.json'), 'utf8'));
const program = ts.createProgram([beside('roots.ts')], {
  strict: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  paths: { ai: [resolve(release, manifest.types ?? 'dist/index.d.ts')] },
  typeRoots: [beside('node_modules/@types')],
  types: ['node'],
});
const checker = program.getTypeChecker();

function fail(message) {
  console.error(message);
  process.exit(1);
}

const membersOf = (type) => (type.isUnion() ? type.types : [type]);
const isFunction = (type) => type.getCallSignatures().length > 0;
const isBinary = (type) => Boolean(type.getProperty('byteLength') && type.getProperty('slice'));

function isSerialized(property) {
  const type = checker.getNonNullableType(checker.getTypeOfSymbol(property));
  const hasSymbolKey = property.name.startsWith('__@');
  return !hasSymbolKey && !membersOf(type).every((t) => isFunction(t) || isBinary(t));
}

/** `trail` holds the enclosing object types, and `path` names the place for errors. */
function optionsOf(type, path, trail) {
  // The compiler turns a name that it cannot resolve into `any`, which would hide differences.
  if (type.intrinsicName === 'error' || type.intrinsicName === 'unresolved') {
    fail(`${path}: the compiler cannot resolve this type`);
  }
  if (type.flags & (TypeFlags.Any | TypeFlags.Unknown)) return ANYTHING;
  const options = membersOf(type).flatMap((member) => describe(member, path, trail));
  const values = options.map((option) => option.value);
  const joined =
    values.includes(true) && values.includes(false)
      ? [{ kind: 'boolean' }, ...options.filter((option) => option.kind !== 'boolean')]
      : options;
  const isJsonValue = JSON_KINDS.every((kind) => joined.some((option) => option.kind === kind));
  return isJsonValue ? ANYTHING : joined;
}

function describe(type, path, trail) {
  const { flags } = type;
  if (flags & (TypeFlags.Never | TypeFlags.VoidLike)) return [];
  if (flags & TypeFlags.Null) return [{ kind: 'null' }];
  if (flags & TypeFlags.String) return [{ kind: 'string' }];
  if (flags & TypeFlags.Number) return [{ kind: 'number' }];
  if (flags & TypeFlags.StringLiteral) return [{ kind: 'string', value: type.value }];
  if (flags & TypeFlags.NumberLiteral) return [{ kind: 'number', value: type.value }];
  if (flags & TypeFlags.TemplateLiteral) return [{ kind: 'string', pattern: type.texts.join('*') }];
  if (flags & TypeFlags.BooleanLiteral) {
    return [{ kind: 'boolean', value: type.intrinsicName === 'true' }];
  }
  if (flags & TypeFlags.NonPrimitive) return [{ kind: 'object', values: ANYTHING }];
  if (flags & (TypeFlags.Object | TypeFlags.Intersection)) return describeObject(type, path, trail);
  return fail(`${path}: no JSON form is known for ${checker.typeToString(type)}`);
}

function describeObject(type, path, trail) {
  const branded = type.isIntersection() && type.types.find((t) => !(t.flags & TypeFlags.Object));
  if (branded) return describe(branded, path, trail);
  if (isBinary(type) || isFunction(type)) return [];
  const toJSON = type.getProperty('toJSON');
  const [signature] = toJSON ? checker.getTypeOfSymbol(toJSON).getCallSignatures() : [];
  if (signature) return optionsOf(signature.getReturnType(), path, trail);
  const inside = (inner, step) =>
    trail.includes(type) ? ANYTHING : optionsOf(inner, path + step, [...trail, type]);
  if (checker.isArrayLikeType(type)) {
    return [{ kind: 'array', values: inside(type.getNumberIndexType(), '[]') }];
  }
  const fields = checker
    .getPropertiesOfType(type)
    .filter(isSerialized)
    .map((property) => {
      const value = checker.getTypeOfSymbol(property);
      const optional =
        property.flags & SymbolFlags.Optional ||
        membersOf(value).some((member) => member.flags & TypeFlags.Undefined);
      return [property.name, { required: !optional, options: inside(value, `.${property.name}`) }];
    });
  const values = type.getStringIndexType();
  return [
    { kind: 'object', fields: Object.fromEntries(fields), values: values && inside(values, '.*') },
  ];
}

const roots = program.getSourceFile(beside('roots.ts'));
for (const { messageText } of program.getSemanticDiagnostics(roots)) {
  fail(`roots.ts: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`);
}
const types = checker
  .getExportsOfModule(checker.getSymbolAtLocation(roots))
  .map((root) => [root.name, optionsOf(checker.getDeclaredTypeOfSymbol(root), root.name, [])]);
console.log(JSON.stringify({ version: manifest.version, types: Object.fromEntries(types) }));
