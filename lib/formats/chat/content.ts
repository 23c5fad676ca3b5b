import { asObject, asText, type JsonObject, joinText, show } from "../json";
import type { Turn } from "./conversation";

const INLINE_IMAGE = "local_base64_img:";

function imageOf(part: JsonObject): string | undefined {
  const source = asObject(part.source);
  const data = asText(source.data);
  if (part.type === "image" && data) return `data:${asText(source.media_type) ?? "image/png"};base64,${data}`;
  const url = asText(part.image_url) ?? asText(asObject(part.image_url).url);
  return url ?? (part.type === "image" ? (asText(source.url) ?? asText(part.image)) : undefined);
}

function documentText({ title, source }: JsonObject): string | undefined {
  const { type, data, media_type } = asObject(source);
  if (typeof data !== "string") return undefined;
  // As a data URL, a PDF is later left out with a warning, like any encoded data.
  const body = type === "base64" ? `data:${asText(media_type) ?? ""};base64,${data}` : data;
  return joinText([asText(title), body]);
}

function textOf(part: JsonObject): string | undefined {
  if (typeof part.type === "string" && typeof part.text === "string") return part.text;
  if (part.type === "web_search_result") return `${show(part.title)}\n${show(part.url)}`;
  return part.type === "document" ? documentText(part) : asText(part.refusal);
}

/** Reads content that is text, null or a list of parts. A part of unknown type is shown as JSON. */
export function readContent(content: unknown): Pick<Turn, "text" | "images" | "reasoning"> {
  if (typeof content === "string" && !content.startsWith(INLINE_IMAGE)) return { text: content, images: [] };
  const texts: string[] = [];
  const thoughts: string[] = [];
  const images: string[] = [];
  for (const part of Array.isArray(content) ? content : [content]) {
    const fields = asObject(part);
    const image = imageOf(fields);
    if (image) images.push(image);
    else if (typeof fields.thinking === "string") thoughts.push(fields.thinking);
    else if (fields.type === "redacted_thinking") thoughts.push("[Redacted thinking]");
    else if (typeof part === "string" && part.startsWith(INLINE_IMAGE)) {
      images.push(`data:image/png;base64,${part.slice(INLINE_IMAGE.length).trim()}`);
    } else texts.push(textOf(fields) ?? show(part));
  }
  return { text: joinText(texts) ?? "", images, reasoning: joinText(thoughts) };
}
