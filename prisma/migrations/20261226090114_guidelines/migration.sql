-- AlterTable
ALTER TABLE "GuidelineVersion" ADD COLUMN     "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "note" TEXT,
ADD COLUMN     "number" INTEGER NOT NULL,
ADD COLUMN     "text" TEXT NOT NULL,
ADD COLUMN     "userId" TEXT;

-- CreateIndex
CREATE UNIQUE INDEX "GuidelineVersion_projectId_number_key" ON "GuidelineVersion"("projectId", "number");

-- Data
INSERT INTO "GuidelineVersion" ("id", "projectId", "number", "text")
SELECT gen_random_uuid()::text, "id", 1, "guidelines" FROM "Project" WHERE "guidelines" <> '';
