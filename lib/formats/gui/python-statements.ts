export interface Token {
  kind: "text" | "number" | "name" | "symbol";
  source: string;
}

export interface Statement {
  tokens: Token[];
  /** Where it ends in the script. */
  end: number;
}

const TOKEN =
  /(?<comment>#[^\n]*)|(?<text>[rbuf]{0,2}(?<quote>"""|'''|"|'))|(?<number>(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)|(?<name>[a-z_][\w.]*)|\\\r?\n|[ \t\r]+|(?<symbol>\/\/|[=!<>+*/-]=|[^])/iy;

function endOfText(script: string, from: number, quote: string): number {
  for (let at = from; at < script.length; at++) {
    if (script[at] === "\\") at++;
    else if (script.startsWith(quote, at)) return at + quote.length;
    else if (script[at] === "\n" && quote.length === 1) return at;
  }
  return script.length;
}

/** Splits Python source into simple statements and comments. Nothing is ever run. */
export function splitStatements(script: string): { statements: Statement[]; comments: string[] } {
  const statements: Statement[] = [];
  const comments: string[] = [];
  let tokens: Token[] = [];
  let depth = 0;
  const close = (end: number): void => {
    if (tokens.length > 0) statements.push({ tokens, end });
    tokens = [];
  };

  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(script));) {
    const { comment, quote, number, name, symbol } = match.groups ?? {};
    if (comment) comments.push(comment.replace(/^#+/, "").trim());
    else if (quote) {
      TOKEN.lastIndex = endOfText(script, TOKEN.lastIndex, quote);
      tokens.push({ kind: "text", source: script.slice(match.index, TOKEN.lastIndex) });
    } else if (number) tokens.push({ kind: "number", source: number });
    else if (name) tokens.push({ kind: "name", source: name });
    else if (symbol && depth === 0 && "\n;:".includes(symbol)) close(TOKEN.lastIndex);
    else if (symbol && symbol !== "\n") {
      if ("([{".includes(symbol)) depth++;
      if (")]}".includes(symbol) && depth > 0) depth--;
      tokens.push({ kind: "symbol", source: symbol });
    }
  }
  close(script.length);
  return { statements, comments: comments.filter(Boolean) };
}
