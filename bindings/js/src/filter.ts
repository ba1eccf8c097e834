// Which colliders a query, a character or a camera meets.

import { Collider, checkedLayers, requireOwn } from './collider.js';
import { SurefootError } from './errors.js';
import * as abi from './generated/abi.js';
import { acceptors, c, check, depth, setDepth, slot, withCopy, wordFrom } from './module.js';
import type { Solids } from './solids.js';
import { requireOnly } from './values.js';

/** Which colliders are met. */
export interface Filter {
  /** One is met if it is on any of these. Without it, all. */
  readonly layers?: number;
  readonly ignore?: Collider | null;
  /** More colliders to ignore. */
  readonly ignored?: readonly Collider[];
  /**
   * Is asked about the colliders that are near and pass the other tests, in no set order and maybe several times. It
   * may read and query, and its answer must not change during one call. If it throws, so does that call.
   */
  readonly accepts?: ((collider: Collider) => boolean) | null;
}

const filterFields = ['layers', 'ignore', 'ignored', 'accepts'];
const nothing = new abi.ObjectId();
const noColliders: readonly Collider[] = [];

function checkFilter(filter: Filter): void {
  requireOnly(filter, filterFields, 'filter');
  const { ignored, accepts } = filter;
  if (ignored && !(Array.isArray(ignored) && ignored.every((one) => one instanceof Collider)))
    throw new SurefootError('value', 'ignored: must be an array of colliders');
  if (accepts && typeof accepts !== 'function') throw new SurefootError('value', 'accepts: must be a function');
}

export function requireOwnFilter({ ignore, ignored }: Filter, world: Solids): void {
  requireOwn(ignore, world);
  for (const collider of ignored ?? noColliders) requireOwn(collider, world, 'ignored');
}

/** Sets the part of a filter that the C API has in its settings. */
export function setFilter(into: abi.Filter, filter: Filter): abi.Filter {
  checkFilter(filter);
  into.layers = checkedLayers(filter.layers ?? -1, 'layers');
  into.ignore = filter.ignore?.id ?? nothing;
  return into;
}

/** Settings with a list of their own, so that a later change to the caller's does nothing. */
export function withOwnList<Given extends { filter?: Filter }>(given: Given): Given {
  const { filter } = given;
  return Array.isArray(filter?.ignored) ? { ...given, filter: { ...filter, ignored: [...filter.ignored] } } : given;
}

let lastId = 0;

/** Lets the module call a filter's `accepts`, until it is released. */
export class Acceptor {
  readonly id: number;
  /** The world that is being asked about. */
  world: Solids | null = null;
  /** The first thing that `accepts` has thrown. */
  failure: { thrown: unknown } | null = null;

  constructor(accepts: (collider: Collider) => boolean) {
    do lastId = (lastId % 2 ** 29) + 1;
    while (acceptors.has(lastId));
    this.id = lastId;
    const id = new abi.ObjectId();
    acceptors.set(this.id, (index, generation) => {
      const outerDepth = depth;
      let { failure } = this;
      this.failure = null;
      try {
        setDepth(outerDepth + 1);
        id.index = index >>> 0;
        id.generation = generation >>> 0;
        return Boolean(accepts(this.world?.colliderOf(id) as Collider));
      } catch (thrown) {
        // It must not unwind through the module, which would leave the call half done.
        failure ??= { thrown };
        return true;
      } finally {
        this.failure = failure;
        setDepth(outerDepth);
      }
    });
  }

  /** Goes after each call that may have asked it. */
  rethrow(): void {
    const { failure } = this;
    this.failure = null;
    if (failure) throw failure.thrown;
  }

  release(): void {
    acceptors.delete(this.id);
  }
}

const spareFilter = new abi.QueryFilter();

/** Gives `use` the address of a `surefoot_query_filter`. */
function withQueryFilter<Result>(
  layers: number | undefined,
  ignored: readonly Collider[],
  acceptor: Acceptor | null,
  use: (at: number) => Result,
): Result {
  spareFilter.layers = checkedLayers(layers ?? -1, 'layers');
  spareFilter.ignoredCount = ignored.length;
  spareFilter.accepts = acceptor ? c.acceptCallback() : 0;
  spareFilter.userData = acceptor?.id ?? 0;
  const useList = (list: number): Result => {
    spareFilter.ignored = list;
    return use(abi.writeQueryFilter(slot.c, spareFilter));
  };
  if (ignored.length === 0) return useList(0);
  return withCopy(Uint32Array.from(ignored.flatMap(({ id }) => [id.index, id.generation])), useList);
}

/** Runs a query, which is given the address of the filter. */
export function filtered<Result>(world: Solids, filter: Filter | undefined, query: (at: number) => Result): Result {
  if (!filter) return query(0);
  checkFilter(filter);
  requireOwnFilter(filter, world);
  const ignored = (filter.ignored ?? noColliders).concat(filter.ignore ?? []);
  const acceptor = filter.accepts ? Object.assign(new Acceptor(filter.accepts), { world }) : null;
  try {
    return withQueryFilter(filter.layers, ignored, acceptor, query);
  } finally {
    acceptor?.release();
    acceptor?.rethrow();
  }
}

/** The C API's functions for one kind of thing that keeps a filter. */
interface FilterOwner {
  setFilter(handle: number, filter: number): number;
  save(handle: number, snapshot: number): number;
  restore(handle: number, snapshot: number): number;
}

/** One serves all, since nothing can be changed from inside a callback. */
let undoSnapshot = 0;

/** The list and the callback of a character or a camera. It undoes a change during which the callback threw. */
export class KeptFilter {
  acceptor: Acceptor | null = null;

  constructor(
    readonly handle: number,
    readonly owner: FilterOwner,
  ) {}

  /** The filter must have been through `setFilter`. */
  set({ layers, ignored, accepts }: Filter): void {
    const acceptor = accepts ? new Acceptor(accepts) : null;
    try {
      check(withQueryFilter(layers, ignored ?? noColliders, acceptor, (at) => this.owner.setFilter(this.handle, at)));
    } catch (error) {
      acceptor?.release();
      throw error;
    }
    this.release();
    this.acceptor = acceptor;
  }

  /** Goes before a call that changes the owner. It may overwrite `slot.out`. */
  begin(world: Solids): void {
    if (!this.acceptor) return;
    undoSnapshot ||= wordFrom(c.surefoot_snapshot_create(slot.out));
    check(this.owner.save(this.handle, undoSnapshot));
    this.acceptor.world = world;
  }

  /** Goes after that call. */
  end(): void {
    if (!this.acceptor?.failure) return;
    this.owner.restore(this.handle, undoSnapshot);
    this.acceptor.rethrow();
  }

  release(): void {
    this.acceptor?.release();
    this.acceptor = null;
  }
}
