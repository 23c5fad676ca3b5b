-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "training" JSONB NOT NULL DEFAULT '{}';

-- Data
UPDATE "Member" SET "standingSince" = "createdAt";
