import { randomUUID } from "node:crypto";
import type { Marks } from "@/lib/domain/cells/cell";
import { scopeOf } from "@/lib/domain/cells/path";
import type { PassRole } from "@/lib/domain/project/roles";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import { editPass } from "../passes/edit-pass";
import { flagPass } from "../passes/give-back";
import { revealSteps } from "../passes/reveal-steps";
import { submitPass } from "../passes/submit-pass";
import { giveVerdict } from "../review/give-verdict";
import { archiveTask } from "../tasks/lead-actions";
import type { StandIns } from "./accounts";
import { assign } from "./follow";
import type { Readings } from "./recordings";

type Reading = "planted" | "other";

/** The demo's accounts at work on one task, through the same use cases as people. */
export class Scene {
  readonly #passes = new Map<PassRole, string>();

  constructor(
    private readonly lead: Actor,
    private readonly standIns: StandIns,
    private readonly taskId: string,
    private readonly readings: Readings,
    /** The annotator gives these, and the reviewer accepts them. */
    private readonly better: Marks,
  ) {}

  /** The role's pass, which is given to them on first use. */
  async take(role: PassRole): Promise<string> {
    const taken = this.#passes.get(role);
    if (taken) return taken;
    const id = await assign(this.lead, this.standIns[role], this.taskId);
    // A script takes no time, which reports would read as careless haste.
    await db().pass.updateMany({ where: { id }, data: { activeMs: null, activeAt: null } });
    this.#passes.set(role, id);
    return id;
  }

  async #edit(role: PassRole, marks: Marks, wanted: (path: string) => boolean): Promise<void> {
    const edits = Object.entries(marks)
      .filter(([path]) => wanted(path))
      .map(([path, mark]) => ({ id: randomUUID(), path, note: null, evidence: null, ...mark }));
    await editPass(this.standIns[role], { id: await this.take(role), edits });
  }

  async #submit(role: PassRole): Promise<void> {
    await submitPass(this.standIns[role], { id: await this.take(role) });
  }

  async #judgeGoal(role: PassRole): Promise<void> {
    await this.#edit(role, this.readings.planted, (path) => scopeOf(path) === "goal");
    await revealSteps(this.standIns[role], { id: await this.take(role) });
  }

  async label(role: PassRole, reading: Reading = "planted"): Promise<void> {
    const { planted, other } = this.readings;
    await this.#judgeGoal(role);
    await this.#edit(
      role,
      { ...planted, ...(reading === "other" && other), ...(role === "annotator" && this.better) },
      (path) => scopeOf(path) !== "goal",
    );
    await this.#submit(role);
  }

  /** An annotation and its blind review, up to the comparison. */
  async labelTwice(annotator: Reading = "planted", reviewer: Reading = "planted"): Promise<void> {
    await this.label("annotator", annotator);
    await this.label("reviewer", reviewer);
  }

  /** With `concession`, every cell on which the two readings differ is conceded for that reason. */
  async verdict(
    role: PassRole,
    { note, concession }: { note?: string; concession?: string } = {},
  ): Promise<void> {
    const conceded = concession
      ? Object.keys(this.readings.other).map((path) => ({ path, note: concession }))
      : [];
    const better = Object.keys(role === "reviewer" ? this.better : {}).map((path) => ({
      path,
      decision: "accepted" as const,
    }));
    await giveVerdict(this.standIns[role], { id: await this.take(role), conceded, notes: [], better, note });
  }

  async approve(reading: Reading = "planted"): Promise<void> {
    await this.labelTwice(reading, reading);
    await this.verdict("reviewer");
  }

  async audit(note?: string): Promise<void> {
    await this.label("auditor");
    await this.verdict("auditor", { note });
  }

  /** The annotator ends on this reading of the disputed cells, and the reviewer compares again. */
  async rework(reading: Reading, note?: string): Promise<void> {
    await this.#edit("annotator", this.readings[reading], (path) => path in this.readings.other);
    await this.#submit("annotator");
    await this.verdict("reviewer", { note });
  }

  async flag(reason: string): Promise<void> {
    await this.#judgeGoal("annotator");
    await flagPass(this.standIns.annotator, { id: await this.take("annotator"), reason });
  }

  async archive(): Promise<void> {
    await archiveTask(this.lead, { id: this.taskId });
  }
}
