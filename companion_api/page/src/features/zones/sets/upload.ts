// Uploads a sheet with its pictures, and shows why a sheet was rejected.
import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { fetchJson, uploadFile } from "../../../api/client.ts";
import { Icon } from "../../../ui/index.js";
import { encodePicture } from "../../print/picture.ts";
import { capitalize } from "../cards.js";
import type { EncodingChoice, SetUpload, SetView } from "./types.ts";

interface UploadProps {
  label: string;
  /** The set that gets a new version or more pictures. Without it, the upload is a new set. */
  setId?: string;
  onUpload(setId: string): void;
}

interface UploadState {
  files: File[];
  /** The set that the last upload made, which a choice of another encoding replaces. */
  setId?: string;
  faults: string[];
  encoding?: string | null;
  encodings: EncodingChoice[];
}

const MAX_PICTURE_SIDE_PIXELS = 900;
const SHEET_NAME = /\.(csv|tsv|txt|xlsx)$/i;

export const Findings = ({ findings }: { findings: string[] }) =>
  html`<ul class="z-lines">${findings.map((line) => html`<li>${capitalize(line)}</li>`)}</ul>`;

/** Uploads the files that the set's sheet names. Resolves to a fault for each other file. */
async function uploadPictures(setId: string, files: File[]) {
  const { picture_names: names } = await fetchJson<SetView>(`/zones-sets/${setId}`);
  const faults = [];
  for (const file of files) {
    const name = names.find((listedName) => listedName.toLowerCase() === file.name.normalize().toLowerCase());
    try {
      if (!name) throw new Error("No card names it in the picture column.");
      const base64 = await encodePicture(file, MAX_PICTURE_SIDE_PIXELS);
      const content = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      await uploadFile(`/zones-sets/${setId}/pictures?${new URLSearchParams({ name })}`, content);
    } catch (error) {
      faults.push(`${file.name} was left out. ${(error as Error).message}`);
    }
  }
  return faults;
}

async function uploadFiles(files: File[], replaces?: string, encoding?: string): Promise<UploadState> {
  const sheets = files.filter((file) => SHEET_NAME.test(file.name));
  const [sheet] = sheets;
  if (sheets.length > 1 || !(sheet || replaces)) throw new Error("Choose one CSV or XLSX sheet, and its pictures.");
  let result: Partial<SetUpload> = { id: replaces };
  if (sheet) {
    const query = new URLSearchParams({
      name: sheet.name,
      ...(replaces && { replaces }),
      ...(encoding && { encoding }),
    });
    result = await uploadFile<SetUpload>(`/zones-sets?${query}`, sheet);
  }
  const pictures = files.filter((file) => file !== sheet);
  const faults = result.id && pictures.length ? await uploadPictures(result.id, pictures) : (result.faults ?? []);
  return { files, setId: result.id ?? undefined, faults, encoding: result.encoding, encodings: result.encodings ?? [] };
}

export function SetUploader({ label, setId, onUpload }: UploadProps) {
  const [state, setState] = useState<UploadState | null>(null);
  const [isBusy, setIsBusy] = useState(false);
  async function upload(files: File[], encoding?: string) {
    setIsBusy(true);
    const replaces = setId ?? (encoding && state?.setId);
    const result = await uploadFiles(files, replaces, encoding).catch(
      (error): UploadState => ({ files, faults: [error.message], encodings: [] }),
    );
    setState(encoding && state ? { ...result, encodings: state.encodings } : result);
    setIsBusy(false);
    if (result.setId) onUpload(result.setId);
  }
  async function handleChange({ currentTarget }: { currentTarget: HTMLInputElement }) {
    if (currentTarget.files?.length) await upload([...currentTarget.files]);
    currentTarget.value = "";
  }
  const rejectedName = state?.files.find((file) => SHEET_NAME.test(file.name))?.name ?? "That";
  return html`<label class="button"><${Icon} name="upload" />${isBusy ? "Uploading…" : label}
      <input class="unseen" type="file" multiple disabled=${isBusy} accept=".csv,.tsv,.txt,.xlsx,image/*"
        onChange=${handleChange} />
    </label>
    ${
      state?.faults.length
        ? html`<div role="alert">${!state.setId && html`<b class="bad">${rejectedName} cannot be played yet</b>`}
          <${Findings} findings=${state.faults} /></div>`
        : null
    }
    ${
      state?.encodings.length
        ? html`<label class="field">Which spelling is right?
          <select value=${state.encoding ?? ""}
            onChange=${({ currentTarget }: { currentTarget: HTMLSelectElement }) => upload(state.files, currentTarget.value)}>
            <option value="" disabled>Choose…</option>
            ${state.encodings.map((choice) => html`<option value=${choice.encoding}>${choice.sample} (${choice.label})</option>`)}
          </select>
        </label>`
        : null
    }`;
}
