export * from "../device/drafts.js";
