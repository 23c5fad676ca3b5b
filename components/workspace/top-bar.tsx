import { ArrowLeft } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { ButtonLink } from "@/components/ui/button";
import { keepFocus } from "./keep-focus";

const DemoStrip = lazy(async () => ({ default: (await import("@/components/demo/demo-strip")).DemoStrip }));

interface TopBarProps {
  title: ReactNode;
  backHref: string;
  /** The project's slug, where it may be a demo. */
  demo?: string;
  children?: ReactNode;
}

export function TopBar({ title, backHref, demo, children }: TopBarProps): ReactNode {
  return (
    <header
      className="flex h-11 shrink-0 items-center gap-1.5 border-b bg-canvas px-2"
      onMouseDown={keepFocus}
    >
      <ButtonLink
        href={backHref}
        prefetch={false}
        variant="ghost"
        size="sm"
        aria-label="Back"
        title="Back"
        className="px-1.5!"
      >
        <ArrowLeft />
      </ButtonLink>
      <h1 className="mr-auto flex min-w-0 items-center gap-2 overflow-hidden text-[13px] font-medium whitespace-nowrap">
        {title}
      </h1>
      {demo && (
        <Suspense>
          <DemoStrip slug={demo} compact />
        </Suspense>
      )}
      {children}
    </header>
  );
}
