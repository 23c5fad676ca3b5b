import { Command, Keyboard } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { lazyModule } from "@/components/text/lazy-module";
import { IconButton } from "@/components/ui/button";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import { useDialogModule } from "../use-dialog-module";
import { keyLabel } from "./key-label";

const sheet = lazyModule(() => import("./shortcut-sheet"));
const palette = lazyModule(() => import("./command-palette"));

export const Help = memo(function Help(): ReactNode {
  const [open, setOpen] = useState<"sheet" | "palette">();
  const Sheet = useDialogModule(sheet, open === "sheet")?.ShortcutSheet;
  const Palette = useDialogModule(palette, open === "palette")?.CommandPalette;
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
