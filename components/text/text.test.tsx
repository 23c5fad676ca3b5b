import fc from "fast-check";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, test } from "vitest";
import { phrasePattern } from "./find-ranges";
import { Markdown } from "./markdown";
import { unifyMaths } from "./maths-delimiters";
import { RichText } from "./rich-text";
import { clip, hideBase64 } from "./shorten";
import { hasMarkdown, parseJson } from "./sniff";
import { terminalSpans } from "./terminal-spans";

const encoded = Buffer.from(Array.from({ length: 3000 }, (_, at) => (at * 131) % 251)).toString("base64");
const visible = (html: string) =>
  html
    .replace(/<[^>]*>/g, "")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">");

describe("base64", () => {
  test.each(
    [
      [`see data:image/png;base64,${encoded} here`, "see [image/png data, 4 KB] here"],
      [`"${encoded}"`, '"[base64 data, 4 KB]"'],
      [encoded.replace(/.{76}/g, "$&\n"), "[base64 data, 4 KB]"],
      [encoded.repeat(2000), "[base64 data, 8.0 MB]"],
    ].map(([text, expected]) => ({ text, expected })),
  )("becomes $expected", ({ text, expected }) => {
    expect(hideBase64(text)).toBe(expected);
  });

  test("hashes, rules, digits and paths stay", () => {
    const text = [
      "ab12".repeat(64),
      "-".repeat(300),
      "31415".repeat(80),
      "/usr/local/share/some-package/Lib2".repeat(9),
    ].join(" ");
    expect(hideBase64(text)).toBe(text);
  });
});

test("clipping keeps the start, and leaves a nearly short text whole", () => {
  const lines = (count: number) => Array.from({ length: count }, (_, at) => at).join("\n");
  expect(clip(lines(20))).toBe(lines(20));
  expect(clip(lines(100))).toBe(lines(16));
  expect(clip("x".repeat(9000))).toHaveLength(1600);
});

describe("JSON", () => {
  test("is found inside strings, and only when it is whole", () => {
    expect(parseJson(JSON.stringify(JSON.stringify({ a: 1 })))).toEqual({ a: 1 });
    expect(parseJson('{"a": 1')).toBeUndefined();
    expect(parseJson('"[note]"')).toBeUndefined();
  });

  test("is shown decoded, with no escapes and no base64", () => {
    const text = JSON.stringify({ body: JSON.stringify({ log: "café\nline two", image: encoded }) });
    const shown = visible(renderToStaticMarkup(<RichText text={text} kind="output" />));
    expect(shown).toContain("café\nline two");
    expect(shown).not.toContain(encoded.slice(0, 20));
  });
});

test.each([
  ["so $x^2$.", "so $$ x^2 $$."],
  ["the $n$th", "the $$ n $$th"],
  ["\\(a\\) and \\[b\n+ c\\]", "$$ a $$ and $$ \\displaystyle b + c $$"],
  ["$5 or $10", "$5 or $10"],
  ["$5-$10", "$5-$10"],
  ["$HOME/$USER", "$HOME/$USER"],
  ["`$x$`", "`$x$`"],
])("maths in %j", (text, expected) => {
  expect(unifyMaths(text)).toBe(expected);
});

describe("Markdown", () => {
  test("is fetched only for text that uses it", () => {
    expect(hasMarkdown("Click the file_name field, which costs $5.")).toBe(false);
    expect(["a **b**", "- a", "so $x$", "`ls`"].every(hasMarkdown)).toBe(true);
  });

  test("keeps tags and cited sources as text", () => {
    const html = renderToStaticMarkup(
      <Markdown text={"<answer>\n**42**\n</answer>\n\n[1]: https://example.com"} />,
    );
    expect(html).toContain("<strong>42</strong>");
    expect(visible(html)).toContain("<answer>\n42\n</answer>");
    expect(visible(html)).toContain("[1]: https://example.com");
  });

  test("makes nothing that runs or loads", () => {
    const text = "![a](/a.png) [b](/b) <img src=/c.png> <script>d()</script> https://example.com";
    expect(renderToStaticMarkup(<Markdown text={text} />)).not.toMatch(/<(img|a|script|link)\b/);
  });
});

test("a terminal keeps its colours and the last drawing of each line", () => {
  expect(terminalSpans("\u001b[31m10%\r100%\u001b[0m\r\n\u001b[1;32mok")).toEqual([
    { text: "100%", className: "text-bad" },
    { text: "\n", className: "" },
    { text: "ok", className: "text-good font-semibold" },
  ]);
});

test("any phrase finds itself", () => {
  const phrase = fc.string({ minLength: 1 }).filter((text) => text.trim() !== "");
  fc.assert(
    fc.property(phrase, (text) => phrasePattern(text).test(`(${text.toUpperCase()})`)),
    { seed: 1 },
  );
});
