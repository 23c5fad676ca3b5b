-- CreateTable
CREATE TABLE "EnvironmentSlot" (
    "endpointId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "holder" TEXT NOT NULL,
    "heartbeatAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "EnvironmentSlot_pkey" PRIMARY KEY ("endpointId","number")
);

-- AddForeignKey
ALTER TABLE "EnvironmentSlot" ADD CONSTRAINT "EnvironmentSlot_endpointId_fkey" FOREIGN KEY ("endpointId") REFERENCES "Environment"("id") ON DELETE CASCADE ON UPDATE CASCADE;
