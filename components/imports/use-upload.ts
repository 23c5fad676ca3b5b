import { skipToken, useQuery, useQueryClient } from "@tanstack/react-query";
import type { Picked } from "./picked-files";
import { sendFiles, type Sending } from "./send-files";

export interface Upload {
  sending?: Sending & { cancel(): void };
  error?: string;
  /** The preview that the last upload started. */
  importId?: string;
}

export type StartUpload = (picked: Picked[] | Promise<Picked[]>) => Promise<void>;

const askBeforeLeaving = (event: Event): void => event.preventDefault();

/** Kept in the query cache, so that an upload is still on show after a visit to another tab. */
export function useUpload(slug: string, uploadBytes: number): [Upload, StartUpload] {
  const client = useQueryClient();
  const queryKey = ["upload", slug];
  const { data = {} } = useQuery<Upload>({ queryKey, queryFn: skipToken, gcTime: Infinity });
  const set = (upload: Upload): void => void client.setQueryData(queryKey, upload);

  const start: StartUpload = async (picked) => {
    const controller = new AbortController();
    const cancel = (): void => controller.abort();
    const onProgress = (sending: Sending): void => set({ sending: { ...sending, cancel } });
    onProgress({ name: "your files", stage: "Reading", fraction: null });
    addEventListener("beforeunload", askBeforeLeaving);
    try {
      const { id } = await sendFiles(await picked, {
        slug,
        uploadBytes,
        signal: controller.signal,
        onProgress,
      });
      await client.invalidateQueries({ queryKey: ["GET /projects/{slug}/imports"] });
      set({ importId: id });
    } catch (error) {
      set(controller.signal.aborted ? {} : { error: (error as Error).message });
    } finally {
      removeEventListener("beforeunload", askBeforeLeaving);
    }
  };
  return [data, start];
}
