-- AlterTable
ALTER TABLE "Pair" ADD COLUMN     "grounded" BOOLEAN,
ADD COLUMN     "projectId" TEXT NOT NULL;

-- CreateIndex
CREATE INDEX "Pair_projectId_status_seq_idx" ON "Pair"("projectId", "status", "seq");
