import { handle } from "@/lib/server/http/handle";

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT };
