// The set and the house rules that this phone last chose.
import { html } from "htm/preact";
import { createPersistentStore } from "../../../state/store.ts";
import { formatCount, useFetch } from "../../../ui/index.js";
import type { HouseRules, SetView } from "./types.ts";
import { Findings } from "./upload.ts";

export const chosenSetId = createPersistentStore<string | null>("zones-set", null);
/** The house rules that differ from the defaults. */
export const changedRules = createPersistentStore<HouseRules>("zones-rules", {});

export function useSet(setId: string | null): { data?: SetView; error?: Error; reload(): void } {
  const { max_copies: maxCopies } = changedRules.use();
  return useFetch(setId && `/zones-sets/${setId}${maxCopies ? `?max_copies=${maxCopies}` : ""}`, undefined);
}

/** What keeps a deck from being played, or a card from being enforced or shown. */
export const SetFindings = ({ set }: { set: SetView }) => html`
  ${
    set.deck_faults.length > 0 &&
    html`<div role="alert"><b class="bad">Not every deck can be played</b><${Findings} findings=${set.deck_faults} /></div>`
  }
  ${
    set.unenforced.length > 0 &&
    html`<p class="note">The referee will not enforce text on ${set.unenforced.join(", ")}. You resolve it by hand.</p>`
  }
  ${set.missing_pictures.length > 0 && html`<p class="note">Not uploaded yet: ${set.missing_pictures.join(", ")}.</p>`}
  ${
    set.notes.length > 0 &&
    html`<details><summary>${formatCount(set.notes.length, "note")}</summary><${Findings} findings=${set.notes} /></details>`
  }`;
