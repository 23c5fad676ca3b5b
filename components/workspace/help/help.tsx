import { Command, Keyboard } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { lazyModule } from "@/components/text/lazy-module";
import { useEarlyModule } from "@/components/text/use-early-module";
import { IconButton } from "@/components/ui/button";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import { keyLabel } from "./key-label";

const sheet = lazyModule(() => import("./shortcut-sheet"));
const palette = lazyModule(() => import("./command-palette"));

export const Help = memo(function Help(): ReactNode {
  const [open, setOpen] = useState<"sheet" | "palette">();
  const Sheet = useEarlyModule(sheet, open === "sheet")?.ShortcutSheet;
  const Palette = useEarlyModule(palette, open === "palette")?.CommandPalette;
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
});
