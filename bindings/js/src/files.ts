// The module reads files as it goes, and a browser cannot wait for one. So a load runs until it meets a file that is not
// there yet, and is run again once that has come.

import { SurefootError } from './errors.js';
import { type Shelf, c, copyIn, initLevels, withCopy, withShelf } from './module.js';

export interface LoadOptions {
  /** Files that are in memory already, by their paths from the folder of the one that is loaded. Others are read. */
  readonly files?: Readonly<Record<string, Uint8Array | ArrayBuffer | string>>;
}

/** A plain import would be followed by bundlers, though it runs only under Node. Before 20.16 there is no other way. */
async function fromNode<Module>(name: string): Promise<Module> {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: string): unknown } };
  return process?.getBuiltinModule?.(name) ?? new Function('name', 'return import(name)')(name);
}

async function addressOf(source: string | URL): Promise<URL> {
  if (typeof location !== 'undefined') return new URL(source, globalThis.document?.baseURI ?? location.href);
  if (typeof source !== 'string' || /^[a-z]{2,}:\/\//.test(source)) return new URL(source);
  return (await fromNode<{ pathToFileURL(path: string): URL }>('node:url')).pathToFileURL(source);
}

/** Null if there is no such file. `onMoved` is told where a server has sent the request on to. */
async function read(url: URL, onMoved?: (url: URL) => void): Promise<Uint8Array | null> {
  if (url.protocol === 'file:' && typeof location === 'undefined') {
    const { readFile } = await fromNode<{ readFile(url: URL): Promise<Uint8Array> }>('node:fs/promises');
    return readFile(url).catch((error: { code?: string }) => (error.code === 'ENOENT' ? null : Promise.reject(error)));
  }
  const response = await fetch(url);
  if (!response.ok && response.status !== 404) throw new Error(`the server answered ${response.status}`);
  // A development server answers for a missing file with its index page.
  if (!response.ok || response.headers.get('content-type')?.startsWith('text/html')) return null;
  if (response.redirected) onMoved?.(new URL(response.url));
  return new Uint8Array(await response.arrayBuffer());
}

/** A guess at the files that a document needs, so that they come together and not one for each try. */
function namesIn(value: unknown): string[] {
  if (typeof value === 'string') return /^[^:]*\.(glb|gltf|obj|bin)$/i.test(value) ? [value] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => (key === 'look' || key === 'scatter' ? [] : namesIn(item)));
}

function nameOf(url: URL): string {
  const name = url.pathname.replace(/.*\//, '');
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // Its % stands for itself.
  }
}

const escaped = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

class Folder implements Shelf {
  readonly #files = new Map<string, Uint8Array | null>();
  readonly #copies: number[] = [];
  /** The file that the last try stopped at. */
  wanted: string | undefined;
  /** Where the first file really came from. */
  #base: URL;

  constructor(readonly first: URL) {
    this.#base = first;
  }

  /** The same for every spelling of a path. */
  #keyOf(path: string): string {
    return new URL(escaped(path), this.first).href;
  }

  put(path: string, contents: Uint8Array | ArrayBuffer | string | null): void {
    const bytes = typeof contents === 'string' ? new TextEncoder().encode(contents) : contents;
    this.#files.set(this.#keyOf(path), bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes);
  }

  async fetch(path: string, url = new URL(escaped(path), this.#base)): Promise<void> {
    if (this.#files.has(this.#keyOf(path))) return;
    const onMoved = url === this.first ? (moved: URL) => (this.#base = moved) : undefined;
    const contents = await read(url, onMoved).catch((error: Error) => {
      throw new SurefootError('file', `${path}: cannot be read: ${error.message}`);
    });
    this.put(path, contents);
    if (contents === null || !/\.(json|gltf)$/i.test(path)) return;
    try {
      const names = new Set(namesIn(JSON.parse(new TextDecoder().decode(contents))));
      await Promise.allSettled([...names].map((name) => this.fetch(path.replace(/[^/]*$/, () => name))));
    } catch {
      // The module reads the document too, and says what is wrong with it.
    }
  }

  /** A file that has not been asked for is taken to be there, so that the module goes on to open it. */
  sizeOf(path: string): number {
    const contents = this.#files.get(this.#keyOf(path));
    return contents === undefined ? 1 : (contents?.length ?? -1);
  }

  addressOf(path: string): number {
    const contents = this.#files.get(this.#keyOf(path));
    if (contents === undefined) this.wanted ??= path;
    return contents ? this.#copies[this.#copies.push(copyIn(contents)) - 1] : 0;
  }

  freeCopies(): void {
    for (const at of this.#copies.splice(0)) c.free(at);
  }
}

/** Calls `open` with the address of the file's name, as often as it takes. */
export async function load<Result>(
  source: string | URL,
  options: LoadOptions,
  open: (path: number) => Result,
): Promise<Result> {
  const url = await addressOf(source);
  if (url.protocol === 'data:' || url.protocol === 'blob:') {
    throw new SurefootError('file', `a ${url.protocol} address has no name: give the bytes in \`files\` instead`);
  }
  const name = nameOf(url);
  const folder = new Folder(url);
  for (const [path, contents] of Object.entries(options.files ?? {})) folder.put(path, contents);
  await Promise.all([initLevels(), folder.fetch(name, url)]);
  for (;;) {
    try {
      return withShelf(folder, () => withCopy(name, open));
    } catch (error) {
      if (folder.wanted === undefined) throw error;
    } finally {
      folder.freeCopies();
    }
    await folder.fetch(folder.wanted);
    folder.wanted = undefined;
  }
}
