import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { isTRPCClientError } from "@trpc/client";
import { toast } from "sonner";

function statusOf(error: Error): number | undefined {
  return isTRPCClientError(error) ? error.data?.httpStatus : undefined;
}

export function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    defaultOptions: {
      // The server is often on this machine, so the browser's idea of being offline says nothing about it.
      queries: {
        networkMode: "always",
        retry: (failures, error) => failures < 1 && (statusOf(error) ?? 500) >= 500,
      },
      mutations: { networkMode: "always" },
    },
    queryCache: new QueryCache({
      onError(error) {
        if (statusOf(error) === 401)
          void client.invalidateQueries({ queryKey: [["session"]] }, { cancelRefetch: false });
      },
    }),
    mutationCache: new MutationCache({
      // No failure is silent: it is a toast, unless a dialog or the mutation's own `onError` shows it.
      onError(error, _variables, _result, mutation) {
        if (!mutation.options.onError && !document.querySelector("[aria-modal]")) toast.error(error.message);
      },
      // After a failure too: a conflict means that what the page shows is stale.
      onSettled: () => void client.invalidateQueries(),
    }),
  });
  return client;
}
