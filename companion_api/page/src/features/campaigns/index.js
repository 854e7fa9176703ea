// Solo play imports this feature only from here, so that both games share one bundle.
import "./styles/index.css";

export { useCardBacks } from "./armies.js";
export { Lesson, markLessonsRead, useIsLessonUnread } from "./hints.js";
export { MoveBar } from "./move_bar.js";
export { ReportButton } from "./outcome.js";
export { toggleItem } from "./picker.js";
export { describeModifiers, findProfileByName, ModifierSwitches, Setup } from "./setup.js";
export { CampaignTable as Table } from "./table.js";
export { HouseRules, IndicesField } from "./table_options.ts";
