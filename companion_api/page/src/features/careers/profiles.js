import "./careers.css";
import { html } from "htm/preact";
import { postJson } from "../../api/client.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { CardBack, Icon, Screen, useFetch } from "../../ui/index.js";

export default function ProfilesScreen() {
  const { data: profiles, reload } = useFetch("/profiles");
  async function addProfile(event) {
    event.preventDefault();
    const form = event.target;
    if (await runWithErrorToast(() => postJson("/profiles", { name: new FormData(form).get("name") }))) form.reset();
    reload();
  }
  return html`<${Screen} title="Profiles">
    ${profiles?.length === 0 &&
      html`<div class="empty"><${Icon} name="person" />
      <p>Everyone who plays gets a profile. A name is all it takes.</p></div>`}
    ${
      profiles?.length > 0 &&
      html`<ul class="list roster">
        ${profiles.map(
          ({ id, name, back }) => html`<li key=${id}>
            <a class="row" href="#/profile/${id}"><${CardBack} back=${back} /><b class="grow">${name}</b>
              <${Icon} name="next" /></a>
          </li>`,
        )}
      </ul>`
    }
    <form class="inline-form" onSubmit=${addProfile}>
      <label class="field grow">New profile<input name="name" required maxlength="40" placeholder="Name"
        autocomplete="off" /></label>
      <button type="submit" class="button">Add</button>
    </form>
  <//>`;
}
