export { handleSession as GET, handleSession as POST } from "@/lib/server/auth/session-routes";
