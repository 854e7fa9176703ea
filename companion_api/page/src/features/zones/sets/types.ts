// The bodies of the routes under /api/zones-sets.

export type HouseRules = Record<string, number>;

export interface EncodingChoice {
  encoding: string;
  label: string;
  sample: string;
}

export interface SetUpload {
  id: string | null;
  faults: string[];
  encoding: string | null;
  encodings: EncodingChoice[];
}

export interface SetView {
  name: string;
  card_count: number;
  decks: { name: string }[];
  deck_faults: string[];
  notes: string[];
  unenforced: string[];
  picture_names: string[];
  missing_pictures: string[];
  has_earlier_version: boolean;
}

export interface BalanceProgress {
  fraction: number;
  report: {
    findings: string[];
    method: string;
    cards: { name: string; effect: string; is_alarm: boolean }[];
    html: string;
  } | null;
}
