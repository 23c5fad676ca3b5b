-- AlterTable
ALTER TABLE "Notice" ADD COLUMN     "count" INTEGER NOT NULL DEFAULT 1;

-- AlterTable
ALTER TABLE "Precedent" ADD COLUMN     "body" TEXT NOT NULL,
ADD COLUMN     "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "field" TEXT NOT NULL,
ADD COLUMN     "path" TEXT NOT NULL,
ADD COLUMN     "reasoning" TEXT NOT NULL,
ADD COLUMN     "retiredAt" TIMESTAMPTZ(3),
ADD COLUMN     "seq" SERIAL NOT NULL,
ADD COLUMN     "title" TEXT NOT NULL,
ADD COLUMN     "userId" TEXT NOT NULL,
ADD COLUMN     "value" JSONB NOT NULL,
ADD COLUMN     "words" TEXT NOT NULL;

-- AlterTable
ALTER TABLE "Question" ADD COLUMN     "blindReply" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "body" TEXT NOT NULL,
ADD COLUMN     "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "kind" TEXT NOT NULL,
ADD COLUMN     "path" TEXT,
ADD COLUMN     "readAt" TIMESTAMPTZ(3),
ADD COLUMN     "repliedAt" TIMESTAMPTZ(3),
ADD COLUMN     "repliedBy" TEXT,
ADD COLUMN     "reply" TEXT,
ADD COLUMN     "seq" SERIAL NOT NULL,
ADD COLUMN     "status" TEXT NOT NULL DEFAULT 'open',
ADD COLUMN     "step" INTEGER,
ADD COLUMN     "text" TEXT NOT NULL,
ADD COLUMN     "userId" TEXT NOT NULL;

-- CreateTable
CREATE TABLE "Overturn" (
    "seq" SERIAL NOT NULL,
    "passId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "paths" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "readAt" TIMESTAMPTZ(3),

    CONSTRAINT "Overturn_pkey" PRIMARY KEY ("seq")
);

-- CreateIndex
CREATE UNIQUE INDEX "Overturn_passId_key" ON "Overturn"("passId");

-- CreateIndex
CREATE INDEX "Overturn_projectId_userId_seq_idx" ON "Overturn"("projectId", "userId", "seq");

-- CreateIndex
CREATE INDEX "Precedent_projectId_seq_idx" ON "Precedent"("projectId", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "Precedent_taskId_path_key" ON "Precedent"("taskId", "path");

-- CreateIndex
CREATE INDEX "Question_projectId_status_seq_idx" ON "Question"("projectId", "status", "seq");

-- CreateIndex
CREATE INDEX "Question_userId_seq_idx" ON "Question"("userId", "seq");

-- CreateIndex
CREATE INDEX "Question_taskId_idx" ON "Question"("taskId");

-- Data
-- Index what was overturned before there was an index. A candidate that turns out not to differ is passed over on reading.
INSERT INTO "Overturn" ("passId", "projectId", "userId", "paths", "createdAt", "readAt")
SELECT p.id, t."projectId", p."userId", array_agg(DISTINCT c.key), g."createdAt", now()
FROM "Task" t
JOIN "Revision" g ON g.id = t."goldId"
JOIN "RubricVersion" u ON u.id = t."rubricId"
JOIN "Pass" p ON p."taskId" = t.id AND p.status = 'submitted'
JOIN "Revision" r ON r."passId" = p.id AND r.number >= p.submissions - t.round
CROSS JOIN jsonb_each(r.cells) c
WHERE t.state = 'approved' AND (t.round > 0 OR g.provenance -> 'contested' <> '[]')
  AND g.cells -> c.key -> 'value' <> c.value -> 'value'
  AND NOT u.definition -> 'fields' @> jsonb_build_array(jsonb_build_object('key', regexp_replace(c.key, '.*\.', ''), 'compared', false))
GROUP BY p.id, t."projectId", g.seq, g."createdAt"
ORDER BY g.seq;
