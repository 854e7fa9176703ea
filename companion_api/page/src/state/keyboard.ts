import { createPersistentStore } from "./store.ts";

/** Whether a letter or digit moves the focus to the field for typed cards. Speech input may need it off. */
export const canTypeAnywhere = createPersistentStore("type-anywhere", true);
