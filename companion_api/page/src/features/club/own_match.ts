// A player's own screen: signing up, the current match, and the earlier ones.
import { html } from "htm/preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, fetchJson, postJson } from "../../api/client.ts";
import { getUrlKey, isGuestKey, saveKey } from "../../state/keys.ts";
import { navigateTo } from "../../state/navigation.ts";
import { createPersistentStore } from "../../state/store.ts";
import { runWithErrorToast } from "../../state/toast.ts";
import { Button, Screen } from "../../ui/index.js";
import { describeMatch, formatPoints } from "./format.ts";
import { createChangeSender, openMatchTable, useData, usePolledData } from "./requests.ts";
import { ResultSheet } from "./result_sheet.ts";
import { includesText } from "./search.ts";
import type { Match, OwnView, Tournament } from "./types.ts";

const MAX_SUGGESTION_COUNT = 12;

const playerKeys = createPersistentStore<Record<string, string>>("tournament-keys", {});
/** The secret with which this browser signs up, so that a repeated request returns the same key. */
const signupId = createPersistentStore("signup-id", "");

function savePlayerKey(tournamentId: string, key: string) {
  if (playerKeys.get()[tournamentId] !== key) playerKeys.set({ ...playerKeys.get(), [tournamentId]: key });
}

export const getOwnKey = (tournamentId: string) => playerKeys.get()[tournamentId];

/** Resolves to an object without `view` unless the saved key, or the one in the URL, is a player's. */
async function fetchOwnView(tournamentId: string, path: string): Promise<{ view?: OwnView }> {
  for (const key of [getOwnKey(tournamentId) ?? "", getUrlKey()].filter(isGuestKey)) {
    try {
      const view = await fetchJson<OwnView>(path, { key });
      if (!view.standing) continue;
      savePlayerKey(tournamentId, key);
      return { view };
    } catch (error) {
      if (!(error instanceof ApiError && [401, 403].includes(error.status))) throw error;
    }
  }
  return {};
}

export const useOwnView = (tournamentId: string) =>
  usePolledData(`/tournaments/${tournamentId}/me`, (path) => fetchOwnView(tournamentId, path));

export function SignupForm({ tournament, onSignup }: { tournament: Tournament; onSignup: () => void }) {
  const [name, setName] = useState("");
  const suggestions = tournament.players.filter(
    (player) => !player.has_phone && player.name !== name && includesText(player.name, name),
  );
  function handleSubmit(event: SubmitEvent) {
    event.preventDefault();
    // `crypto.randomUUID` is unavailable over plain HTTP.
    if (!signupId.get()) signupId.set(crypto.getRandomValues(new Uint32Array(4)).join("-"));
    runWithErrorToast(async () => {
      const body = { name, id: signupId.get() };
      const { key } = await postJson<{ key: string }>(`/tournaments/${tournament.id}/signup`, body);
      saveKey(key, { isGuest: true });
      savePlayerKey(tournament.id, key);
      // "Open in browser" in a QR app passes on only the URL.
      navigateTo(`/club/${tournament.id}/me?key=${key}`, { replace: true });
      onSignup();
    });
  }
  return html`<form class="panel stack" onSubmit=${handleSubmit}>
    <h2>Who is playing on this phone?</h2>
    <label class="field">Your name
      <input required maxlength="40" autocomplete="off" value=${name}
        onInput=${(event: Event) => setName((event.target as HTMLInputElement).value)} />
    </label>
    <ul class="club-names">
      ${suggestions
        .slice(0, MAX_SUGGESTION_COUNT)
        .map(
          (player) =>
            html`<li><button type="button" onClick=${() => setName(player.name)}>${player.name}</button></li>`,
        )}
    </ul>
    <button type="submit" class="button primary">Sign up</button>
  </form>`;
}

function CurrentMatch({ view, match, reload }: { view: OwnView; match: Match; reload: () => void }) {
  const [winner, setWinner] = useState<string>();
  const key = getOwnKey(view.id);
  const sendChange = createChangeSender(view.id, reload, key);
  const seat = match.players.indexOf(view.standing?.name ?? "");
  const { result } = match;
  if (match.status === "bye") return html`<p class="panel centred club-large">You have a bye in this round.</p>`;
  const openTable = () => runWithErrorToast(() => openMatchTable(view.id, match, key));
  const resultPath = `/matches/${match.id}/result`;
  return html`<section class="panel stack centred" aria-label="Your match" aria-live="polite">
      <h2 class="club-own-table">Table ${match.table_number}</h2>
      <p class="club-large">You are <b>${seat ? "Black" : "Red"}</b> against <b><bdi>${match.players[1 - seat]}</bdi></b></p>
      ${(result || match.replay_count > 0) && html`<p class="note">${describeMatch(match, view.terms.war_count)}</p>`}
      ${
        (!result || result.source === "table") &&
        html`<${Button} class=${result ? "" : "primary"} icon="swords" onClick=${openTable}>Open the match<//>`
      }
      ${
        result?.source === "player" &&
        html`<${Button} icon="undo" onClick=${() => sendChange("DELETE", resultPath)}>Clear the result<//>`
      }
    </section>
    ${
      !result &&
      html`<section>
        <h2 class="rubric">Played without the phone?</h2>
        <div class="buttons">
          ${match.players.map((name) => html`<${Button} onClick=${() => setWinner(name)}>${name} won<//>`)}
          ${
            view.format !== "knockout" &&
            html`<${Button} onClick=${() => sendChange("PUT", resultPath, { winner: null })}>A draw<//>`
          }
        </div>
        ${
          winner &&
          html`<${ResultSheet} match=${match} winner=${winner} marginRange=${view.margin_range}
            sendChange=${sendChange} onClose=${() => setWinner(undefined)} />`
        }
      </section>`
    }`;
}

function describeAbsence(view: OwnView) {
  if (view.finished) return "The tournament is over.";
  if (view.is_eliminated || view.standing?.dropped) return "You are out of the tournament.";
  return `You are signed up. Your table appears here when round ${view.round_number + 1} is paired.`;
}

export function OwnMatches({ view, reload }: { view: OwnView; reload: () => void }) {
  const { standing, matches } = view;
  const currentMatch = matches.find(({ round }) => round === view.round_number);
  const earlierMatches = matches.filter((match) => match !== currentMatch);
  return html`<p class="centred">
      <b><bdi>${standing?.name}</bdi></b>
      ${standing && view.round_number > 0 && ` · rank ${standing.rank} of ${view.player_count} · points: ${formatPoints(standing.points)}`}
    </p>
    ${
      currentMatch
        ? html`<${CurrentMatch} key=${currentMatch.players.join()} view=${view} match=${currentMatch} reload=${reload} />`
        : html`<p class="panel centred" role="status">${describeAbsence(view)}</p>`
    }
    ${
      earlierMatches.length > 0 &&
      html`<section>
        <h2 class="rubric">Earlier rounds</h2>
        <ul class="list">
          ${earlierMatches.toReversed().map(
            (match) => html`<li class="row"><span class="grow">
              <b>${match.players.join(" v ")}</b>
              <small>Round ${match.round} · ${describeMatch(match, view.terms.war_count)}</small>
            </span></li>`,
          )}
        </ul>
      </section>`
    }`;
}

/** Opens the table of the pairing slip whose key is in the URL. */
export function SlipScreen({ tournamentId }: { tournamentId: string }) {
  const key = getUrlKey();
  const { data: view, error } = useData(`/tournaments/${tournamentId}/me`, (path) => fetchJson<OwnView>(path, { key }));
  const [refusal, setRefusal] = useState("");
  useEffect(() => {
    const match = view?.matches.at(-1);
    if (match) openMatchTable(tournamentId, match, key, { replace: true }).catch(({ message }) => setRefusal(message));
  }, [view]);
  const message = error?.status === 401 ? "This pairing has changed. Ask the organiser." : (error?.message ?? refusal);
  return html`<${Screen} title=${view?.name ?? "Pairing slip"} back="#/club/${tournamentId}">
    <p class="empty" role="status">${message}</p>
  <//>`;
}
