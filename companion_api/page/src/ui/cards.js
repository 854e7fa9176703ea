import { html } from "htm/preact";

const SUIT_NAMES = { H: "Hearts", D: "Diamonds", C: "Clubs", S: "Spades" };
const RANK_NAMES = { J: "Jack", Q: "Queen", K: "King", A: "Ace" };

const getCardRank = (card) => card.slice(0, -1);
export const getCardSide = (card) => ("HD".includes(card.at(-1)) ? "red" : "black");
export const getCardName = (card) =>
  card ? `${RANK_NAMES[getCardRank(card)] ?? getCardRank(card)} of ${SUIT_NAMES[card.at(-1)]}` : "Unknown card";

export const Pip = ({ suit }) => html`<i class="pip ${suit}"></i>`;

/** An inline label with the rank and suit of `card`, which is null for an unknown card. */
export function Chip({ card, class: className = "" }) {
  return html`<span class="chip ${card ? getCardSide(card) : "unknown"} ${className}" role="img"
    aria-label=${getCardName(card)}>
    ${card ? html`<b>${getCardRank(card)}</b><${Pip} suit=${card.at(-1)} />` : html`<b>?</b>`}
  </span>`;
}

/** The card's image. The rank and suit are shown as text while it loads. */
export function Card({ card, class: className = "" }) {
  return html`<span class="card ${getCardSide(card)} ${className}" role="img" aria-label=${getCardName(card)}>
    <b>${getCardRank(card)}</b><${Pip} suit=${card.at(-1)} />
    <img key=${card} src="art/cards/${card}.svg" alt=""
      onError=${({ target }) => target.toggleAttribute("hidden", true)} />
  </span>`;
}

export const CardBack = ({ back, class: className = "" }) =>
  html`<span class="card back ${className}"><img src="art/backs/${back ?? "default"}.svg" alt="" /></span>`;

/** Returns `text` as nodes, with each card label in bold and named for a screen reader. */
export const highlightCards = (text) =>
  text.split(/((?:10|[2-9JQKA])[♥♦♣♠])/).map((part, index) => {
    if (index % 2 === 0) return part;
    const card = getCardRank(part) + "HDCS"["♥♦♣♠".indexOf(part.at(-1))];
    return html`<b class=${getCardSide(card) === "red" ? "bad" : ""} role="img"
      aria-label=${getCardName(card)}>${part}</b>`;
  });
