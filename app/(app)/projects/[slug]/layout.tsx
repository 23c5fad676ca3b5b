export { ProjectFrame as default } from "@/components/shell/project-frame";
