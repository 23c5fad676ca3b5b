import type { DeviceStore } from "./device-store";
import type { AckedMark, Delta, Entry, WorkNotice } from "./entries";
import { Observable } from "./observable";

/** More than anyone has open at once; it keeps memory flat over a day's work. */
const REMEMBERED_PASSES = 16;

type Storage = Pick<DeviceStore, "user" | "readOutbox" | "writeDelta">;

const inOrder = (a: Entry, b: Entry): number => a.at - b.at || (a.id < b.id ? -1 : 1);

/** One person's unsent work, the same in memory, on the device and in each of their tabs. */
export class Outbox {
  entries: Entry[] = [];
  readonly notices = new Observable<WorkNotice[]>([]);
  /** False once the device has failed to keep something, until all of it is sent. */
  durable = true;
  private readonly acked = new Map<string, Map<string, AckedMark>>();
  private readonly listeners = new Set<(delta: Delta) => void>();
  private readonly tabs: BroadcastChannel;

  constructor(private readonly storage: Storage) {
    this.tabs = new BroadcastChannel(`goldstep.outbox.${storage.user}`);
  }

  async load(): Promise<void> {
    const meanwhile: Delta[] = [];
    this.tabs.onmessage = ({ data }: MessageEvent<Delta>) => meanwhile.push(data);
    const [entries, notices, cells] = await this.storage.readOutbox().catch(() => [[], [], []]);
    this.entries = entries.toSorted(inOrder);
    this.notices.set(notices);
    for (const { passId, path, mark } of cells) this.remember(passId, { [path]: mark });
    for (const delta of meanwhile) this.absorb(delta);
    this.tabs.onmessage = ({ data }: MessageEvent<Delta>) => this.absorb(data);
  }

  close(): void {
    this.tabs.onmessage = null;
  }

  subscribe(listener: (delta: Delta) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  of(passId: string): Entry[] {
    return this.entries.filter(({ pass }) => pass.id === passId);
  }

  isSubmitting(passId: string): boolean {
    return this.of(passId).some(({ kind }) => kind === "submit");
  }

  /** Cells that the server has confirmed, which may be newer than a fetched or cached pass. */
  ackedOf(passId: string): ReadonlyMap<string, AckedMark> {
    return this.acked.get(passId) ?? new Map();
  }

  noticeOf(passId: string, kind: WorkNotice["kind"]): WorkNotice | undefined {
    return this.notices.get().find((notice) => notice.pass.id === passId && notice.kind === kind);
  }

  /** Takes effect at once, and resolves when the device has it. */
  async apply(delta: Delta): Promise<void> {
    const written = this.storage.writeDelta(delta);
    this.absorb(delta);
    try {
      await written;
    } catch {
      this.durable = this.entries.length === 0;
      this.absorb({ passId: delta.passId });
    }
    this.tellOtherTabs(delta);
  }

  tellOtherTabs(delta: Delta): void {
    this.tabs.postMessage(delta);
  }

  private absorb(delta: Delta): void {
    const { passId, add, remove = [], acked, notices = [], dismiss = [] } = delta;
    const gone = new Set([...remove, add?.id]);
    this.entries = this.entries.filter(({ id }) => !gone.has(id));
    if (add) this.entries = [...this.entries, add].sort(inOrder);
    if (this.entries.length === 0) this.durable = true;
    if (acked) this.remember(passId, acked);

    const replaced = [...dismiss, ...notices.map(({ kind }) => kind)];
    const kept = this.notices
      .get()
      .filter(({ pass, kind }) => pass.id !== passId || !replaced.includes(kind));
    if (notices.length > 0 || kept.length < this.notices.get().length)
      this.notices.set([...kept, ...notices]);
    for (const listener of [...this.listeners]) listener(delta);
  }

  private remember(passId: string, marks: Record<string, AckedMark>): void {
    const cells = this.acked.get(passId) ?? new Map<string, AckedMark>();
    for (const [path, mark] of Object.entries(marks)) {
      if (mark.version >= (cells.get(path)?.version ?? 0)) cells.set(path, mark);
    }
    this.acked.delete(passId);
    this.acked.set(passId, cells);
    for (const oldest of this.acked.keys()) {
      if (this.acked.size <= REMEMBERED_PASSES) break;
      this.acked.delete(oldest);
    }
  }
}
