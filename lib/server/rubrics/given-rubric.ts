import { RUBRIC_FILE_BYTES } from "@/lib/contracts/rubrics";
import { checkRubric } from "@/lib/domain/rubric/check";
import { placeOf, type Problem as RubricProblem } from "@/lib/domain/rubric/check/problem";
import { shapeRubric } from "@/lib/domain/rubric/file";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { FormatError } from "@/lib/formats/errors";
import { readRubricFile } from "@/lib/formats/rubric-file";
import type { Handler } from "../http/handler";
import { invalid, type Problem } from "../http/problem";
import { readBody } from "../http/read-input";

const NAMED = 5;
const LISTED = 50;

const inWords = (given: unknown, { path, message }: RubricProblem): string =>
  `${placeOf(given, path)}: ${message}`;

function refusal(given: unknown, problems: RubricProblem[]): Problem {
  const fields = problems
    .slice(0, LISTED)
    .map((problem) => ({ field: ["rubric", ...problem.path].join("."), message: inWords(given, problem) }));
  const named = fields.slice(0, NAMED).map(({ message }) => message);
  if (problems.length > NAMED) named.push(`And ${problems.length - NAMED} more.`);
  return invalid(named.join(" "), { fields });
}

function shaped(given: unknown): Rubric {
  const result = shapeRubric(given);
  if ("problems" in result) throw refusal(given, result.problems);
  return result.rubric;
}

/** The only way in for a rubric that is to be stored. */
export function requireRubric(given: unknown): Rubric {
  const rubric = shaped(given);
  const problems = checkRubric(rubric);
  if (problems.length > 0) throw refusal(rubric, problems);
  return rubric;
}

export const checkRubricFile: Handler<"POST /rubric-files"> = async (_actor, _input, request) => {
  const bytes = await readBody(request, RUBRIC_FILE_BYTES, "a rubric file");
  try {
    const rubric = shaped(readRubricFile(bytes));
    return {
      rubric,
      problems: checkRubric(rubric)
        .slice(0, LISTED)
        .map((problem) => inWords(rubric, problem)),
    };
  } catch (error) {
    throw error instanceof FormatError ? invalid(error.message) : error;
  }
};
