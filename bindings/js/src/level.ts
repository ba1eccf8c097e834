import { type LoadOptions, pathsFrom, withFiles } from './files.js';
import { c, slot, withCopy, wordFrom } from './module.js';

/** Gives `use` the handle of a level document, or of a model taken as a level, once the files that it names have been fetched. */
export function withLevel<Result>(
  source: string | URL,
  options: LoadOptions,
  use: (level: number) => Result,
): Promise<Result> {
  return withFiles(source, options, async (files, name) => {
    const level = wordFrom(withCopy(name, (path) => c.surefoot_level_load_from(files.handle, path, slot.out)));
    try {
      const paths = pathsFrom((...list) => c.surefoot_level_list_files(level, ...list));
      await Promise.all(paths.map((path) => files.fetchWithBuffers(path)));
      return use(level);
    } finally {
      c.surefoot_level_destroy(level);
    }
  });
}
