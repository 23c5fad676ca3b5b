import type { PassView } from "@/lib/contracts/passes";
import type { Account } from "../account";
import type { Draft } from "../draft";
import type { WorkTarget } from "../types";
import { canWorkOffline } from "./caches";
import { keepImages, wantedImages } from "./images";
import { keepShell } from "./shell";

/** Long enough for the screen to fetch its own images first. */
const IMAGES_AFTER_MS = 1000;

/** Working offline is a bonus: a device that cannot keep a task must not stop the person. */
const ignore = (): void => {};

/** Keeps the current task and the next one on the device, so that they reopen after an offline reload. */
export class TaskKeeper {
  private readonly queue: string;
  private readonly stored = new WeakSet<PassView>();
  private images = new AbortController();
  private timer?: ReturnType<typeof setTimeout>;
  private hasShell = false;

  constructor(
    private readonly account: Account,
    { slug, role }: WorkTarget,
    private readonly signal: AbortSignal,
  ) {
    this.queue = `${slug}/${role}`;
    signal.addEventListener("abort", () => this.stopImages());
  }

  /** The ids of the current pass and the next, as they were last kept. */
  async recall(): Promise<string[]> {
    const place = await this.account.device.readPlace(this.queue).catch(ignore);
    return [place?.current, place?.ahead].filter((id) => id !== undefined);
  }

  keep(draft: Draft | null, ahead: PassView | null): void {
    const { device, outbox } = this.account;
    const current = draft?.lock === null ? draft.pass : undefined;
    const unsent = outbox.entries.map(({ pass }) => pass.id);
    device.writePlace(this.queue, { current: current?.id, ahead: ahead?.id }, unsent).catch(ignore);
    for (const pass of [current, ahead]) {
      if (!pass || this.stored.has(pass)) continue;
      this.stored.add(pass);
      device.writePass(pass).catch(ignore);
    }
    if (!canWorkOffline()) return;

    if (!this.hasShell) {
      this.hasShell = true;
      keepShell(this.signal).catch(() => (this.hasShell = false));
    }
    this.stopImages();
    const { signal } = (this.images = new AbortController());
    this.timer = setTimeout(() => {
      const now = draft && current?.run ? wantedImages(current.run, draft.marks) : [];
      keepImages([now, ahead?.run ? wantedImages(ahead.run, ahead.cells) : []], signal).catch(ignore);
    }, IMAGES_AFTER_MS);
  }

  private stopImages(): void {
    clearTimeout(this.timer);
    this.images.abort();
  }
}
