import { html } from "htm/preact";
import { fetchJson, registerKey } from "../../api/client.ts";
import { normalizeKey } from "../../state/keys.ts";
import { navigateTo } from "../../state/navigation.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { routeSegments } from "../router.js";
import { Masthead } from "./home.js";

/** Returns the path of the latest table of a guest key, unfinished if there is one. */
async function findTablePath(key) {
  for (const isFinished of [false, true]) {
    const [table] = await fetchJson(`/tables?finished=${isFinished}&limit=1`, { key });
    if (table) return `/t/${table.id}?key=${key}`;
  }
  return "/";
}

export function JoinScreen({ wasRejected }) {
  function handleSubmit(event) {
    event.preventDefault();
    const key = normalizeKey(new FormData(event.target).get("code").split("key=").at(-1));
    runWithErrorToast(async () => {
      if (await registerKey(key)) navigateTo(await findTablePath(key), { replace: true });
      else if (routeSegments.get()[0] === "join") navigateTo("/", { replace: true });
    });
  }
  return html`<${Masthead} />
    <main class="page">
      <form class="panel stack" onSubmit=${handleSubmit}>
        <h2>Join the table</h2>
        <p>
          ${wasRejected && "That code does not open this companion, or it has been replaced. "}
          Scan the QR code on the laptop with your phone's camera, or type the code that stands under it.
        </p>
        <label class="field">Code or link
          <input name="code" required autocomplete="off" autocapitalize="none" spellcheck=${false} />
        </label>
        <button type="submit" class="button primary">Join</button>
      </form>
    </main>`;
}
