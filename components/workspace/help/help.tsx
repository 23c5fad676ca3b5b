import { Command, Keyboard } from "lucide-react";
import { type ReactNode, useState } from "react";
import { lazyModule, useModule } from "@/components/text/lazy-module";
import { IconButton } from "@/components/ui/button";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import { keyLabel } from "./key-label";

const sheet = lazyModule(() => import("./shortcut-sheet"));
const palette = lazyModule(() => import("./command-palette"));

export function Help(): ReactNode {
  const [open, setOpen] = useState<"sheet" | "palette">();
  // Fetched after the first paint and before they are asked for, so that no typed key misses its dialog.
  const Sheet = useModule(sheet)?.ShortcutSheet;
  const Palette = useModule(palette)?.CommandPalette;
  const close = (): void => setOpen(undefined);
  useShortcuts([
    {
      id: "help.palette",
      keys: ["mod+k"],
      label: "Commands",
      group: "Workspace",
      run: () => setOpen("palette"),
    },
    {
      id: "help.sheet",
      keys: ["?"],
      label: "Keyboard shortcuts",
      group: "Workspace",
      run: () => setOpen("sheet"),
    },
  ]);
  return (
    <>
      <IconButton size="sm" label="Commands" keys={keyLabel("mod+k")} onClick={() => setOpen("palette")}>
        <Command />
      </IconButton>
      <IconButton size="sm" label="Keyboard shortcuts" keys="?" onClick={() => setOpen("sheet")}>
        <Keyboard />
      </IconButton>
      {open === "sheet" && Sheet && <Sheet onClose={close} />}
      {open === "palette" && Palette && <Palette onClose={close} />}
    </>
  );
}
