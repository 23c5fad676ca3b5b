-- AlterTable
ALTER TABLE "Judge" ADD COLUMN     "probes" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "environmentId" TEXT;

-- AlterTable
ALTER TABLE "TrajectoryImage" ADD COLUMN     "signalIds" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateTable
CREATE TABLE "Environment" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "baseUrl" TEXT NOT NULL,
    "sealedKey" TEXT,
    "concurrency" INTEGER NOT NULL,
    "timeoutMs" INTEGER NOT NULL,
    "checks" TEXT NOT NULL DEFAULT '[]',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Environment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "EnvironmentSlot" (
    "endpointId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "holder" TEXT NOT NULL,
    "heartbeatAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "EnvironmentSlot_pkey" PRIMARY KEY ("endpointId","number")
);

-- CreateTable
CREATE TABLE "Rollout" (
    "id" TEXT NOT NULL,
    "signalId" TEXT NOT NULL,
    "trajectoryId" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "branch" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "return" DOUBLE PRECISION NOT NULL,
    "body" TEXT,

    CONSTRAINT "Rollout_pkey" PRIMARY KEY ("id")
);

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

-- CreateTable
CREATE TABLE "Pair" (
    "id" TEXT NOT NULL,
    "seq" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "grounded" BOOLEAN,
    "status" TEXT NOT NULL DEFAULT 'proposed',
    "note" TEXT,
    "authorId" TEXT,
    "deciderId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Pair_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Probe" (
    "id" TEXT NOT NULL,
    "passId" TEXT NOT NULL,
    "check" TEXT NOT NULL,
    "args" JSONB NOT NULL,
    "answer" TEXT,
    "heartbeatAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Probe_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Environment_name_key" ON "Environment"("name");

-- CreateIndex
CREATE INDEX "Rollout_trajectoryId_idx" ON "Rollout"("trajectoryId");

-- CreateIndex
CREATE UNIQUE INDEX "Rollout_signalId_trajectoryId_step_branch_number_key" ON "Rollout"("signalId", "trajectoryId", "step", "branch", "number");

-- CreateIndex
CREATE INDEX "ForkJob_signalId_idx" ON "ForkJob"("signalId");

-- CreateIndex
CREATE INDEX "Fork_taskId_idx" ON "Fork"("taskId");

-- CreateIndex
CREATE INDEX "Fork_jobId_seq_idx" ON "Fork"("jobId", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "Fork_signalId_trajectoryId_step_key" ON "Fork"("signalId", "trajectoryId", "step");

-- CreateIndex
CREATE INDEX "Pair_projectId_status_seq_idx" ON "Pair"("projectId", "status", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "Pair_taskId_step_kind_key_key" ON "Pair"("taskId", "step", "kind", "key");

-- CreateIndex
CREATE INDEX "Probe_passId_idx" ON "Probe"("passId");

-- CreateIndex
CREATE INDEX "Project_environmentId_idx" ON "Project"("environmentId");

-- AddForeignKey
ALTER TABLE "EnvironmentSlot" ADD CONSTRAINT "EnvironmentSlot_endpointId_fkey" FOREIGN KEY ("endpointId") REFERENCES "Environment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rollout" ADD CONSTRAINT "Rollout_signalId_fkey" FOREIGN KEY ("signalId") REFERENCES "Signal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rollout" ADD CONSTRAINT "Rollout_trajectoryId_fkey" FOREIGN KEY ("trajectoryId") REFERENCES "Trajectory"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ForkJob" ADD CONSTRAINT "ForkJob_signalId_fkey" FOREIGN KEY ("signalId") REFERENCES "Signal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Fork" ADD CONSTRAINT "Fork_signalId_fkey" FOREIGN KEY ("signalId") REFERENCES "Signal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Fork" ADD CONSTRAINT "Fork_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Fork" ADD CONSTRAINT "Fork_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "ForkJob"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pair" ADD CONSTRAINT "Pair_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Probe" ADD CONSTRAINT "Probe_passId_fkey" FOREIGN KEY ("passId") REFERENCES "Pass"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Project" ADD CONSTRAINT "Project_environmentId_fkey" FOREIGN KEY ("environmentId") REFERENCES "Environment"("id") ON DELETE SET NULL ON UPDATE CASCADE;
