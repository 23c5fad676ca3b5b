import fc from "fast-check";
import { expect, test } from "vitest";
import { readGoalTable, writeGoalTemplate } from "./goal-table";

const read = (text) => readGoalTable(Buffer.from(text)).map(({ row, ...rest }) => rest);
const wanted = [
  { run: "a", text: "Book a table, for two", subgoals: ["Open the site", "Pick a day"] },
  { run: "007", text: 'Купить "чай"' },
];

test.each(
  Object.entries({
    clean:
      'run,goal,subgoals\na,"Book a table, for two","Open the site\nPick a day"\n007,"Купить ""чай""",\n',
    "semicolons, a byte-order mark and CRLF":
      '\ufeffrun;goal;subgoals\r\na;Book a table, for two;"Open the site\r\nPick a day"\r\n007;Купить "чай";\r\n',
    "tabs, other names and another order":
      'Subgoal 2\tINSTRUCTION\tTrajectory ID\tsubgoal_1\nPick a day\tBook a table, for two\ta\tOpen the site\n\tКупить "чай"\t007',
    "a title, empty rows, spaces and a numbered list":
      'sep=,\nGoals for "May", final\n,,\n Run , Goal , Subgoals,,\n\n a , "Book a table, for two","1. Open the site\n\n- Pick a day"\n,,\n007,Купить "чай"\n\n',
  }),
)("%s", (_, text) => {
  expect(read(text)).toEqual(wanted);
});

test("rows are numbered as in a spreadsheet", () => {
  const rows = readGoalTable(Buffer.from('Title\n\nrun,goal\na,"x\ny"\n\nb,z'));
  expect(rows.map(({ row }) => row)).toEqual([4, 6]);
});

test.each([
  ["", /is empty/],
  ["name,text\na,b", /needs a column "run".* starts "name,text"/],
  ["run,goal\na,Book a table, for two", /Row 2 has more cells/],
  ['run,goal\na,"Book', /Quote Not Closed/],
  ["run,goal,Goal\na,b,c", /"goal" twice/],
  ["run,goal,instruction\na,b,c", /"goal" and "instruction" mean the same/],
  [Buffer.from("run,goal\na,Café", "latin1"), /not UTF-8/],
  [Buffer.from("\ufeffrun,goal\na,b", "utf16le"), /not UTF-8/],
])("%j is refused with its cause", (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

test("the template starts no cell as a formula, and reads back as it was", () => {
  expect(writeGoalTemplate([{ run: "=1+1", file: "@a", text: "" }])).toContain("\r\n'=1+1,'@a,");
  const text = fc
    .string({ unit: fc.constantFrom(...'=+-@,;"\n я'), minLength: 1 })
    .map((each) => `${each.trim()}x`);
  fc.assert(
    fc.property(text, text, (run, goal) => {
      expect(read(writeGoalTemplate([{ run, file: "", text: goal }]))).toEqual([{ run, text: goal }]);
    }),
    { seed: 4 },
  );
});
