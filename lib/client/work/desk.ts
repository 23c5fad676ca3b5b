import { api } from "@/lib/client/api";
import type { PassView } from "@/lib/contracts/passes";
import { connect } from "./account";
import { passInAddress } from "./address";
import type { Draft } from "./draft";
import { explain, failure } from "./failures";
import { Observable } from "./observable";
import { Session } from "./session";
import type { WorkActions, WorkTarget, WorkView } from "./types";

/** The session on screen, for the save status and the notices, which subscribe on their own. */
export const activeSession = new Observable<Session | null>(null);

/** What the labeling screen can do. It exists before anyone is known to be signed in. */
export class Desk {
  readonly view = new Observable<WorkView>({ kind: "loading" });
  private session: Session | null = null;
  private running = new AbortController();

  constructor(
    private readonly target: WorkTarget,
    private readonly warm: (pass: PassView) => void,
  ) {}

  async start(): Promise<void> {
    this.stop();
    const { signal } = (this.running = new AbortController());
    const { target, view, warm } = this;
    view.set({ kind: "loading" });
    try {
      const account = await connect();
      if (signal.aborted) return;
      this.session = new Session(account, { target, view, warm, signal });
    } catch (error) {
      if (signal.aborted) return;
      for (const name of ["online", "focus"]) addEventListener(name, () => void this.start(), { signal });
      return view.set({ kind: "error", error: explain(error) });
    }
    activeSession.set(this.session);
    // The address comes first: a page that was kept for offline use knows no pass of its own.
    const id = passInAddress() ?? target.passId;
    await (id ? this.session.open(id) : this.session.next());
  }

  stop(): void {
    this.running.abort();
    if (activeSession.get() === this.session) activeSession.set(null);
    this.session = null;
  }

  /** A link to another pass of the same queue. The address also echoes our own moves, late. */
  followAddress(passId: string): void {
    const shown = this.session?.pass?.id;
    const isIdle = this.view.get().kind !== "loading";
    if (isIdle && passId === passInAddress() && passId !== shown) void this.session?.open(passId);
  }

  private get editable(): Draft | undefined {
    return this.session?.draft?.editable ? this.session.draft : undefined;
  }

  readonly actions: WorkActions = {
    edit: (changes, options) => this.editable?.edit(changes, options?.coalesce),
    undo: () => this.editable?.undo() ?? null,
    redo: () => this.editable?.redo() ?? null,
    writeSubgoals: (subgoals) => this.editable?.writeSubgoals(subgoals),

    reveal: () =>
      this.afterSaving(async (session, id) => {
        const pass = await api("POST /passes/{id}/reveal", { id });
        if (session.pass?.id === id) session.show({ pass });
        session.account.outbox.tellOtherTabs({ passId: id, outdated: true });
      }),

    submit: async () => {
      const { session, editable: draft } = this;
      if (!session || !draft) return;
      draft.submit();
      if (draft.pass.role === "annotator" && draft.pass.exercise !== "practice") return session.next();
      await session.account.sender.flush(draft.pass.id);
      await session.loading;
    },

    skip: () => this.leaving((id) => api("POST /passes/{id}/skip", { id })),
    flag: (reason) => this.leaving((id) => api("POST /passes/{id}/flag", { id, reason })),

    sendVerdict: (input) =>
      this.afterSaving(async (session, id) => {
        const { decision } = await api("POST /passes/{id}/verdict", { ...input, id });
        void moveOn(session, id);
        return decision;
      }),

    next: async (options) => this.session?.next(options?.skipped),
    open: async (passId) => this.session?.open(passId),
    retry: () => this.session?.retry() ?? this.start(),
  };

  private leaving(request: (id: string) => Promise<unknown>): Promise<void> {
    return this.afterSaving(async (session, id) => {
      await request(id);
      await moveOn(session, id);
    });
  }

  /** For moves that need the server, and must come behind every edit. */
  private async afterSaving<Result>(
    move: (session: Session, id: string) => Promise<Result>,
  ): Promise<Result> {
    const { session } = this;
    const id = session?.pass?.id;
    if (!session || !id) throw failure(409, "wrong-state", "No task is open.");
    const { sender } = session.account;
    await sender.flush(id);
    try {
      return await move(session, id);
    } catch (error) {
      sender.report(error);
      throw explain(error);
    }
  }
}

async function moveOn(session: Session, from: string): Promise<void> {
  const { outbox } = session.account;
  const moved = session.pass?.id === from ? session.next() : undefined;
  void outbox.apply({ passId: from, dismiss: ["refused"], outdated: true });
  await moved;
}
