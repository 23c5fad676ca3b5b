export { AskDialog } from "@/components/feedback/ask-dialog";
export { BrowseDialog } from "@/components/precedents/browse-dialog";
