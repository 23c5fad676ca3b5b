import sharp from "sharp";
import { EnvironmentFault } from "@/lib/domain/environment/fault";
import type { ChatPart } from "@/lib/domain/judges/chat";
import { converse, type Parties, type Spent } from "@/lib/domain/judges/converse";
import { type Judgment, readReply, replySchema } from "@/lib/domain/judges/reply";
import { runMessage } from "@/lib/domain/judges/run-message";
import { imageKey } from "../blobs/store";
import { db } from "../db/client";
import type { JudgeVersion } from "../db/generated/client";
import { Problem } from "../http/problem";
import { complete, EndpointFault } from "../models/complete";
import { runCheck } from "../probes/checks";
import { runtime } from "../runtime/current";
import { loadMaterial } from "../trajectories/material";
import { loadTask } from "../workflow/load-task";
import { promptOf } from "./versions";

const IMAGE_PIXELS = 1024;

export interface Judged {
  trajectoryId: string;
  stepCount: number;
  judgment: Judgment;
}

/** As JPEG, which every server that takes images reads. An image's address ends in its hash. */
async function inline(address: string): Promise<ChatPart> {
  const { blobs, config } = runtime();
  const original = await blobs.get(imageKey(address.split("/").at(-1)!));
  const reduced =
    original &&
    (await sharp(original, { limitInputPixels: config.limits.imagePixels, failOn: "none" })
      .resize({ width: IMAGE_PIXELS, height: IMAGE_PIXELS, fit: "inside", withoutEnlargement: true })
      .flatten({ background: "white" })
      .jpeg({ quality: 80 })
      .toBuffer()
      .catch(() => null));
  if (!reduced) return { type: "text", text: "(This image is missing.)" };
  return { type: "image_url", image_url: { url: `data:image/jpeg;base64,${reduced.toString("base64")}` } };
}

/** Shows the model what a blind pass is shown. It adds what it uses to `spent`. Null if the task has gone. */
export async function judgeTask(
  version: JudgeVersion,
  taskId: string,
  spent: Spent,
  signal: AbortSignal,
): Promise<Judged | null> {
  // Read each time, so that a key that an admin has replaced is not sent again.
  const endpoint = await db().modelEndpoint.findUnique({ where: { id: version.endpointId ?? "" } });
  if (!endpoint)
    throw new EndpointFault("Its endpoint was removed. Cancel the run, and give the judge another.");
  const task = await loadTask(db(), taskId).catch((error: unknown) =>
    error instanceof Problem && error.status === 404 ? null : Promise.reject(error),
  );
  if (!task) return null;

  const prompt = promptOf(version);
  const { goal, run } = await loadMaterial(db(), task, { steps: true, policy: false });
  const content: ChatPart[] = [];
  for (const part of runMessage(goal, run!, prompt))
    content.push(part.type === "text" ? part : await inline(part.image_url.url));
  const parties: Parties = {
    model: (request) => complete({ ...endpoint, model: version.model }, request, { signal }),
    // A fault that every run would meet is thrown, which pauses the judge.
    environment: (question) =>
      runCheck(task, question, { signal }).catch((error: unknown) =>
        error instanceof EnvironmentFault && !error.lasting
          ? { failure: "probe-failed" as const, detail: error.message }
          : Promise.reject(error),
      ),
  };
  const reply = await converse(
    {
      messages: [
        { role: "system", content: prompt.text },
        // Some servers for text alone take only a string.
        {
          role: "user",
          content: content.length === 1 && content[0]!.type === "text" ? content[0]!.text : content,
        },
      ],
      format: { name: "judgment", schema: replySchema(prompt.form) },
    },
    prompt.probes,
    parties,
    spent,
  );
  const stepCount = run!.steps.length;
  const judgment = reply.failure ? reply : readReply(reply.json, prompt.form, stepCount);
  return { trajectoryId: task.trajectory.id, stepCount, judgment };
}
