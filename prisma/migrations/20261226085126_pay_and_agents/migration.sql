-- AlterTable
ALTER TABLE "GoldFacts" ADD COLUMN     "body" TEXT NOT NULL,
ADD COLUMN     "edition" INTEGER NOT NULL;

-- AlterTable
ALTER TABLE "PayLine" DROP CONSTRAINT "PayLine_pkey",
DROP COLUMN "id",
ADD COLUMN     "activeMs" INTEGER,
ADD COLUMN     "earnedAt" TIMESTAMPTZ(3) NOT NULL,
ADD COLUMN     "micros" BIGINT,
ADD COLUMN     "per" TEXT,
ADD COLUMN     "period" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "rate" BIGINT,
ADD COLUMN     "role" TEXT NOT NULL,
ADD COLUMN     "run" TEXT NOT NULL,
ADD COLUMN     "steps" INTEGER NOT NULL,
ADD COLUMN     "taskId" TEXT NOT NULL,
ADD COLUMN     "userId" TEXT NOT NULL,
ADD CONSTRAINT "PayLine_pkey" PRIMARY KEY ("taskId", "userId");

-- AlterTable
ALTER TABLE "PayPeriod" DROP CONSTRAINT "PayPeriod_pkey",
DROP COLUMN "id",
ADD COLUMN     "closedAt" TIMESTAMPTZ(3) NOT NULL,
ADD COLUMN     "currency" TEXT NOT NULL,
ADD COLUMN     "digits" INTEGER NOT NULL,
ADD COLUMN     "number" INTEGER NOT NULL,
ADD COLUMN     "until" TIMESTAMPTZ(3) NOT NULL,
ADD COLUMN     "userId" TEXT NOT NULL,
ADD CONSTRAINT "PayPeriod_pkey" PRIMARY KEY ("projectId", "number");

-- AlterTable
ALTER TABLE "PayRate" DROP CONSTRAINT "PayRate_pkey",
ADD COLUMN     "createdAt" TIMESTAMPTZ(3) NOT NULL,
ADD COLUMN     "currency" TEXT NOT NULL,
ADD COLUMN     "micros" BIGINT NOT NULL,
ADD COLUMN     "per" TEXT NOT NULL,
ADD COLUMN     "role" TEXT NOT NULL,
ADD COLUMN     "userId" TEXT NOT NULL,
DROP COLUMN "id",
ADD COLUMN     "id" SERIAL NOT NULL,
ADD CONSTRAINT "PayRate_pkey" PRIMARY KEY ("id");

-- CreateIndex
CREATE INDEX "PayLine_projectId_period_idx" ON "PayLine"("projectId", "period");

-- CreateIndex
CREATE INDEX "PayLine_userId_projectId_period_earnedAt_taskId_idx" ON "PayLine"("userId", "projectId", "period", "earnedAt", "taskId");

-- CreateIndex
CREATE INDEX "PayRate_projectId_role_id_idx" ON "PayRate"("projectId", "role", "id");

-- Data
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
