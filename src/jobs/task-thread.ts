export { perform as default } from "./tasks.ts";
