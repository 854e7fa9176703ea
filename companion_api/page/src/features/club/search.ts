import { html } from "htm/preact";
import { useState } from "preact/hooks";

const MIN_SEARCHABLE_COUNT = 16;

const foldText = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export const includesText = (name: string, text: string) => foldText(name).includes(foldText(text.trim()));

/** Returns a search field for a long list of names, and the filter that it sets. */
export function useNameSearch(nameCount: number) {
  const [text, setText] = useState("");
  const isSearchable = nameCount >= MIN_SEARCHABLE_COUNT;
  return {
    isMatching: (name: string) => !isSearchable || includesText(name, text),
    searchField:
      isSearchable &&
      html`<div class="field">
        <input type="search" aria-label="Find a player" placeholder="Find a player" value=${text}
          onInput=${(event: Event) => setText((event.target as HTMLInputElement).value)} />
      </div>`,
  };
}
