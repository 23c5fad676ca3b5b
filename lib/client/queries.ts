import {
  QueryClient,
  useMutation,
  type UseMutationResult,
  useQuery,
  useQueryClient,
  type UseQueryOptions,
  type UseQueryResult,
} from "@tanstack/react-query";
import type { RouteKey } from "@/lib/contracts/routes";
import { api, ApiError, type ApiInput, type ApiOutput } from "./api";

export function createQueryClient(): QueryClient {
  const refused = (error: Error): boolean => error instanceof ApiError && error.problem.status < 500;
  return new QueryClient({
    defaultOptions: { queries: { retry: (count, error) => count < 2 && !refused(error) } },
  });
}

type ReadKey = RouteKey & `GET ${string}`;

/** A read's query key is its route and its input. */
export function useApi<Key extends ReadKey>(
  key: Key,
  input: ApiInput<Key>,
  options: Omit<UseQueryOptions<ApiOutput<Key>>, "queryKey" | "queryFn"> = {},
): UseQueryResult<ApiOutput<Key>> {
  return useQuery({
    queryKey: [key, input],
    queryFn: ({ signal }) => api(key, input, { signal }),
    ...options,
  });
}

/** A write, after which whatever is on screen is read again. */
export function useAction<Key extends RouteKey>(
  key: Key,
  onDone?: (output: ApiOutput<Key>) => void,
): UseMutationResult<ApiOutput<Key>, Error, ApiInput<Key>> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (input: ApiInput<Key>) => api(key, input),
    networkMode: "always",
    onSuccess(output) {
      onDone?.(output);
      return client.invalidateQueries();
    },
  });
}
