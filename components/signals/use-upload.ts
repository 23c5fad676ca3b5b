import { useMutation, type UseMutationResult, useQueryClient } from "@tanstack/react-query";
import { type ApiOutput, apiUrl, errorOf } from "@/lib/client/api";
import { ROLLOUT_BYTES, ROLLOUTS_TOO_LARGE } from "@/lib/domain/credit/terms";
import { PREDICTION_BYTES, TOO_LARGE } from "@/lib/domain/signals/problems";

interface Sent {
  file: File;
  name: string;
}

const LIMITS = {
  "POST /projects/{slug}/predictions": { bytes: PREDICTION_BYTES, refusal: TOO_LARGE },
  "POST /projects/{slug}/rollouts": { bytes: ROLLOUT_BYTES, refusal: ROLLOUTS_TOO_LARGE },
};
type Route = keyof typeof LIMITS;

export function useUpload<Key extends Route>(
  key: Key,
  slug: string,
): UseMutationResult<ApiOutput<Key>, Error, Sent> {
  const client = useQueryClient();
  return useMutation({
    networkMode: "always",
    async mutationFn({ file, name }: Sent) {
      if (file.size > LIMITS[key].bytes) throw new Error(LIMITS[key].refusal);
      const response = await fetch(apiUrl<Route>(key, { slug, name }), {
        method: "POST",
        headers: { "content-type": "application/octet-stream" },
        body: file,
      });
      if (!response.ok) throw await errorOf(response);
      return (await response.json()) as ApiOutput<Key>;
    },
    onSettled: () => client.invalidateQueries(),
  });
}
