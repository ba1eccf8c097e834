// Reads surefoot.h, and lays its structs out as a 32-bit WebAssembly compiler does.

export interface Field {
  name: string;
  type: string;
  offset: number;
  comment: string;
}

export interface Struct {
  name: string;
  size: number;
  alignment: number;
  fields: Field[];
  comment: string;
}

export interface Signature {
  name: string;
  parameters: string[];
}

const scalarSizes = new Map([
  ['bool', 1],
  ['uint32_t', 4],
  ['uintptr_t', 4],
  ['size_t', 4],
  ['uint64_t', 8],
  ['int64_t', 8],
  ['double', 8],
]);

const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;
const isPointer = (type: string): boolean => type.endsWith('*') || type.endsWith('_callback');
const commentIn = (lines: string): string => lines.replace(/\s*\/\/\/ /g, ' ').trim();

export function structsIn(header: string): Map<string, Struct> {
  const structs = new Map<string, Struct>();
  for (const [, comment, name, body] of header.matchAll(/((?:\/\/\/ .*\n)*)typedef struct (\w+) \{\n([^}]*)\}/g)) {
    const struct: Struct = { name, size: 0, alignment: 1, fields: [], comment: commentIn(comment) };
    for (const [, note, type, names] of body.matchAll(/((?: *\/\/\/ .*\n)*) *(\w[\w *]*?) (\w+(?:, \w+)*);\n/g)) {
      const size = isPointer(type) ? 4 : (scalarSizes.get(type) ?? structs.get(type)?.size);
      if (size === undefined) throw new Error(`surefoot.h: ${name} has a field of the unknown type ${type}`);
      const alignment = structs.get(type)?.alignment ?? size;
      struct.alignment = Math.max(struct.alignment, alignment);
      for (const field of names.split(', ')) {
        const offset = roundUp(struct.size, alignment);
        struct.fields.push({ name: field, type, offset, comment: commentIn(note) });
        struct.size = offset + size;
      }
    }
    struct.size = roundUp(struct.size, struct.alignment);
    structs.set(name, struct);
  }
  return structs;
}

/** In WebAssembly every parameter is one number: a struct of more than one field goes by its address. */
export function signaturesIn(header: string): Signature[] {
  return [...header.matchAll(/^SUREFOOT_API [\w* ]+ (\w+)\(([^)]*)\);/gm)].map(([, name, list]) => ({
    name,
    parameters: list === 'void' ? [] : list.split(',').map((parameter) => parameter.replace(/^[^]*\W/, '')),
  }));
}
