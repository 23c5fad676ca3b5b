import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { GuidelineText } from "./guideline-text";

test.each([
  ["[a](https://example.test/a?b=1)", ["https://example.test/a?b=1"]],
  [
    "See https://example.test and <mailto:lead@example.test>",
    ["https://example.test/", "mailto:lead@example.test"],
  ],
  ["[a][1]\n\n[1]: /projects/p/precedents", ["/projects/p/precedents"]],
  ["![a](https://example.test/a.png)", ["https://example.test/a.png"]],
  ["[a](javascript:alert(1)) [b](JaVa&#9;Script:alert(1)) <javascript:alert(1)>", []],
  ["[a](data:text/html,x) [b](file:///notes.txt) [c]()", []],
  ['<a href="javascript:alert(1)">a</a> <img src=x onerror=alert(1)>', []],
])("%j links to %j, and loads nothing", (text, addresses) => {
  const html = renderToStaticMarkup(<GuidelineText text={text} />);
  expect([...html.matchAll(/<a href="([^"]*)"/g)].map(([, href]) => href)).toEqual(addresses);
  expect(html).not.toContain("<img");
});
