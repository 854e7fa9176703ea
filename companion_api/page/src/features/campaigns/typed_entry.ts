// Card entry from a keyboard: `qs`, `10h`. A card is entered as soon as its suit is typed.
import { html } from "htm/preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { canTypeAnywhere } from "../../state/keyboard.ts";
import { showToast } from "../../state/toast.ts";
import { type Letters, RANKS, useTableRules } from "./table_rules.ts";

interface Props {
  onCard: (card: string) => void;
  /** The other inputs, by the word that is typed before Enter or a space. */
  commands?: Record<string, () => void>;
  hint?: string;
}

// A Russian keyboard has no Latin letters, so each suit also has its Russian initial.
const SUIT_KEYS = { H: "h♥ч", D: "d♦б", C: "c♣т", S: "s♠п" };
const CARD_HINT = "Rank, then suit: qs, 10h.";

/** Returns the code of the card that `text` names, with English indices or the deck's own `letters`. */
function parseCard(text: string, letters: Letters) {
  const rankText = text.slice(0, -1).replace(/^t$/, "10");
  const rank = RANKS.find((rank) => [rank, ...(letters[rank] ?? [])].some((name) => name.toLowerCase() === rankText));
  const suit = Object.entries(SUIT_KEYS).find(([, keys]) => keys.includes(text.slice(-1)))?.[0];
  return rank && suit && rank + suit;
}

function isTypedOutsideFields({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent) {
  const isInField = (target as Element).matches("input:not([type=checkbox], [type=file]), select, textarea");
  return /^[\p{L}\d?]$/u.test(key) && !isInField && !(ctrlKey || metaKey || altKey);
}

export function TypedEntry({ onCard, commands = {}, hint = "" }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const { letters } = useTableRules();
  useLayoutEffect(() => {
    // A field behind a modal dialog cannot take the focus, so the topmost one receives the character.
    const focusField = (event: KeyboardEvent) =>
      canTypeAnywhere.get() && isTypedOutsideFields(event) && input.current?.focus();
    addEventListener("keydown", focusField);
    return () => removeEventListener("keydown", focusField);
  }, []);

  /** Enters each complete word in `field`. The last word stays in it, unless `isSubmitted`. */
  function enterWords(field: HTMLInputElement, isSubmitted: boolean) {
    const words = field.value.toLowerCase().split(/[\s,;]+/);
    for (const [index, word] of words.entries()) {
      const card = parseCard(word, letters);
      if (card) onCard(card);
      else if (index === words.length - 1 && !isSubmitted && word !== "?") {
        if (index > 0) field.value = word;
        return;
      } else if (Object.hasOwn(commands, word)) commands[word]?.();
      else if (word) {
        showToast(`“${word.slice(0, 20)}” is not a card. ${CARD_HINT} ${hint}`);
        break;
      }
    }
    field.value = "";
  }

  return html`<input ref=${input} class="typed-entry" aria-label="Type a card" aria-description="${CARD_HINT} ${hint}"
    placeholder="Type a card: qs, 10h" autocomplete="off" autocapitalize="none" autocorrect="off" spellcheck=${false}
    onInput=${({ target }: { target: HTMLInputElement }) => enterWords(target, false)}
    onKeyDown=${({ key, target }: KeyboardEvent) => key === "Enter" && enterWords(target as HTMLInputElement, true)} />`;
}
