import { createPersistentStore } from "./store.ts";

/** The per-device settings. The field names are the format in `localStorage`. */
interface Settings {
  theme: "auto" | "light" | "dark";
  leftHanded: boolean;
  speed: keyof typeof DURATION_SCALES;
  sound: boolean;
  autoplay: boolean;
  coach: boolean;
  tutorial: boolean;
  lessonsRead: string[];
  /** The entry mode at a Campaign table. */
  way: "tap" | "photo" | "results";
  paper: "a4" | "letter";
  /** The player names that were last submitted. */
  names: string[];
  /** The `deviceId` of the selected camera. */
  lens?: string;
  soloCards?: "virtual" | "real";
  soloName?: string;
  soloProfile?: string;
}

const DURATION_SCALES = { slow: 1.7, normal: 1, fast: 0.55 };
const DEFAULT_SETTINGS: Settings = {
  theme: "auto",
  leftHanded: false,
  speed: "normal",
  sound: false,
  autoplay: true,
  coach: false,
  tutorial: true,
  lessonsRead: [],
  way: "tap",
  paper: /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4",
  names: ["", ""],
};
const storedSettings = createPersistentStore<Partial<Settings>>("settings", {});
const darkSchemeQuery = matchMedia("(prefers-color-scheme: dark)");

export const getSettings = (): Settings => ({ ...DEFAULT_SETTINGS, ...storedSettings.get() });
export const useSettings = (): Settings => ({ ...DEFAULT_SETTINGS, ...storedSettings.use() });

/** Returns the multiplier for the duration of every animation and delay. */
export const getDurationScale = () => DURATION_SCALES[getSettings().speed];

export function updateSettings(changes: Partial<Settings>) {
  storedSettings.set({ ...storedSettings.get(), ...changes });
  applyAppearance();
}

function applyAppearance() {
  const { theme, leftHanded } = getSettings();
  const root = document.documentElement;
  root.classList.toggle("dark", theme === "dark" || (theme === "auto" && darkSchemeQuery.matches));
  root.classList.toggle("left-handed", leftHanded);
  root.style.setProperty("--duration-scale", String(getDurationScale()));
}

darkSchemeQuery.addEventListener("change", applyAppearance);
applyAppearance();
