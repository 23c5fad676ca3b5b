-- AlterTable
ALTER TABLE "Judge" ADD COLUMN     "probes" INTEGER NOT NULL DEFAULT 0;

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
CREATE INDEX "Probe_passId_idx" ON "Probe"("passId");

-- AddForeignKey
ALTER TABLE "Probe" ADD CONSTRAINT "Probe_passId_fkey" FOREIGN KEY ("passId") REFERENCES "Pass"("id") ON DELETE CASCADE ON UPDATE CASCADE;
