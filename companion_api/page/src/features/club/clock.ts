import { html } from "htm/preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { HOST_LABEL } from "../../state/host.ts";
import { Button, Sheet } from "../../ui/index.js";
import type { SheetProps, Tournament } from "./types.ts";

const TICK_INTERVAL_MS = 500;
const STALE_AFTER_SECONDS = 10;
const EXTENSION_SECONDS = 300;
const DEFAULT_ROUND_MINUTES = 20;

/** Returns the seconds since `response` arrived. The device's own date can differ from the server's. */
function useAgeSeconds(response: unknown) {
  const arrivalMs = useMemo(Date.now, [response]);
  const [, setTickMs] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTickMs(Date.now()), TICK_INTERVAL_MS);
    return () => clearInterval(timer);
  }, []);
  return (Date.now() - arrivalMs) / 1000;
}

export function RoundClock({ clock }: { clock: NonNullable<Tournament["clock"]> }) {
  const ageSeconds = useAgeSeconds(clock);
  const seconds = Math.ceil(clock.remaining_seconds - (clock.is_running ? ageSeconds : 0));
  if (seconds <= 0) return html`<span class="club-clock over" role="timer">Time is up</span>`;
  return html`<span class="club-clock" role="timer">
    ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} <small>${clock.is_running ? "left" : "paused"}</small>
  </span>`;
}

export function StaleNotice({ response }: { response: unknown }) {
  const isStale = useAgeSeconds(response) > STALE_AFTER_SECONDS;
  return isStale ? html`<p class="note" role="status">Waiting for ${HOST_LABEL}. This may be out of date.</p>` : null;
}

export function ClockSheet({ tournament: { clock, settings }, sendChange, onClose }: SheetProps) {
  const setClock = (body: object) => sendChange("PUT", "/clock", body);
  function handleSubmit(event: SubmitEvent) {
    event.preventDefault();
    const minutes = Number(new FormData(event.target as HTMLFormElement).get("minutes"));
    setClock({ remaining_seconds: 60 * minutes }).then((isAccepted) => isAccepted && onClose());
  }
  return html`<${Sheet} title="Round clock" onClose=${onClose}>
    ${
      clock &&
      html`<p class="centred club-large"><${RoundClock} clock=${clock} /></p>
        <div class="buttons">
          <${Button} onClick=${() => setClock({ is_running: !clock.is_running })}>
            ${clock.is_running ? "Pause" : "Resume"}
          <//>
          <${Button} onClick=${() =>
            setClock({
              is_running: clock.is_running,
              remaining_seconds: Math.max(clock.remaining_seconds, 0) + EXTENSION_SECONDS,
            })}>Add five minutes<//>
        </div>`
    }
    <form class="club-inline" onSubmit=${handleSubmit}>
      <label class="field grow">Minutes
        <input name="minutes" type="number" min="1" max="1440" required
          defaultValue=${settings.round_minutes ?? DEFAULT_ROUND_MINUTES} />
      </label>
      <button type="submit" class="button">${clock ? "Restart" : "Start"}</button>
    </form>
  <//>`;
}
