import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { apiUrl } from "@/lib/client/api";
import type { ReleaseView } from "@/lib/contracts/releases";
import { count } from "@/lib/domain/wording";
import { fileSize } from "./wording";

/** Saves the answer as a file whatever it is, so a refusal never replaces the page. */
export function downloadRelease(id: string, file?: string): void {
  const href = apiUrl("GET /releases/{id}/download", { id, file });
  Object.assign(document.createElement("a"), { href, download: "" }).click();
}

export function FilesCard({ id, archive, files, images }: ReleaseView): ReactNode {
  return (
    <Card flush title="Files" description="Each with its SHA-256.">
      <ul aria-label="Files" className="divide-y divide-line">
        {[...(archive ? [archive] : []), ...files].map((file) => (
          <li key={file.path} className="py-2 pr-2.5 pl-4">
            <div className="flex items-center gap-2 text-[13px]">
              <span className="min-w-0 flex-1 font-medium wrap-anywhere">{file.path}</span>
              <span className="text-muted tabular-nums">{fileSize(file.bytes)}</span>
              <IconButton
                size="sm"
                label={`Download ${file.path}`}
                onClick={() => downloadRelease(id, file === archive ? undefined : file.path)}
              >
                <Download />
              </IconButton>
            </div>
            <p className="w-[32ch] font-mono text-[11px]/4 break-all text-muted select-all">{file.sha256}</p>
          </li>
        ))}
        {images.count > 0 && (
          <li className="py-2.5 pr-11.5 pl-4 text-[13px]">
            <div className="flex justify-between gap-2">
              <span className="font-medium">images/</span>
              <span className="text-muted tabular-nums">{fileSize(images.bytes)}</span>
            </div>
            <p className="text-xs text-muted">{count(images.count, "file")}, listed in SHA256SUMS</p>
          </li>
        )}
      </ul>
    </Card>
  );
}
