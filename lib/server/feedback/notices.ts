import type { NewNotice } from "../notices/notify";

const REPLIES = "feedback?show=replies";

// None names a task or a person: a lead may be blind to the one, and must not learn of the other.
const NOTICES = {
  overturned: { text: "A lead overturned answers of yours.", page: "feedback" },
  question: { text: "A member asked a question.", page: "questions" },
  appeal: { text: "A member appealed against an answer.", page: "questions" },
  answered: { text: "A lead answered your question.", page: REPLIES },
  upheld: { text: "Your appeal was upheld.", page: REPLIES },
  rejected: { text: "Your appeal was rejected.", page: REPLIES },
  precedent: { text: "A lead added a precedent.", page: "precedents" },
  "precedent-changed": { text: "Gold changed under a precedent.", page: "precedents?status=lapsed" },
};

export function noticeOf(projectId: string, kind: keyof typeof NOTICES): NewNotice {
  return { projectId, kind, ...NOTICES[kind] };
}
