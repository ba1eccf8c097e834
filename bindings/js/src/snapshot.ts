import { c, slot, wordFrom } from './module.js';
import { Resource } from './resource.js';

/** Has room for one game, one character, one watcher and one camera, without their settings. Use it again and again. */
export class Snapshot extends Resource {
  constructor() {
    super(wordFrom(c.surefoot_snapshot_create(slot.out)), c.surefoot_snapshot_destroy);
  }
}
