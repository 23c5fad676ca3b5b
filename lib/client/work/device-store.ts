import { createStore, keys, promisifyRequest } from "idb-keyval";
import type { PassView } from "@/lib/contracts/passes";
import type { AckedMark, Delta, Entry, WorkNotice } from "./entries";

/** Every key is [user, shelf, ...], so one person's records are never read for another. */
type Key = [user: string, shelf: Shelf, ...rest: string[]];
type Shelf = "entry" | "notice" | "cell" | "pass" | "place";

export interface StoredCell {
  passId: string;
  path: string;
  mark: AckedMark;
}

/** Where the person is in one queue. */
export interface Place {
  current?: string;
  ahead?: string;
}

const withStore = createStore("goldstep", "work");

function write(change: (store: IDBObjectStore) => void): Promise<void> {
  return withStore("readwrite", (store) => {
    change(store);
    // Without this, a page that is closing can take the transaction with it.
    store.transaction.commit();
    return promisifyRequest(store.transaction);
  });
}

export async function anyoneHasUnsent(): Promise<boolean> {
  return (await keys<Key>(withStore)).some(([, shelf]) => shelf === "entry");
}

/** One person's unsent work and cached tasks, in IndexedDB. */
export class DeviceStore {
  constructor(readonly user: string) {}

  /** An array sorts after every string, so this spans all keys with the prefix. */
  private under(shelf: Shelf, ...rest: string[]): IDBKeyRange {
    return IDBKeyRange.bound([this.user, shelf, ...rest], [this.user, shelf, ...rest, []]);
  }

  private all<Value>(shelf: Shelf, ...rest: string[]): Promise<Value[]> {
    return withStore("readonly", (store) => promisifyRequest(store.getAll(this.under(shelf, ...rest))));
  }

  readOutbox(): Promise<[Entry[], WorkNotice[], StoredCell[]]> {
    return Promise.all([
      this.all<Entry>("entry"),
      this.all<WorkNotice>("notice"),
      this.all<StoredCell>("cell"),
    ]);
  }

  writeDelta({
    passId,
    add,
    remove = [],
    acked = {},
    notices = [],
    dismiss = [],
    submitted,
  }: Delta): Promise<void> {
    const { user } = this;
    return write((store) => {
      if (add) store.put(add, [user, "entry", add.id]);
      for (const id of remove) store.delete([user, "entry", id]);
      for (const [path, mark] of Object.entries(acked))
        store.put({ passId, path, mark }, [user, "cell", passId, path]);
      // The cached copy would reopen offline as a draft.
      if (submitted) store.delete([user, "pass", passId]);
      for (const kind of dismiss) store.delete([user, "notice", passId, kind]);
      for (const notice of notices) store.put(notice, [user, "notice", passId, notice.kind]);
    });
  }

  async readPass(id: string): Promise<PassView | undefined> {
    return (await this.all<PassView>("pass", id))[0];
  }

  writePass(pass: PassView): Promise<void> {
    return write((store) => store.put(pass, [this.user, "pass", pass.id]));
  }

  async readPlace(queue: string): Promise<Place> {
    return (await this.all<Place>("place", queue))[0] ?? {};
  }

  /** Also drops the passes that no place and no unsent work refers to. */
  writePlace(queue: string, place: Place, alsoKeep: string[]): Promise<void> {
    // One transaction, or a pass that is written meanwhile would be dropped with the old ones.
    return withStore("readwrite", async (store) => {
      store.put(place, [this.user, "place", queue]);
      const [places, ...stored] = await Promise.all([
        promisifyRequest<Place[]>(store.getAll(this.under("place"))),
        promisifyRequest(store.getAllKeys(this.under("pass"))),
        promisifyRequest(store.getAllKeys(this.under("cell"))),
      ]);
      const kept = new Set([...alsoKeep, ...places.flatMap(({ current, ahead }) => [current, ahead])]);
      for (const id of new Set((stored.flat() as Key[]).map(([, , id = ""]) => id))) {
        if (kept.has(id)) continue;
        store.delete(this.under("pass", id));
        store.delete(this.under("cell", id));
      }
      return promisifyRequest<void>(store.transaction);
    });
  }

  /** Notices stay: they may hold the only copy of something the person wrote. */
  clearTasks(): Promise<void> {
    return write((store) => {
      for (const shelf of ["pass", "cell", "place"] as const) store.delete(this.under(shelf));
    });
  }
}
