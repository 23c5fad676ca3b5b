-- AlterTable
ALTER TABLE "TaskFacts" ADD COLUMN     "body" TEXT,
ADD COLUMN     "due" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "projectId" TEXT NOT NULL,
ADD COLUMN     "version" BIGSERIAL NOT NULL;

-- CreateIndex
CREATE INDEX "TaskFacts_projectId_version_idx" ON "TaskFacts"("projectId", "version");

-- CreateIndex
CREATE INDEX "TaskFacts_projectId_due_idx" ON "TaskFacts"("projectId", "due");
