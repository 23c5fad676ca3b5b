-- AlterTable
ALTER TABLE "Member" ADD COLUMN     "doubtSince" TIMESTAMPTZ(3),
ADD COLUMN     "standing" TEXT NOT NULL DEFAULT 'active',
ADD COLUMN     "standingSince" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;

-- AlterTable
ALTER TABLE "Pass" ADD COLUMN     "activeAt" TIMESTAMPTZ(3),
ADD COLUMN     "activeMs" INTEGER;

-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "training" JSONB NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "Revision" ADD COLUMN     "activeMs" INTEGER;

-- AlterTable
ALTER TABLE "RubricVersion" ADD COLUMN     "note" TEXT,
ADD COLUMN     "userId" TEXT;

-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "onlyFor" TEXT,
ADD COLUMN     "stale" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "GoldFacts" (
    "revisionId" TEXT NOT NULL,
    "edition" INTEGER NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "GoldFacts_pkey" PRIMARY KEY ("revisionId")
);

-- CreateTable
CREATE TABLE "Precedent" (
    "id" TEXT NOT NULL,
    "seq" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "value" JSONB NOT NULL,
    "title" TEXT NOT NULL,
    "reasoning" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "words" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "retiredAt" TIMESTAMPTZ(3),

    CONSTRAINT "Precedent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Question" (
    "id" TEXT NOT NULL,
    "seq" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "taskId" TEXT,
    "userId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "path" TEXT,
    "step" INTEGER,
    "text" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'open',
    "reply" TEXT,
    "repliedBy" TEXT,
    "repliedAt" TIMESTAMPTZ(3),
    "blindReply" BOOLEAN NOT NULL DEFAULT false,
    "readAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Question_pkey" PRIMARY KEY ("id")
);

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

-- CreateTable
CREATE TABLE "Notice" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "page" TEXT NOT NULL,
    "count" INTEGER NOT NULL DEFAULT 1,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "readAt" TIMESTAMPTZ(3),

    CONSTRAINT "Notice_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "GuidelineVersion" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "userId" TEXT,
    "note" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "GuidelineVersion_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PayRate" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "per" TEXT NOT NULL,
    "micros" BIGINT NOT NULL,
    "currency" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "PayRate_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PayPeriod" (
    "projectId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,
    "currency" TEXT NOT NULL,
    "digits" INTEGER NOT NULL,
    "userId" TEXT NOT NULL,
    "closedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "PayPeriod_pkey" PRIMARY KEY ("projectId","number")
);

-- CreateTable
CREATE TABLE "PayLine" (
    "taskId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "run" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "steps" INTEGER NOT NULL,
    "activeMs" INTEGER,
    "earnedAt" TIMESTAMPTZ(3) NOT NULL,
    "per" TEXT,
    "rate" BIGINT,
    "micros" BIGINT,
    "period" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "PayLine_pkey" PRIMARY KEY ("taskId","userId")
);

-- CreateTable
CREATE TABLE "TaskFacts" (
    "taskId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "version" BIGSERIAL NOT NULL,
    "due" BOOLEAN NOT NULL DEFAULT true,
    "body" TEXT,

    CONSTRAINT "TaskFacts_pkey" PRIMARY KEY ("taskId")
);

-- CreateTable
CREATE TABLE "TrustedTask" (
    "taskId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "use" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "TrustedTask_pkey" PRIMARY KEY ("taskId")
);

-- CreateTable
CREATE TABLE "Exercise" (
    "taskId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "keyId" TEXT,
    "pilotId" TEXT,
    "tally" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "submittedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Exercise_pkey" PRIMARY KEY ("taskId")
);

-- CreateTable
CREATE TABLE "Pilot" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "stage" TEXT NOT NULL,
    "taskIds" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Pilot_pkey" PRIMARY KEY ("id")
);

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

-- CreateIndex
CREATE UNIQUE INDEX "Overturn_passId_key" ON "Overturn"("passId");

-- CreateIndex
CREATE INDEX "Overturn_projectId_userId_seq_idx" ON "Overturn"("projectId", "userId", "seq");

-- CreateIndex
CREATE INDEX "Notice_userId_id_idx" ON "Notice"("userId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "GuidelineVersion_projectId_number_key" ON "GuidelineVersion"("projectId", "number");

-- CreateIndex
CREATE INDEX "PayRate_projectId_role_id_idx" ON "PayRate"("projectId", "role", "id");

-- CreateIndex
CREATE INDEX "PayLine_projectId_period_idx" ON "PayLine"("projectId", "period");

-- CreateIndex
CREATE INDEX "PayLine_userId_projectId_period_earnedAt_taskId_idx" ON "PayLine"("userId", "projectId", "period", "earnedAt", "taskId");

-- CreateIndex
CREATE INDEX "TaskFacts_projectId_version_idx" ON "TaskFacts"("projectId", "version");

-- CreateIndex
CREATE INDEX "TaskFacts_projectId_due_idx" ON "TaskFacts"("projectId", "due");

-- CreateIndex
CREATE INDEX "TrustedTask_projectId_use_idx" ON "TrustedTask"("projectId", "use");

-- CreateIndex
CREATE INDEX "Exercise_projectId_userId_kind_idx" ON "Exercise"("projectId", "userId", "kind");

-- CreateIndex
CREATE INDEX "Exercise_sourceId_idx" ON "Exercise"("sourceId");

-- CreateIndex
CREATE INDEX "Exercise_pilotId_idx" ON "Exercise"("pilotId");

-- CreateIndex
CREATE INDEX "Pilot_projectId_stage_idx" ON "Pilot"("projectId", "stage");

-- CreateIndex
CREATE INDEX "Task_projectId_stale_idx" ON "Task"("projectId", "stale");

-- AddForeignKey
ALTER TABLE "GoldFacts" ADD CONSTRAINT "GoldFacts_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "Revision"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Precedent" ADD CONSTRAINT "Precedent_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Precedent" ADD CONSTRAINT "Precedent_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Question" ADD CONSTRAINT "Question_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Question" ADD CONSTRAINT "Question_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Notice" ADD CONSTRAINT "Notice_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Notice" ADD CONSTRAINT "Notice_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GuidelineVersion" ADD CONSTRAINT "GuidelineVersion_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PayRate" ADD CONSTRAINT "PayRate_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PayPeriod" ADD CONSTRAINT "PayPeriod_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PayLine" ADD CONSTRAINT "PayLine_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TaskFacts" ADD CONSTRAINT "TaskFacts_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TrustedTask" ADD CONSTRAINT "TrustedTask_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Exercise" ADD CONSTRAINT "Exercise_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Exercise" ADD CONSTRAINT "Exercise_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Exercise" ADD CONSTRAINT "Exercise_pilotId_fkey" FOREIGN KEY ("pilotId") REFERENCES "Pilot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pilot" ADD CONSTRAINT "Pilot_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- What was stored before this gets its share of the new columns and tables.
UPDATE "Task" SET stale = true WHERE id IN (SELECT "taskId" FROM "Revision");

-- Work approved before there were rates waits for a lead to price it.
INSERT INTO "PayLine" ("taskId", "userId", "projectId", run, role, steps, "activeMs", "earnedAt")
SELECT DISTINCT ON (t.id, w."userId")
  t.id, w."userId", t."projectId", j."externalId", w.role, j."stepCount", w."activeMs", w.at
FROM (
  SELECT p."taskId", p."userId", p.role, p."activeMs", 1 AS rank,
    CASE WHEN p.role = 'auditor' THEN s."createdAt" ELSE g."createdAt" END AS at
  FROM "Pass" p
  JOIN "Revision" s ON s."passId" = p.id AND s.number = 1
  JOIN "Revision" g ON g."taskId" = p."taskId" AND g."passId" IS NULL AND (g.seq > s.seq OR p.role = 'auditor')
  UNION ALL
  SELECT g."taskId", g."userId", 'lead', NULL, 2, g."createdAt"
  FROM "Revision" g JOIN "User" u ON u.id = g."userId"
  WHERE g.provenance ->> 'via' = 'adjudication' AND NOT u.system
) w
JOIN "Task" t ON t.id = w."taskId" AND t."onlyFor" IS NULL
JOIN "Trajectory" j ON j.id = t."trajectoryId"
ORDER BY t.id, w."userId", w.rank, w.at;

UPDATE "Member" SET "standingSince" = "createdAt";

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

INSERT INTO "GuidelineVersion" ("id", "projectId", "number", "text")
SELECT gen_random_uuid()::text, "id", 1, "guidelines" FROM "Project" WHERE "guidelines" <> '';
