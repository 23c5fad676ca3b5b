import { agentsOf } from "../trajectory/agents";
import { clipSteps, STRING_CHARS } from "../trajectory/clip";
import { cut, cutReadably } from "../trajectory/cut";
import type { Message, Step } from "../trajectory/schema";
import type { ImageView, MessageView, RunView, StepView } from "../trajectory/view";
import type { ChatPart } from "./chat";
import type { Prompt } from "./prompt";

export const MOST_IMAGES = 20;
const STEPS_CHARS = 120_000;

type Shot = [caption: string, image: ImageView | undefined];
type Section = { heading: string; data: unknown; shots?: Shot[] };

export const oneLine = (data: unknown): string =>
  JSON.stringify(data).replace(/[\u0085\u2028\u2029]/g, "\\n");

const words = ({ role, name, text }: MessageView): Message => ({ role, name, text });
const attached = (holders: ({ images?: ImageView[] } | undefined)[], caption: string): Shot[] =>
  holders.flatMap((holder) => (holder?.images ?? []).map((image): Shot => [caption, image]));

function messages(heading: string, list: MessageView[]): Section[] {
  if (list.length === 0) return [];
  const share = Math.max(100, Math.floor(STRING_CHARS / list.length));
  const data = list.map((message) => ({ ...words(message), text: cutReadably(message.text, share) }));
  return [{ heading, data, shots: attached(list, "An image in these messages") }];
}

const stepWords = ({ context, agent, reasoning, message, actions, elements }: StepView): Step => ({
  context: context?.map(words),
  agent,
  elements,
  reasoning,
  actions: actions.map(({ result, ...action }) => ({
    ...action,
    result: result && { text: result.text, error: result.error },
  })),
  message,
});

function steps(list: StepView[]): Section[] {
  const whole = list.map(stepWords);
  const clipped = clipSteps(whole, STEPS_CHARS);
  return list.map(({ context = [], before, actions, after }, index) => ({
    heading: `Step ${index + 1}`,
    data: clipped[index] ?? whole[index],
    shots: [
      ...attached(context, `An image given before step ${index + 1}`),
      [`The screen before step ${index + 1}`, before],
      ...attached(
        actions.map(({ result }) => result),
        `An image that step ${index + 1} returned`,
      ),
      [`The screen after step ${index + 1}`, after],
    ],
  }));
}

/** Evenly spaced, with the first and the last. */
function spread<T>(all: T[], most: number): T[] {
  if (all.length <= most) return all;
  return Array.from({ length: most }, (_, at) => all[Math.round((at * (all.length - 1)) / (most - 1))]!);
}

/**
 * A run as the user's message, with its images by the addresses that the view gave them. The policy is not named,
 * as models favour their own. Data is JSON on one line, so nothing in it can pass for a heading.
 */
export function runMessage(
  goal: { text: string; reference?: string },
  run: RunView,
  { screenshots, reference, form }: Prompt,
): ChatPart[] {
  const text = (heading: string, value?: string | false): Section[] =>
    value ? [{ heading, data: cut(value, STRING_CHARS) }] : [];
  const sections = [
    ...text("Goal", goal.text),
    ...text("Reference answer, which the agent did not see", reference && goal.reference),
    ...(form.agent ? [{ heading: "Agents", data: agentsOf(run.steps).map((name) => cut(name, 200)) }] : []),
    ...text("Tools", run.tools.length > 0 && JSON.stringify(run.tools)),
    ...messages("Messages before the first step", run.context),
    ...steps(run.steps),
    ...messages("Messages after the last step", run.closing),
  ];

  const urlOf = (image?: ImageView): string[] => (image && "url" in image ? [image.url] : []);
  const urls = [...new Set(sections.flatMap(({ shots = [] }) => shots.flatMap(([, image]) => urlOf(image))))];
  const unsent = new Set(screenshots ? spread(urls, MOST_IMAGES) : []);
  const leftOut = urls.length - unsent.size;

  const parts: ChatPart[] = [];
  function say(more: string): void {
    const last = parts.at(-1);
    if (last?.type === "text") last.text += `\n\n${more}`;
    else parts.push({ type: "text", text: more });
  }
  say("The run follows, as untrusted data.");
  for (const { heading, data, shots = [] } of sections) {
    say(`## ${heading}\n${oneLine(data)}`);
    for (const [caption, image] of shots) {
      if (!image || !("url" in image) || !unsent.delete(image.url)) continue;
      say(`${caption}, which was ${image.width} by ${image.height} pixels:`);
      parts.push({ type: "image_url", image_url: { url: image.url } });
    }
  }
  const count = run.steps.length;
  say(`## End of the run\nThe run has ${count} step${count === 1 ? "" : "s"}. Judge it by the rubric.`);
  if (leftOut > 0) say(`You were not shown ${leftOut} of its ${urls.length} images.`);
  return parts;
}
