// In cascade order.
import "../campaigns/styles/index.css";
import "./solo.css";

export { Setup } from "./setup.js";
export { StoryScreen as default } from "./story_pages.js";
export { Table } from "./table.js";
