import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import ReactMarkdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { expect, test } from "vitest";
import { table, text, yamlString } from "./markup";

const pieces = [..."\\`*_[]()<>|~&#$!:-\"' \n\u2028\u0085a", "<b>", "&amp;", "![x](y)", "\n---\n"];
const words = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });

test("any words come out of a table's cell as the same words", () => {
  fc.assert(
    fc.property(words, (given) => {
      const markdown = table(["Name", "Runs"], [[text(given), 7]]);
      const html = renderToStaticMarkup(
        createElement(ReactMarkdown, { remarkPlugins: [remarkGfm] }, markdown),
      );
      const plain = given.replace(/[\s\u0085]+/g, " ").trim();
      expect(html).toContain(`<tr>${renderToStaticMarkup(createElement("td", null, plain))}<td style`);
    }),
    { seed: 4, numRuns: 150 },
  );
});

test("a YAML string is one printable line that holds the same words", () => {
  fc.assert(
    fc.property(words, (given) => {
      expect(yamlString(given)).toMatch(/^"[ -~]*"$/);
      expect(JSON.parse(yamlString(given))).toBe(given);
    }),
    { seed: 4 },
  );
});
