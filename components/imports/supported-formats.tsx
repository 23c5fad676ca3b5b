import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { apiUrl } from "@/lib/client/api";

function sizeInWords(bytes: number): string {
  const [unit, size] = bytes >= 1024 ** 3 ? ["GB", 1024 ** 3] : ["MB", 1024 ** 2];
  return `${Number((bytes / size).toPrecision(3))} ${unit}`;
}

interface SupportedFormatsProps {
  formats: { id: string; title: string }[];
  uploadBytes: number;
}

export function SupportedFormats({ formats, uploadBytes }: SupportedFormatsProps): ReactNode {
  return (
    <Card title="What you can import">
      <ul className="list-disc space-y-1 pl-4 marker:text-muted">
        {formats.map(({ id, title }) => (
          <li key={id}>{title}</li>
        ))}
      </ul>
      <p className="mt-3 text-[13px] text-muted">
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
