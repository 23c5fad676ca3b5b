import { expect, test } from "vitest";
import reference from "@/lib/domain/agreement/fixtures/reference-values.json";
import { summarizeAgreement } from "@/lib/domain/agreement/summary";
import { readRatingTable } from "./rating-table";

const read = (text, options = {}) => readRatingTable(Buffer.from(text), { level: "nominal", ...options });
const ratingsOf = (text, options?) => read(text, options).items.map(({ ratings }) => ratings);

const PLAIN = "item,rater,label\n1,a,1\n1,b,1\n2,a,-1\n2,b,0\n3,a,0\n3,b,\n";

test.each([
  ["plain", PLAIN],
  ["semicolons", PLAIN.replaceAll(",", ";")],
  ["tabs", PLAIN.replaceAll(",", "\t")],
  ["a byte-order mark and Windows line ends", `\uFEFF${PLAIN.replaceAll("\n", "\r\n")}`],
  ["a title and empty rows", `Agreement, round 2\n,,\n\n${PLAIN.replace("2,a", ",,\n\n2,a")}`],
  ["other case, order and columns", "Note,LABEL,Item,Rater\nx,1,1,B\n,1,1,a\n,-1,2,A\n,0,2,b\n,0,3,a\n"],
  [
    "an empty first cell between tabs",
    "label\titem\trater\n1\t1\ta\n1\t1\tb\n-1\t2\ta\n0\t2\tb\n0\t3\ta\n\t3\tb\n",
  ],
  [
    "numbers as people write them",
    "item;rater;label\n1;a;+1\n1;b;1,0\n2;a;−1.0\n2;b;-0\n3;a;0,00\n3;b;N/A\n",
  ],
  ["padding", "item , rater , label\n 1 , a ,\u00a0'+1\n1,b, 1\n2,a,– 1 \n2,b,0\n3,a,0\n3,b,-\n"],
  ["a repeated header and a repeated row", `${PLAIN}item,rater,label\n1,a,+1\n`],
  ["a column for each rater", ",ID,A,B\n0,1,1,1\n1,2,-1,0\n2,3,0,\n"],
  ["other usual names", PLAIN.replace("item,rater,label", "Item ID,Annotator,Rating")],
])("%s", (_, text) => {
  expect(ratingsOf(text)).toEqual([
    [1, 1],
    [-1, 0],
    [0, null],
  ]);
});

test.each([
  ["item,rater\n1,a\n", {}, /needs the columns "item", "rater", "label"/],
  [`${PLAIN}1,a,0\n`, {}, /"a" rated the item "1" twice: "1" in row 2 and "0" in row 8/],
  [`${PLAIN}Total,,1\n`, {}, /Row 8 has a label but no rater/],
  [`${PLAIN},a,1\n`, {}, /Row 8 has a label but no item/],
  [`${PLAIN}4,a,"1,000"\n`, {}, /Row 8: "1,000" could be 1 or 1000/],
  [`${PLAIN}4,a,0,5\n`, {}, /Row 8 has more cells than the header/],
  [`${PLAIN}4,a,#DIV/0!\n`, {}, /Row 8 holds the spreadsheet error/],
  [`${PLAIN}4,a,good\n`, { level: "interval" }, /Row 8: "good" is not a number/],
  [`${PLAIN}4,a,good\n`, { level: "ordinal" }, /order of the labels with --scale/],
  [PLAIN, { scale: ["0", "1"] }, /Row 4: "-1" is not on the scale/],
  [PLAIN, { cluster: "run" }, /no column "run"/],
  ["item,rater,score,rating\n", {}, /Choose with --label/],
  ["goal,item,rater,label\ng,1,a,1\nh,1,b,1\n", {}, /a different goal: "g" and "h"/],
  [
    "item,a,b,note\n1,1,1,fine\n2,0,0,odd\n",
    { level: "interval" },
    /column "note" does not hold the same labels/,
  ],
  ["item,a,b\n1,1,1\n2,1,1\nTotal,2,2\n", {}, /Row 4 looks like a total/],
  ["item,who,verdict\n1,a,1\n1,b,1\n", {}, /--rater and --label/],
])("%j is refused with its cause", (text, options, cause) => {
  expect(() => read(text, options)).toThrow(cause);
});

test("a goal groups its items, and several columns can name one", () => {
  const text = "Goal,step,who,verdict\ng,1,a,Yes\ng,1,b,yes\ng,2,a,no\nh,1,a,NA\nh,1,b,unsure\n";
  const table = read(text, { item: ["goal", "step"], rater: "who", label: "verdict" });
  expect(table.items).toEqual([
    { cluster: ":g", ratings: ["yes", "yes"] },
    { cluster: ":g", ratings: ["no", null] },
    { cluster: ":h", ratings: [null, "unsure"] },
  ]);
  expect(table.notes).toEqual([expect.stringContaining('no rating: "NA"'), "Items with only one rating: 2."]);
});

test("a label that looks like a blank counts where the scale lists it", () => {
  expect(ratingsOf("item,a,b\n1,N/A,n/a\n", { scale: ["yes", "N/A"] })).toEqual([["n/a", "n/a"]]);
  expect(ratingsOf("item,a,b\n1,-,+\n2,+,-\n")[0]).toEqual(["-", "+"]);
});

test("changing pairs from a crowd are not taken for two raters", () => {
  const { items, scale } = read("item,rater,label\n1,a,1\n1,b,1\n2,b,0\n2,c,0\n");
  const { cohenKappa, fleissKappa } = summarizeAgreement(items, { scale, level: "nominal" });
  expect([cohenKappa.value, fleissKappa.value]).toEqual([null, 1]);
});

test.each(reference.cases)(
  "$id keeps its reference values through a table",
  ({ scale, ratings, expected }) => {
    const rows = ratings.flatMap((row, item) =>
      row.map((label, rater) => `${item},r${rater},${label ?? ""}`),
    );
    const table = read(["item,rater,label", ...rows].join("\n"), {
      level: "ordinal",
      scale: scale.map(String),
    });
    const summary = summarizeAgreement(table.items, { scale: table.scale, level: "ordinal" });
    const found = { ...summary, alphaOrdinal: summary.krippendorffAlpha };
    const checked = Object.entries(expected).filter(([name]) => name in found);
    expect(checked.map(([name]) => found[name].value)).toEqual(
      checked.map(([, value]) => (value === null ? null : expect.closeTo(value, 9))),
    );
    expect(checked.length).toBeGreaterThan(2);
  },
);
