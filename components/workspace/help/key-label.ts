const NAMES = new Map([
  ["up", "↑"],
  ["down", "↓"],
  ["left", "←"],
  ["right", "→"],
  ["escape", "Esc"],
]);

/** A binding as it is printed on the keyboard: "mod+k" is "Ctrl K", or "⌘ K" on a Mac. */
export function keyLabel(binding: string): string {
  return binding
    .split("+")
    .map((key) => {
      if (key === "mod") return /Mac|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
      return NAMES.get(key) ?? key.charAt(0).toUpperCase() + key.slice(1);
    })
    .join(" ");
}
