import type { ReactNode } from "react";
import { Toaster } from "sonner";

export default function Toasts(): ReactNode {
  return (
    <Toaster
      position="bottom-center"
      toastOptions={{
        className: "border-line! bg-surface! font-sans text-ink! **:data-description:text-muted!",
      }}
    />
  );
}
