import type { Trainee, Training } from "@/lib/contracts/training";
import { count } from "@/lib/domain/wording";

const names = (people: Trainee[]): string => new Intl.ListFormat("en").format(people.map(({ name }) => name));

/** What keeps the rules from working as they are set, in plain words. */
export function shortfalls({ rules, trusted, people }: Training, hidesIds: boolean): string[] {
  const stranded = people.filter(
    // One may be open on their screen.
    ({ standing, exam, unseen }) =>
      standing === "qualifying" && exam.tasks + unseen.exam + 1 < rules.examTasks,
  );
  const unchecked = people.filter(
    ({ standing, roles, unseen }) =>
      standing === "active" && unseen.check === 0 && roles.some((role) => role !== "auditor"),
  );
  const checks = rules.checkPercent > 0;
  return [
    rules.qualify && trusted.exam < rules.examTasks
      ? `The exam has ${count(rules.examTasks, "task")}, but ${trusted.exam} ${trusted.exam === 1 ? "is" : "are"} trusted for it. Newcomers wait until you mark more.`
      : stranded.length > 0 && `Too few unseen exam tasks are left for ${names(stranded)}. Mark more.`,
    checks &&
      (trusted.check < rules.checkWindow
        ? `A score takes ${count(rules.checkWindow, "check")}, but ${trusted.check} ${trusted.check === 1 ? "task is" : "tasks are"} trusted for them, so nobody can be paused. Mark more.`
        : unchecked.length > 0 && `No unseen check is left for ${names(unchecked)}. Mark more.`),
    checks &&
      !hidesIds &&
      "People see run ids, and an id that is out of order can give a check away. Settings can hide them.",
  ].filter((text) => typeof text === "string");
}
