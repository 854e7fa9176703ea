// The field in which the organiser pastes or uploads names. The server reads them.
import { html } from "htm/preact";
import { useEffect, useState } from "preact/hooks";
import { uploadFile } from "../../api/client.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { Choice, formatCount, Icon } from "../../ui/index.js";

const PREVIEW_DELAY_MS = 300;
const MAX_PREVIEW_COUNT = 100;
const MAX_ENCODING_COUNT = 4;

interface PlayerList {
  names: string[];
  skipped: string[];
  encodings: { encoding: string; label: string; sample: string }[];
}

export const readPlayerList = (content: string | File, encoding?: string) =>
  uploadFile<PlayerList>(`/player-list${encoding ? `?encoding=${encoding}` : ""}`, content);

function Preview({ text }: { text: string }) {
  const [{ list, message }, setPreview] = useState<{ list?: PlayerList; message?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    const updatePreview = () =>
      readPlayerList(text).then(
        (newList) => isCurrent && setPreview({ list: newList }),
        (error: Error) => isCurrent && setPreview({ message: error.message }),
      );
    const timer = setTimeout(updatePreview, PREVIEW_DELAY_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [text]);
  return html`<div role="status">
    ${message && html`<p class="bad">${message}</p>`}
    ${
      list &&
      html`<b>${formatCount(list.names.length, "player")}</b>
        <ul class="club-names">${list.names.slice(0, MAX_PREVIEW_COUNT).map((name) => html`<li>${name}</li>`)}</ul>
        ${list.skipped.length > 0 && html`<small>Left out: ${list.skipped.slice(0, 5).join("; ")}</small>`}`
    }
  </div>`;
}

export function PlayerListField({ text, onChange }: { text: string; onChange: (text: string) => void }) {
  const [upload, setUpload] = useState<{ file: File; typedText: string; list: PlayerList; encoding?: string }>();
  const loadFile = (file: File, typedText: string, encoding?: string) =>
    runWithErrorToast(async () => {
      const list = await readPlayerList(file, encoding);
      onChange([typedText, ...list.names].filter(Boolean).join("\n"));
      setUpload({ file, typedText, encoding, list: encoding && upload ? upload.list : list });
    });
  async function handleFile({ target }: Event) {
    const input = target as HTMLInputElement;
    if (input.files?.[0]) await loadFile(input.files[0], text.trim());
    input.value = "";
  }
  const encodings = upload?.list.encodings.slice(0, MAX_ENCODING_COUNT) ?? [];
  return html`<label class="field">Players
      <textarea rows="5" value=${text} placeholder="Type or paste names, one on each line" spellcheck=${false}
        onInput=${(event: Event) => onChange((event.target as HTMLTextAreaElement).value)} />
    </label>
    <label class="button"><${Icon} name="upload" />Upload a list
      <input class="unseen" type="file" accept=".csv,.tsv,.txt,.xlsx" onChange=${handleFile} />
    </label>
    ${
      upload &&
      encodings.length > 1 &&
      html`<p class="note">The file does not say which alphabet it uses. Choose the right spelling.</p>
        <${Choice} label="Spelling" value=${upload.encoding ?? encodings[0]?.encoding}
          options=${Object.fromEntries(encodings.map(({ encoding, sample }) => [encoding, sample]))}
          onChange=${(encoding: string) => loadFile(upload.file, upload.typedText, encoding)} />`
    }
    ${text.trim() && html`<${Preview} text=${text} />`}`;
}
