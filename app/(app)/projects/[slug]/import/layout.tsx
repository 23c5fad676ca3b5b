export { ImportFrame as default } from "@/components/imports/import-frame";
