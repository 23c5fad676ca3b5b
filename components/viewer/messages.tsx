import clsx from "clsx";
import type { ReactNode } from "react";
import { RichText } from "@/components/text/rich-text";
import type { ImageView, MessageView } from "@/lib/domain/trajectory/view";

const ROLES = { system: "System", user: "User", tool: "Tool" };

interface PartProps {
  label: ReactNode;
  /** The address that text evidence records. */
  part: string;
  className?: string;
  children: ReactNode;
}

export function Part({ label, part, className, children }: PartProps): ReactNode {
  return (
    <div data-part={part} className={clsx("flex min-w-0 gap-x-3 @max-sm:flex-col", className)}>
      <div
        data-chrome
        className="w-16 shrink-0 pt-0.5 text-xs font-medium wrap-anywhere text-muted select-none"
      >
        {label}
      </div>
      <div className="min-w-0 flex-1">{children}</div>
    </div>
  );
}

export function Attachments({ images }: { images?: ImageView[] }): ReactNode {
  return images?.map((image, position) =>
    "url" in image ? (
      <img
        key={position}
        src={image.url}
        width={image.width}
        height={image.height}
        alt="Attached image"
        loading="lazy"
        className="mt-1.5 rounded-md border"
      />
    ) : (
      <p key={position} data-chrome className="text-xs text-muted">
        An attached image is missing.
      </p>
    ),
  );
}

export function Messages({
  messages,
  part,
  brief,
}: {
  messages?: MessageView[];
  part: string;
  brief?: boolean;
}): ReactNode {
  return messages?.map(({ role, name, text, images }, position) => (
    <Part key={position} part={`${part}.${position}`} label={ROLES[role]}>
      <div className="border-l-2 border-neutral/50 pl-2.5">
        {name && (
          <p data-chrome className="text-xs font-medium text-neutral">
            {name}
          </p>
        )}
        <RichText brief={brief} text={text} kind={role === "tool" ? "output" : "prose"} />
        <Attachments images={images} />
      </div>
    </Part>
  ));
}
