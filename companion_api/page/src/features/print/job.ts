// The print job that the user is editing. The server's catalogue says which options exist and when each applies.
import type { paths } from "../../api/schema.d.ts";
import { isStandalone } from "../../state/host.ts";
import { updateSettings, useSettings } from "../../state/settings.ts";
import { createPersistentStore, createStore } from "../../state/store.ts";

export type Catalogue = paths["/api/print"]["get"]["responses"][200]["content"]["application/json"];
export type Preview = paths["/api/print/preview"]["post"]["responses"][200]["content"]["application/json"];
export type Option = Catalogue["options"][string];
export type PrintDocument = Catalogue["documents"][string];
export type Offset = [right: number, up: number];
export type OptionValue = string | number | (string | number)[] | null;
/** `document` and the value of each option, by name. */
export type Job = Record<string, OptionValue>;

/** The kinds of option that describe one print run, and are forgotten when the page is reloaded. */
const TRANSIENT_KINDS: Option["kind"][] = ["cards", "choices", "offset", "picture", "slider", "text"];

const APP_URL = new URL(".", document.baseURI).href;

const savedValues = createPersistentStore<Job>("print", {});
const transientValues = createStore<Job>({});
/** The calibration by flip edge, for a host that does not save it. */
export const localOffsets = createPersistentStore<Record<string, Offset>>("print-offsets", {});

export const getDocument = (catalogue: Catalogue, job: Job) => catalogue.documents[`${job.document}`] as PrintDocument;

/** Returns the label of each value that the option can have in `job`. */
export function getChoices(catalogue: Catalogue, job: Job, name: string) {
  const { unavailable_layouts: unavailableLayouts, options } = catalogue;
  const excluded = name === "layout" ? [...unavailableLayouts, ...getDocument(catalogue, job).excluded_layouts] : [];
  return Object.entries(options[name]?.choices ?? {}).filter(([value]) => !excluded.includes(value));
}

export function usesOption(catalogue: Catalogue, job: Job, name: string): boolean {
  const { option_names: names, conditions } = getDocument(catalogue, job);
  const condition = conditions?.[name];
  if (!names.includes(name) || !condition) return names.includes(name);
  const value = job[condition.option];
  const isMet = condition.values.length ? condition.values.includes(`${value}`) : Boolean(value);
  return isMet && usesOption(catalogue, job, condition.option);
}

export function setOption(catalogue: Catalogue, name: string, value: OptionValue) {
  if (name === "paper") return updateSettings({ paper: value as "a4" | "letter" });
  const kind = catalogue.options[name]?.kind;
  const store = kind && TRANSIENT_KINDS.includes(kind) ? transientValues : savedValues;
  store.set({ ...store.get(), [name]: value });
}

/** Returns the current job. A saved choice that is not available here is replaced by its default. */
export function useJob(catalogue: Catalogue, overrides: Job = {}): Job {
  const defaults: Job = { ...(catalogue.defaults as Job), ...(isStandalone && { companion_link: APP_URL }) };
  const { paper } = useSettings();
  const job: Job = { ...defaults, ...savedValues.use(), ...transientValues.use(), paper, ...overrides };
  if (!Object.hasOwn(catalogue.documents, `${job.document}`)) job.document = defaults.document ?? null;
  for (const [name, { kind }] of Object.entries(catalogue.options)) {
    const isAvailable = kind !== "choice" || getChoices(catalogue, job, name).some(([value]) => value === job[name]);
    if (!isAvailable) job[name] = defaults[name] ?? null;
  }
  return job;
}

/** Returns the request body of `job`: the options that it uses, with this browser's calibration if it has one. */
export function buildRequestBody(catalogue: Catalogue, job: Job): Job {
  const offset = job.offset ?? (catalogue.can_save_offset ? null : (localOffsets.get()[`${job.flip}`] ?? null));
  const entries = Object.entries({ ...job, offset });
  return Object.fromEntries(entries.filter(([name]) => name === "document" || usesOption(catalogue, job, name)));
}
