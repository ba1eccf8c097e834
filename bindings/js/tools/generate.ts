// Writes src/generated from surefoot.h: a class for each struct, with functions that copy it to and from the module's
// memory, and the C++ that has the compiler check every offset. Each function sees one shape and names its fields, so
// an engine compiles it to plain loads and stores that allocate nothing.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

import { type Field, type Signature, type Struct, signaturesIn, structsIn } from './header.js';

const included = new Set<string>();

/** The text of a C header, with each header that it includes in place, once. */
function expanded(name: string): string {
  if (included.has(name)) return '';
  included.add(name);
  const text = readFileSync(`../c/include/${name}`, 'utf8');
  return text.replace(/^#include "(.*)"$/gm, (_, other: string) => expanded(other));
}

const header = expanded('surefoot.h');
const structs = structsIn(header);

const camel = (name: string): string => name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
const typeName = (name: string): string => camel(name.replace('surefoot', '')).replace(/^Object$/, 'ObjectId');
const isHandle = (type: string): boolean => structs.get(type)?.fields[0].type === 'uintptr_t';
const isNested = (field: Field): boolean => structs.has(field.type) && !isHandle(field.type);
const documented = (comment: string, indent: string): string =>
  comment === '' ? '' : `${indent}/** ${comment.replace(/`(?!surefoot)[a-z_.]+`/g, camel)} */\n`;

function initial(field: Field): string {
  if (isNested(field)) return `new ${typeName(field.type)}()`;
  return field.type === 'bool' ? 'false' : '0';
}

function read(field: Field): string {
  const at = `at + ${field.offset}`;
  const target = `into.${camel(field.name)}`;
  if (isNested(field)) return `read${typeName(field.type)}(${at}, ${target});`;
  if (field.type === 'double') return `${target} = doubles[(${at}) >> 3];`;
  if (field.type === 'bool') return `${target} = bytes[${at}] !== 0;`;
  if (field.type.endsWith('64_t')) return `${target} = readLong(${at});`;
  return `${target} = words[(${at}) >> 2];`;
}

function write(field: Field): string {
  const at = `at + ${field.offset}`;
  const source = `value.${camel(field.name)}`;
  if (isNested(field)) return `write${typeName(field.type)}(${at}, ${source});`;
  if (field.type === 'double') return `doubles[(${at}) >> 3] = ${source};`;
  if (field.type === 'bool') return `bytes[${at}] = ${source} ? 1 : 0;`;
  if (field.type.endsWith('64_t')) return `writeLong(${at}, ${source});`;
  return `words[(${at}) >> 2] = ${source};`;
}

function codeFor(struct: Struct): string {
  const name = typeName(struct.name);
  const fields = struct.fields.filter((field) => field.name !== 'struct_size' && field.name !== 'padding');
  const tag = struct.fields[0].name === 'struct_size' ? [`words[at >> 2] = ${struct.size};`] : [];
  const member = (field: Field): string =>
    `${documented(field.comment, '  ')}  ${camel(field.name)} = ${initial(field)};`;
  return `${documented(struct.comment, '')}export class ${name} {
${fields.map(member).join('\n')}
}
export const sizeOf${name} = ${struct.size};
export function read${name}(at: number, into: ${name}): ${name} {
  ${fields.map(read).join('\n  ')}
  return into;
}
export function write${name}(at: number, value: ${name}): number {
  ${[...tag, ...fields.map(write)].join('\n  ')}
  return at;
}
`;
}

const declared = ({ name, parameters }: Signature): string =>
  `  ${name}(${parameters.map((parameter) => `${camel(parameter)}: number`).join(', ')}): number;`;

const checksFor = ({ name, size, fields }: Struct): string[] => [
  `static_assert(sizeof(${name}) == ${size});`,
  ...fields.map((field) => `static_assert(offsetof(${name}, ${field.name}) == ${field.offset});`),
];

// A file that has not changed keeps its date, so the module is not linked again.
function save(file: string, lines: string[]): void {
  const text = ['// Made from surefoot.h by tools/generate.ts.', ...lines, ''].join('\n');
  if (readFileSync(file, { encoding: 'utf8', flag: 'a+' }) !== text) writeFileSync(file, text);
}

const plain = [...structs.values()].filter((struct) => !isHandle(struct.name));
mkdirSync('src/generated', { recursive: true });
save('src/generated/abi.ts', [
  "import { bytes, doubles, readLong, words, writeLong } from '../memory.js';\n",
  ...plain.map(codeFor),
  `export interface Functions {\n${signaturesIn(header).map(declared).join('\n')}\n}`,
]);
save('src/generated/layout.cpp', ['#include "surefoot.h"', ...[...structs.values()].flatMap(checksFor)]);
