import * as abi from './generated/abi.js';
import { doubles } from './memory.js';
import { c, check, roomFor, slot } from './module.js';

export const eventTypes = [
  'jumped',
  'landed',
  'ceiling',
  'stuck',
  'respawn',
  'crushed',
  'enter',
  'exit',
  'pickup',
  'hit',
  'near_miss',
  'goal',
  'checkpoint',
  'use',
  'swap',
  'dashed',
] as const;

/** More may be added. The first six and `dashed` are a body's, the next six a sensor's, and a game has them all. */
export type EventType = (typeof eventTypes)[number];

const spare = new abi.Event();

/** The events of a body's last tick, in objects and arrays that are used again. */
export class EventList<Item extends { speed: number }> {
  readonly #items: Item[] = [];
  /** One for each length, since an array that is shortened gives up its memory and must allocate to grow again. */
  readonly #lists: Item[][] = [[]];

  constructor(
    readonly make: () => Item,
    readonly fill: (item: Item, event: abi.Event) => void,
  ) {}

  read(character: number, count: number): readonly Item[] {
    while (this.#items.length < count) this.#items.push(this.make());
    const list = (this.#lists[count] ??= this.#items.slice(0, count));
    if (count === 0) return list;
    const at = roomFor(count * abi.sizeOfEvent);
    check(c.surefoot_character_get_events(character, at, count, slot.out));
    for (let index = 0; index < count; index++)
      this.fill(list[index], abi.readEvent(at + index * abi.sizeOfEvent, spare));
    check(c.surefoot_character_get_event_speeds(character, at, count, slot.out));
    for (let index = 0; index < count; index++) list[index].speed = doubles[(at >> 3) + index];
    return list;
  }
}
