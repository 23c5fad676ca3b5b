import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { api } from "@/lib/client/api";

/** Marks a list as seen once it shows something new. The list is not read again, so its "New" marks stay. */
export function useMarkRead(slug: string, of: "overturned" | "replies", showsUnread: boolean): void {
  const client = useQueryClient();
  useEffect(() => {
    if (!showsUnread) return;
    api("POST /projects/{slug}/feedback/read", { slug, of }).then(
      () => client.invalidateQueries({ queryKey: ["GET /notices"] }),
      // It is still unread on the next visit, which tries again.
      () => {},
    );
  }, [client, slug, of, showsUnread]);
}
