-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "demoOf" TEXT;

-- CreateIndex
CREATE UNIQUE INDEX "Project_demoOf_key" ON "Project"("demoOf");
