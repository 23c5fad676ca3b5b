import Anser from "anser";

export interface TerminalSpan {
  text: string;
  className: string;
}

// A terminal's own palette is unreadable on one theme or the other, so each hue maps to a token.
const HUES = new Map([
  ["red", "text-bad"],
  ["green", "text-good"],
  ["yellow", "text-accent"],
  ["blue", "text-neutral"],
  ["cyan", "text-neutral"],
  ["magenta", "text-warn"],
]);
const DECORATIONS = new Map([
  ["bold", "font-semibold"],
  ["italic", "italic"],
  ["underline", "underline"],
]);
const HUE_BY_CHANNELS = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

const WINDOW_TITLE_OR_CHARSET = /\u001b\][^\u0007\u001b\n]*(?:\u0007|\u001b\\)|\u001b\([A-Z]/g;
const COLOUR = /\u001b\[[\d;]*m/g;

function hueOf(rgb: string): string {
  const channels = rgb.split(",").map(Number);
  const threshold = Math.max(...channels) * 0.65;
  const bits = channels.reduce((sum, channel, bit) => sum + (channel > threshold ? 1 << bit : 0), 0);
  return HUE_BY_CHANNELS[bits] ?? "white";
}

/** A carriage return redraws the line, as progress bars do: keep the last drawing and the colours before it. */
function lastDrawing(line: string): string {
  const drawings = line.split("\r");
  const last = Math.max(
    0,
    drawings.findLastIndex((drawing) => Anser.ansiToText(drawing) !== ""),
  );
  return (drawings.slice(0, last).join("").match(COLOUR) ?? []).join("") + drawings.slice(last).join("");
}

export function terminalSpans(output: string): TerminalSpan[] {
  const settled = output.replace(WINDOW_TITLE_OR_CHARSET, "").split("\n").map(lastDrawing).join("\n");
  return Anser.ansiToJson(settled, { remove_empty: true }).map(({ content, fg, bg, decorations }) => {
    const hue = [fg, bg].map((colour) => colour && HUES.get(hueOf(colour))).find(Boolean);
    const classes = [hue, ...(decorations ?? []).map((name) => DECORATIONS.get(name))];
    return { text: content, className: classes.filter(Boolean).join(" ") };
  });
}
