import { isTRPCClientError } from "@trpc/client";
import { useState } from "react";

/**
 * The value that a form was opened on, for the server to check. Once the person has been told of a conflict, it is
 * the live one, so that saving again works. Give `onError` to the mutation.
 */
export function useExpected<Value>(live: Value) {
  const [opened, setOpened] = useState<{ value: Value } | undefined>({ value: live });
  return {
    expected: opened ? opened.value : live,
    onError(error: unknown) {
      if (isTRPCClientError(error) && error.data?.code === "CONFLICT") setOpened(undefined);
    },
  };
}
