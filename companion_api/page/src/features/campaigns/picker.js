import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { showToast } from "../../state/toast.ts";
import { Choice, getCardName, getCardSide, Sheet } from "../../ui/index.js";
import { SIDE_LABELS } from "./armies.js";
import { Pad } from "./pad.js";
import { TypedEntry } from "./typed_entry.ts";

/** The pad with a switch between the two armies. */
export function SwitchablePad({ initialSide = "red", ...padProps }) {
  const [side, setSide] = useState(initialSide);
  function enterTypedCard(card) {
    setSide(getCardSide(card));
    if (padProps.enabledCards?.includes(card) ?? true) padProps.onCard(card);
    else showToast(`The ${getCardName(card)} cannot be selected here.`);
  }
  return html`<${Choice} label="Army" options=${SIDE_LABELS} value=${side} onChange=${setSide} />
    <${Pad} side=${side} ...${padProps} />
    <${TypedEntry} onCard=${enterTypedCard} />`;
}

export const CardPicker = ({ title, onClose, children, ...padProps }) =>
  html`<${Sheet} title=${title} onClose=${onClose}><${SwitchablePad} ...${padProps} />${children}<//>`;

export const toggleItem = (items, item) =>
  items.includes(item) ? items.filter((otherItem) => otherItem !== item) : [...items, item];
