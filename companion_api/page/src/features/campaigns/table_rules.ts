// The rules and index letters of the table that is on the screen, for the components that draw its cards.
import { createContext } from "preact";
import { useContext } from "preact/hooks";

export interface Rules {
  layer_size: number;
  two_beats_ace: boolean;
  lowest_rank: number;
  reserve_count: number;
  war_count: number;
}

/** The deck's own indices for `J`, `Q`, `K` and `A`, the most common one first. */
export type Letters = Record<string, string[]>;

export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
export const STANDARD_RULES: Rules = {
  layer_size: 3,
  two_beats_ace: true,
  lowest_rank: 2,
  reserve_count: 5,
  war_count: 3,
};

/** Its value is the table's view. The drills, which have no table, use the default. */
export const TableRules = createContext<{ rules: Rules; letters: Letters }>({ rules: STANDARD_RULES, letters: {} });

export function useTableRules() {
  const { rules, letters } = useContext(TableRules);
  return { rules, letters, ranks: RANKS.slice(RANKS.indexOf(String(rules.lowest_rank))) };
}
