import "./styles/index.css";

export { Setup } from "./setup.js";
export { Table } from "./table.js";
