/** Parses JSON as Python writes it: a bare `NaN` or `Infinity` becomes null. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!/NaN|Infinity/.test(text)) throw error;
    let quoted = false;
    return JSON.parse(
      text.replace(/\\["\\]|"|NaN|-?Infinity/g, (token) => {
        if (token === '"') quoted = !quoted;
        return quoted || token.endsWith('"') || token.endsWith("\\") ? token : "null";
      }),
    );
  }
}
