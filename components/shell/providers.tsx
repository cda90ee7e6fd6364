"use client";

import { ThemeProvider } from "next-themes";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { Tooltip } from "radix-ui";
import { type ReactNode, Suspense } from "react";
import { Toaster } from "sonner";
import { ApiProvider } from "./trpc";

/** What every page, signed in or not, stands on. */
export function Providers({ children }: { children: ReactNode }) {
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange>
      <NuqsAdapter>
        <Tooltip.Provider delayDuration={250}>
          {/* Pages are prerendered, and one that reads the query string suspends until it is in a browser. */}
          <Suspense>
            <ApiProvider>{children}</ApiProvider>
          </Suspense>
        </Tooltip.Provider>
      </NuqsAdapter>
      <Toaster
        position="bottom-center"
        toastOptions={{
          unstyled: true,
          classNames: {
            toast: "floating flex w-full items-center gap-2.5 px-3.5 py-3 font-sans text-sm",
            content: "min-w-0 flex-1",
            description: "text-muted",
            actionButton: "link shrink-0 font-medium",
            error: "text-danger",
          },
        }}
      />
    </ThemeProvider>
  );
}
