-- AlterTable
ALTER TABLE "TrajectoryImage" ADD COLUMN     "signalIds" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateTable
CREATE TABLE "ForkJob" (
    "id" TEXT NOT NULL,
    "seq" SERIAL NOT NULL,
    "signalId" TEXT NOT NULL,
    "environmentId" TEXT NOT NULL,
    "factual" INTEGER NOT NULL,
    "alternatives" INTEGER NOT NULL,
    "rollouts" INTEGER NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'running',
    "reason" TEXT,
    "steps" INTEGER NOT NULL,
    "dropped" INTEGER NOT NULL DEFAULT 0,
    "calls" INTEGER NOT NULL DEFAULT 0,
    "budget" INTEGER NOT NULL,
    "holder" TEXT,
    "heartbeatAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ForkJob_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Fork" (
    "id" TEXT NOT NULL,
    "seq" SERIAL NOT NULL,
    "signalId" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "trajectoryId" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "agent" TEXT,
    "jobId" TEXT,
    "partial" BOOLEAN NOT NULL DEFAULT true,
    "state" TEXT,
    "inconsistent" BOOLEAN NOT NULL DEFAULT false,
    "alternatives" TEXT NOT NULL DEFAULT '[]',
    "exhausted" BOOLEAN NOT NULL DEFAULT false,
    "problem" TEXT,

    CONSTRAINT "Fork_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "ForkJob_signalId_idx" ON "ForkJob"("signalId");

-- CreateIndex
CREATE INDEX "Fork_taskId_idx" ON "Fork"("taskId");

-- CreateIndex
CREATE INDEX "Fork_jobId_seq_idx" ON "Fork"("jobId", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "Fork_signalId_trajectoryId_step_key" ON "Fork"("signalId", "trajectoryId", "step");

-- AddForeignKey
ALTER TABLE "ForkJob" ADD CONSTRAINT "ForkJob_signalId_fkey" FOREIGN KEY ("signalId") REFERENCES "Signal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Fork" ADD CONSTRAINT "Fork_signalId_fkey" FOREIGN KEY ("signalId") REFERENCES "Signal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Fork" ADD CONSTRAINT "Fork_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Fork" ADD CONSTRAINT "Fork_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "ForkJob"("id") ON DELETE SET NULL ON UPDATE CASCADE;
