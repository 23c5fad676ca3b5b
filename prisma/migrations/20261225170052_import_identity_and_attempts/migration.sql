-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "attempts" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Trajectory" ADD COLUMN     "stepsHash" TEXT;

-- CreateIndex
CREATE INDEX "Trajectory_projectId_stepsHash_idx" ON "Trajectory"("projectId", "stepsHash");
