-- CreateIndex
CREATE INDEX "Project_environmentId_idx" ON "Project"("environmentId");
