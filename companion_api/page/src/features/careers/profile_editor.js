import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { fetchJson, postJson } from "../../api/client.ts";
import { navigateTo } from "../../state/navigation.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { Button, ConfirmSheet, Sheet, useFetch, useIsLaptop } from "../../ui/index.js";

export function ProfileEditor({ profile: { id, name }, onChange, onClose }) {
  const isLaptop = useIsLaptop();
  const otherProfiles = useFetch("/profiles").data?.filter((profile) => profile.id !== id) ?? [];
  const [confirmation, setConfirmation] = useState(null);
  const path = `/profiles/${id}`;
  const createSubmitHandler = (onSubmit) => (event) => {
    event.preventDefault();
    onSubmit(Object.fromEntries(new FormData(event.target)));
  };
  async function renameProfile(fields) {
    if (!(await runWithErrorToast(() => postJson(`${path}/name`, fields)))) return;
    onChange();
    onClose();
  }
  const createConfirmHandler = (sendChange, destination) => async () =>
    (await runWithErrorToast(sendChange)) && navigateTo(destination, { replace: true });
  const confirmMerge = ({ into }) =>
    setConfirmation({
      label: "Merge",
      text: `All of ${name}'s games will belong to ${otherProfiles.find((profile) => profile.id === into).name}. This cannot be undone.`,
      onConfirm: createConfirmHandler(() => postJson(`${path}/merge`, { into }), `/profile/${into}`),
    });
  const confirmDeletion = () =>
    setConfirmation({
      label: "Delete",
      text: "The career, the Hall of Valor and any solo games go for good. Opponents keep their Campaigns.",
      onConfirm: createConfirmHandler(() => fetchJson(path, { method: "DELETE" }), "/profiles"),
    });
  if (confirmation) {
    return html`<${ConfirmSheet} title="${confirmation.label} ${name}?" confirmLabel=${confirmation.label}
      onConfirm=${confirmation.onConfirm} onClose=${onClose}>
      ${confirmation.text}
    <//>`;
  }
  return html`<${Sheet} title="Edit profile" onClose=${onClose}>
    <form class="inline-form" onSubmit=${createSubmitHandler(renameProfile)}>
      <label class="field grow">Name<input name="name" defaultValue=${name} required maxlength="40"
        autocomplete="off" /></label>
      <button type="submit" class="button">Rename</button>
    </form>
    ${
      isLaptop &&
      otherProfiles.length > 0 &&
      html`<form class="inline-form" onSubmit=${createSubmitHandler(confirmMerge)}>
        <label class="field grow">The same person as
          <select name="into">${otherProfiles.map((profile) =>
            html`<option value=${profile.id}>${profile.name}</option>`)}</select>
        </label>
        <button type="submit" class="button">Merge</button>
      </form>`
    }
    ${isLaptop && html`<${Button} icon="bin" onClick=${confirmDeletion}>Delete this profile<//>`}
    ${isLaptop === false && html`<p class="note">Merging and deleting are on the laptop's own page.</p>`}
  <//>`;
}
