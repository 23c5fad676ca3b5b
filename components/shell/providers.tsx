"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { ThemeProvider } from "next-themes";
import { type ReactNode, useEffect, useState } from "react";
import { Toaster } from "sonner";
import { renewSession } from "@/components/accounts/session";
import { createQueryClient } from "@/lib/client/queries";

const HOUR = 3_600_000;

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(createQueryClient);
  useEffect(() => void import("@/lib/client/work/drain").then(({ drainOutbox }) => drainOutbox()), []);
  useEffect(() => {
    renewSession();
    const timer = setInterval(renewSession, HOUR);
    return () => clearInterval(timer);
  }, []);
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange>
      <QueryClientProvider client={client}>{children}</QueryClientProvider>
      <Toaster
        position="bottom-center"
        toastOptions={{
          className: "border-line! bg-surface! font-sans text-ink! **:data-description:text-muted!",
        }}
      />
    </ThemeProvider>
  );
}
