const CODE = /```[\s\S]*?(?:```|$)|`[^`\n]*`/;
const ESCAPED_DOLLAR = /\\\$/;
const DISPLAY = /\$\$([\s\S]{1,2000}?)\$\$|(?<!\\)\\\[([\s\S]{1,2000}?)\\\]/;
// A dollar opens maths only if it hugs its content and so does its partner: "$5 or $10" is money.
const INLINE = /\\\(([\s\S]{1,500}?)\\\)|\$(?!\s)((?:\\.|[^$\\\n]){1,500})(?<!\s)\$(?!(?!th\b)[\w{(])/;
const TOKEN = new RegExp([CODE, ESCAPED_DOLLAR, DISPLAY, INLINE].map(({ source }) => source).join("|"), "g");

/** Rewrites every way in which models delimit maths to double dollars, the only one the parser is given. */
export function unifyMaths(text: string): string {
  return text.replace(
    TOKEN,
    (whole, dollars?: string, brackets?: string, parens?: string, dollar?: string) => {
      const display = dollars ?? brackets;
      const tex = display ?? parens ?? dollar;
      if (tex === undefined) return whole;
      // Kept on one line, so that it cannot break out of a list item or a table cell.
      const line = tex.replace(/\s+/g, " ").trim();
      return `$$ ${display === undefined ? "" : DISPLAY_MARK}${line} $$`;
    },
  );
}

export const DISPLAY_MARK = "\\displaystyle ";
