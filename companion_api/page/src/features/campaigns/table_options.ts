// The form fields for a table's house rules and for its deck's index letters.
import { html } from "htm/preact";
import { type Rules, STANDARD_RULES } from "./table_rules.ts";

type Options = [value: string | number | boolean, text: string][];

const listNumbers = (first: number, last: number): Options =>
  Array.from({ length: last - first + 1 }, (_, index) => [first + index, String(first + index)]);

const RULE_FIELDS: [keyof Rules, string, Options][] = [
  ["war_count", "Wars in the Campaign", listNumbers(1, 9)],
  [
    "lowest_rank",
    "Deck",
    listNumbers(2, 10).map(([rank]) => [rank, `${4 * (15 - Number(rank))} cards, ${rank} to Ace`]),
  ],
  [
    "two_beats_ace",
    "Two against Ace",
    [
      [true, "The Two wins"],
      [false, "The Ace wins"],
    ],
  ],
  ["layer_size", "Cards in a Battle layer", listNumbers(1, 6)],
  ["reserve_count", "Challenges under Limited Reserves", listNumbers(0, 20)],
];

const INDEX_OPTIONS: Options = [
  ["", "Automatic"],
  ["english", "English: J Q K A"],
  ["german", "German: B D K A"],
  ["french", "French: V D R 1"],
  ["dutch", "Dutch: B V H A"],
  ["swedish", "Swedish: Kn D K E"],
  ["danish", "Danish: B D K E"],
  ["polish", "Polish: W D K A"],
  ["russian", "Russian: В Д К Т"],
];

const renderSelect = (label: string, options: Options, value: unknown, onChange: (value: unknown) => void) =>
  html`<label class="field">${label}
    <select onChange=${(event: { target: HTMLSelectElement }) => onChange(options[event.target.selectedIndex]?.[0])}>
      ${options.map(([option, text]) => html`<option value=${option} selected=${option === value}>${text}</option>`)}
    </select>
  </label>`;

export function HouseRules({ rules = STANDARD_RULES, onChange }: { rules?: Rules; onChange: (rules: Rules) => void }) {
  const fields = RULE_FIELDS.filter(([name]) => name !== "two_beats_ace" || rules.lowest_rank === 2);
  const changeCount = fields.filter(([name]) => rules[name] !== STANDARD_RULES[name]).length;
  return html`<details class="panel fold">
    <summary>House rules${changeCount > 0 && `: ${changeCount} changed`}</summary>
    ${fields.map(([name, label, options]) =>
      renderSelect(label, options, rules[name], (value) => onChange({ ...rules, [name]: value })),
    )}
  </details>`;
}

export const IndicesField = ({ indices, onChange }: { indices: string | null; onChange: (indices: unknown) => void }) =>
  renderSelect("Letters on the cards", INDEX_OPTIONS, indices ?? "", (value) => onChange(value || null));
