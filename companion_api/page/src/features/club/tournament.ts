// One tournament. The laptop-wide key makes a device the organiser's.
import { html } from "htm/preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isStandalone } from "../../state/host.ts";
import { useAccess } from "../../state/keys.ts";
import { navigateTo } from "../../state/navigation.ts";
import { getSettings } from "../../state/settings.ts";
import { Button, Choice, DownloadButton, IconButton, Screen, useIsLaptop } from "../../ui/index.js";
import { RoundClock, StaleNotice } from "./clock.ts";
import { Entrants } from "./entrants.ts";
import { describeProgress, isOpenEnded } from "./format.ts";
import { OrganiserMenu } from "./organiser_menu.ts";
import { getOwnKey, OwnMatches, SignupForm, useOwnView } from "./own_match.ts";
import { Pairings } from "./pairings.ts";
import { describeRankingOrder, Standings } from "./ranking.ts";
import { createChangeSender, usePolledData } from "./requests.ts";
import { endAfterCurrentRound } from "./settings.ts";
import type { SendChange, Tournament } from "./types.ts";

const CURRENT_ROUND = 0;

interface PairButtonProps {
  tournament: Tournament;
  sendChange: SendChange;
  onPair: () => void;
}

function PairButton({ tournament, sendChange, onPair }: PairButtonProps) {
  const [isBusy, setIsBusy] = useState(false);
  async function pairRound() {
    setIsBusy(true);
    // On success the button stays disabled until the new round removes it.
    if (await sendChange("POST", "/rounds")) onPair();
    else setIsBusy(false);
  }
  const canEnd = tournament.round_number > 0 && isOpenEnded(tournament);
  return html`<div class="buttons">
    <${Button} class="primary" icon="swords" disabled=${isBusy} onClick=${pairRound}>
      Pair round ${tournament.round_number + 1}
    <//>
    ${canEnd && html`<${Button} onClick=${() => endAfterCurrentRound(tournament, sendChange)}>End here<//>`}
  </div>`;
}

function StandingsTab({ tournament, ownName }: { tournament: Tournament; ownName?: string }) {
  const path = `/tournaments/${tournament.id}/standings`;
  return html`<${Standings} tournament=${tournament} ownName=${ownName} />
    <small>${describeRankingOrder(tournament)}</small>
    <div class="buttons">
      <${DownloadButton} icon="printer" path="${path}.pdf?paper=${getSettings().paper}">PDF<//>
      <${DownloadButton} path="${path}.csv">Spreadsheet (CSV)<//>
    </div>`;
}

export function TournamentScreen({ id, tab: requestedTab }: { id: string; tab?: string }) {
  const { isGuest } = useAccess();
  const isLaptop = useIsLaptop();
  const [shownRound, setShownRound] = useState(CURRENT_ROUND);
  const [isMenuOpen, setIsMenuOpen] = useState(false);
  const own = useOwnView(id);
  const ownView = own.data?.view;
  const selectedTab = requestedTab ?? (isGuest || getOwnKey(id) ? "me" : undefined);
  // A player's own screen needs only the small view.
  const needsAll = selectedTab !== "me" || !isGuest || (own.data && !ownView);
  const all = usePolledData<Tournament>(Boolean(needsAll) && `/tournaments/${id}?round=${shownRound}`);
  // While another round loads, the screen keeps the last one.
  const lastTournament = useRef<Tournament>(undefined);
  if (all.data || all.error?.status || !needsAll) lastTournament.current = all.data;
  const tournament = lastTournament.current;
  useEffect(() => setShownRound(CURRENT_ROUND), [tournament?.round_number]);
  const overview = tournament ?? ownView;
  const error = all.error ?? own.error;
  const back = isGuest ? "#/" : "#/club";
  if (!overview) {
    return html`<${Screen} title="Tournament" back=${back}><p class="empty">${error?.message}</p><//>`;
  }

  const tab = selectedTab ?? (overview.finished ? "standings" : overview.round_number ? "round" : "players");
  const selectTab = (newTab: string) => navigateTo(`/club/${id}/${newTab}`, { replace: true });
  const tabs = {
    ...(!isStandalone && (isGuest || isLaptop === false || tab === "me") && { me: "My match" }),
    round: "Pairings",
    standings: "Standings",
    ...(!isGuest && { players: "Players" }),
  };
  const sendChange = isGuest ? undefined : createChangeSender(id, all.reload);
  const actions = html`${overview.clock && html`<${RoundClock} clock=${overview.clock} />`}
    ${!isGuest && html`<${IconButton} icon="more" label="Menu" onClick=${() => setIsMenuOpen(true)} />`}`;
  return html`<${Screen} title=${overview.name} subtitle=${describeProgress(overview)} back=${back} actions=${actions}>
    <${Choice} label="Page of the tournament" options=${tabs} value=${tab} onChange=${selectTab} />
    <${StaleNotice} response=${overview} />
    ${
      !isGuest &&
      tournament?.pairing_refusal === null &&
      html`<${PairButton} key=${tournament.revision} tournament=${tournament} sendChange=${sendChange}
        onPair=${() => selectTab("round")} />`
    }
    ${tab === "me" && ownView && html`<${OwnMatches} view=${ownView} reload=${own.reload} />`}
    ${
      tournament &&
      html`${tab === "me" && own.data && !ownView && html`<${SignupForm} tournament=${tournament} onSignup=${own.reload} />`}
      ${
        tab === "round" &&
        html`<${Pairings} tournament=${tournament} sendChange=${sendChange}
          onSelectRound=${(round: number) => setShownRound(round === tournament.round_number ? CURRENT_ROUND : round)} />`
      }
      ${tab === "standings" && html`<${StandingsTab} tournament=${tournament} ownName=${ownView?.standing?.name} />`}
      ${tab === "players" && sendChange && html`<${Entrants} tournament=${tournament} sendChange=${sendChange} />`}
      ${
        isMenuOpen &&
        html`<${OrganiserMenu} tournament=${tournament} sendChange=${sendChange} onClose=${() => setIsMenuOpen(false)} />`
      }`
    }
    <small class="centred">${overview.subtitle}</small>
  <//>`;
}
