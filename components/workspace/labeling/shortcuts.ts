import type { Shortcut } from "@/lib/client/keys/use-shortcuts";
import type { OpenPass } from "@/lib/client/work/types";
import { labelPath } from "@/lib/domain/cells/path";
import { fieldsOf } from "@/lib/domain/rubric/fields";
import { choicesOf } from "../fields/choices";
import { completionKey, routineStep, routineWords } from "./changes";
import { nextStop, owesNote, turnField, turnPage } from "./cursor";
import type { Labeling } from "./use-labeling";

type Entry = [key: string, label: string, run: () => void, enabled?: boolean];

const group = (name: string, entries: Entry[], repeat = false): Shortcut[] =>
  entries.map(([key, label, run, enabled = true]) => ({
    id: `labeling.${key}`,
    keys: [key],
    label,
    group: name,
    run,
    enabled,
    repeat,
  }));

function moves({ board, seen, place, go, rangeFrom, roams, step, goToStep }: Labeling): Shortcut[] {
  const turn = (way: 1 | -1) => (): void => {
    if (roams && step + way >= 0 && step + way < board.sheet.reasoned.length) return goToStep(step + way);
    const cursor = turnPage(board, seen, place.path, way);
    if (roams && cursor.path === place.path) return;
    if (rangeFrom === undefined || cursor.path.startsWith("steps.")) go(cursor);
  };
  function toUnanswered(): void {
    const path = nextStop(board, seen, place.path);
    if (path) go({ path, note: owesNote(board, path) });
  }
  return group(
    "Move",
    [
      ["j", "Next step or stage", turn(1)],
      ["k", "Previous step or stage", turn(-1)],
      ["down", "Next field", () => go(turnField(board, place.path, 1))],
      ["up", "Previous field", () => go(turnField(board, place.path, -1))],
      ["u", "Next unanswered", toUnanswered],
    ],
    true,
  );
}

function answers(labeling: Labeling): Shortcut[] {
  const { board, page, step, rangeFrom, go, edit } = labeling;
  // While a range is being picked, the digits are the label's.
  const question =
    rangeFrom === undefined ? labeling.question : page.questions.find(({ path }) => path === labelPath(step));
  if (!question || !labeling.mayEdit(question.path)) return [];
  const { path, field } = question;
  const choices = choicesOf(field, board.sheet.subgoals, board.sheet.agents);
  const slide = (way: 1 | -1) => (): void => {
    const choice = choices[choices.findIndex(({ value }) => value === board.cells[path]?.value) + way];
    if (choice) edit([{ path, value: choice.value }], { coalesce: `slide ${path}` });
  };
  const typeIn = (): void =>
    document.querySelector<HTMLElement>(`[data-path="${CSS.escape(path)}"] [data-answer]`)?.focus();
  return group("Answer", [
    ...choices.flatMap(({ digit, label, value }): Entry[] =>
      digit ? [[digit, `${field.label}: ${label}`, () => labeling.answer(path, value)]] : [],
    ),
    choices.length > 0 ? ["right", "Next value", slide(1)] : ["right", "Type the answer", typeIn],
    ["left", "Previous value", slide(-1), choices.length > 0],
    [
      "space",
      "Pick the step in view",
      () => labeling.answer(path, step),
      field.type === "step" && field.scope !== "step",
    ],
    ["n", "Add a note", () => go({ path, note: true })],
    ["backspace", "Clear the answer", () => edit([{ path, value: null }])],
  ]);
}

/** The keys that answer a whole step or more. The panel lists them as buttons too. */
export function stepShortcuts(labeling: Labeling, { pass, editable }: OpenPass): Shortcut[] {
  const { board, page, step, rangeFrom } = labeling;
  if (!editable || page.subject.scope !== "step") return [];
  const resolved = board.labels[step];
  const labelled = resolved !== undefined && resolved.origin !== "unasked";
  // Each suggestion must be on screen when its step is marked.
  const inBulk = labelled && !pass.suggestions;
  const propagates = labelled && board.sheet.propagation === "propagate";
  const routine = routineStep(board, step, false).length > 0 ? "Accept as routine" : "Accept as it stands";
  const accept = resolved?.origin === "inherited" ? "Accept the inherited error" : routine;
  const entered = routineWords(board, step).join(", ");
  const fields = fieldsOf(pass.rubric, "step");
  const hasRoutine =
    resolved?.origin === "inherited" ||
    fields.some((field) => field.routine !== undefined || field.type === "subgoal");
  const inError = resolved?.label === -1 || typeof resolved?.open === "number";
  const detachable = propagates && resolved.open !== null && fields.some(({ key }) => key === "independent");
  return group("Steps", [
    ["space", entered ? `${accept}: ${entered}` : accept, () => labeling.accept(false), hasRoutine],
    [
      "shift+space",
      "Accept, completing the subgoal",
      () => labeling.accept(true),
      Boolean(completionKey(pass.rubric)),
    ],
    ["x", "Independent of the open error", labeling.toggleIndependent, detachable],
    [
      "e",
      inError ? "Error carries to the end" : "Wrong from here to the end",
      labeling.carryToEnd,
      propagates,
    ],
    [
      "c",
      "The rest are correct",
      labeling.restCorrect,
      inBulk && pass.project.settings.restCorrectRoles.includes(pass.role),
    ],
    ["s", rangeFrom === undefined ? "Start a range" : "Cancel the range", labeling.toggleRange, inBulk],
  ]);
}

export function labelingShortcuts(labeling: Labeling, view: OpenPass): Shortcut[] {
  const disputed = view.editable && labeling.board.disputes.has(labeling.place.path);
  return [
    ...group("Rework", [
      ["a", "Keep mine", () => labeling.takeSide("annotator"), disputed],
      ["r", "Take the reviewer’s", () => labeling.takeSide("reviewer"), disputed],
    ]),
    ...answers(labeling),
    ...stepShortcuts(labeling, view),
    ...moves(labeling),
    ...group("Task", [
      ["mod+z", "Undo", () => labeling.replay("undo"), view.editable],
      ["mod+shift+z", "Redo", () => labeling.replay("redo"), view.editable],
      ["escape", "Cancel the range", labeling.toggleRange, labeling.rangeFrom !== undefined],
    ]),
  ];
}
