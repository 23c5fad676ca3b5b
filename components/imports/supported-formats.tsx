import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { apiUrl } from "@/lib/client/api";
import { byGroup, type Format } from "./formats";

function sizeInWords(bytes: number): string {
  const [unit, size] = bytes >= 1024 ** 3 ? ["GB", 1024 ** 3] : ["MB", 1024 ** 2];
  return `${Number((bytes / size).toPrecision(3))} ${unit}`;
}

interface SupportedFormatsProps {
  formats: Format[];
  uploadBytes: number;
}

export function SupportedFormats({ formats, uploadBytes }: SupportedFormatsProps): ReactNode {
  return (
    <Card title="What you can import">
      <dl className="space-y-3 text-[13px]">
        {byGroup(formats).map(([group, members]) => (
          <div key={group}>
            <dt className="mb-1 text-xs font-medium text-muted">{group}</dt>
            <dd>
              <ul className="flex flex-wrap gap-1">
                {members.map(({ id, title }) => (
                  <li key={id} title={`--format ${id}`} className="rounded-md border px-1.5 py-0.5">
                    {title}
                  </li>
                ))}
              </ul>
            </dd>
          </div>
        ))}
      </dl>
      <p className="mt-4 border-t pt-3 text-[13px] text-muted">
        As JSON or JSON Lines, plain, gzipped or zipped, up to {sizeInWords(uploadBytes)} at a time. For your
        own agent, write Trajectory JSON, which needs only a goal and steps: see its{" "}
        <a href={apiUrl("GET /trajectory.schema.json", {})} target="_blank" className="text-accent underline">
          schema
        </a>
        .
      </p>
    </Card>
  );
}
