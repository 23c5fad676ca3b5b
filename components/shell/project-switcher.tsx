import { Check, ChevronsUpDown, House, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { type Me, useMe } from "./use-me";

export function ProjectSwitcher({ current }: { current?: Me["projects"][number] }): ReactNode {
  const { projects, admin } = useMe();
  return (
    <>
      <span aria-hidden className="ml-2 h-4 w-px rotate-15 bg-line-strong" />
      <Menu
        align="start"
        trigger={
          <Button variant="ghost" className="px-2!" title="Switch project">
            <span className="max-w-24 truncate text-ink sm:max-w-44">{current?.name ?? "Projects"}</span>
            <ChevronsUpDown className="size-3.5!" />
          </Button>
        }
      >
        <MenuItem href="/">
          <House /> Home
        </MenuItem>
        {admin && (
          <MenuItem href="/projects/new">
            <Plus /> New project
          </MenuItem>
        )}
        {projects.length > 0 && <MenuSeparator />}
        {projects.map(({ slug, name }) => (
          <MenuItem key={slug} href={`/projects/${slug}`} aria-current={slug === current?.slug}>
            <Check className={slug === current?.slug ? undefined : "invisible"} />
            <span className="truncate pr-2">{name}</span>
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
