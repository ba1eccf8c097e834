import { type LoadOptions, load } from './files.js';
import { c, slot, wordFrom } from './module.js';

/** Gives `use` the handle of a level document, or of a model taken as a level, with the files that it names at hand. */
export function withLevel<Result>(
  source: string | URL,
  options: LoadOptions,
  use: (level: number) => Result,
): Promise<Result> {
  return load(source, options, (path) => {
    const level = wordFrom(c.surefoot_level_load(path, slot.out));
    try {
      return use(level);
    } finally {
      c.surefoot_level_destroy(level);
    }
  });
}
