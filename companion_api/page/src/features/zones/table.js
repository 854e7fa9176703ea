// A game in progress: the board, the phase panel below it, and the sheets.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { showToast } from "../../state/toast.ts";
import { IconButton, Screen, useFetch, useWakeLock } from "../../ui/index.js";
import { PieceSheet, PlayerSheet } from "./adjustments.js";
import { Board } from "./board.js";
import { ChoicePanel } from "./choice.ts";
import { CombatPanel } from "./combat.js";
import { GameOverPanel, MainPanel, RedrawPanel, SelectionPanel, TossPanel } from "./dock.js";
import { Menu } from "./menu.js";
import { usePhotos } from "./photos.ts";
import { CardPicker } from "./picker.js";
import { SeatChoice, saveSeat, useSeat } from "./seats.ts";

const PHASE_PANELS = {
  toss: TossPanel,
  redraw: RedrawPanel,
  main: MainPanel,
  combat: CombatPanel,
  choice: ChoicePanel,
  over: GameOverPanel,
};

function getTitles(view) {
  if (view.phase === "over" || !view.round) return ["Zones", view.players.map(({ name }) => name).join(" v ")];
  const { name } = view.players[view.active];
  if (view.combat) return ["Combat", `${name} attacks ${view.zones[view.combat.zone]}`];
  return [`${name}'s turn`, `Turn ${view.round} · first to ${view.rules.points_to_win}`];
}

export function Table({ table }) {
  const { view, revision } = table;
  const decks = usePhotos(table.id, useFetch(`/zones/${table.id}/cards`).data);
  const chosenSeat = useSeat(table.id);
  const nearSeat = chosenSeat ?? 0;
  useWakeLock(view.phase !== "over");
  // The selection is valid for one revision. The adjustment sheets stay open across revisions.
  const [storedSelection, setStoredSelection] = useState({});
  const [sheet, setSheet] = useState({});
  if (!decks) return null;

  const setSelection = (newSelection) => setStoredSelection({ ...newSelection, revision });
  const selection = storedSelection.revision === revision ? storedSelection : {};
  const closeSheet = () => setSheet({});
  const findPiece = (number) => view.pieces.find((boardPiece) => boardPiece.number === number);
  const getCard = (boardPiece) =>
    boardPiece.token ? { ...boardPiece.token, type: "unit", cost: 0, picture: "unit" } : decks[boardPiece.home][boardPiece.card];
  const piece = findPiece(selection.piece);
  const adjustedPiece = findPiece(sheet.piece);
  const isInProgress = view.round > 0 && view.phase !== "over";
  if (sheet.piece && !adjustedPiece) closeSheet();

  const zoneActionLabels = view.zones.map((_, zone) => {
    if (selection.territory) return "Lay on";
    if (!piece?.may_attack.includes(zone)) return null;
    return view.pieces.some((boardPiece) => boardPiece.zone === zone && getCard(boardPiece).type === "unit")
      ? "Attack"
      : "Take";
  });
  const handleZoneTap = (zone) =>
    table.sendEvents(
      piece ? { kind: "attack", piece: piece.number, zone } : { kind: "play", card: selection.territory.id, zone },
    );

  function handlePieceTap(tappedPiece) {
    if (tappedPiece.may_choose) table.sendEvents({ kind: "choose", piece: tappedPiece.number });
    else if (view.phase === "main") setSelection(tappedPiece === piece ? {} : { piece: tappedPiece.number });
    else if (isInProgress) setSheet({ piece: tappedPiece.number });
  }

  function handleCardPick(card) {
    if (view.play_objections[card.id]) return showToast(view.play_objections[card.id]);
    setSelection(card.type === "territory" ? { territory: card } : {});
    if (card.type !== "territory") table.sendEvents({ kind: "play", card: card.id });
  }

  function swapSeat() {
    saveSeat(table.id, 1 - nearSeat);
    closeSheet();
  }

  const [title, subtitle] = getTitles(view);
  const actions = html`<${IconButton} icon="undo" label="Undo" disabled=${!table.canUndo} onClick=${table.undo} />
    <${IconButton} icon="redo" label="Redo" disabled=${!table.canRedo} onClick=${table.redo} />
    <${IconButton} icon="more" label="Menu" onClick=${() => setSheet({ menu: true })} />`;
  return html`<${Screen} title=${title} subtitle=${subtitle} actions=${actions} class="z-table">
    <${Board} view=${view} getCard=${getCard} nearSeat=${nearSeat} selectedNumber=${piece?.number}
      zoneActionLabels=${zoneActionLabels} onPiece=${handlePieceTap}
      onZone=${handleZoneTap} onPlayer=${(seat) => isInProgress && setSheet({ seat })} />
    <section class="z-dock" aria-label="What to do" data-phase=${view.phase} data-revision=${revision}>
      ${chosenSeat === undefined && html`<${SeatChoice} players=${view.players} tableId=${table.id} />`}
      ${
        piece || selection.territory
          ? html`<${SelectionPanel} piece=${piece} card=${piece ? getCard(piece) : selection.territory}
            sendEvents=${table.sendEvents}
            onAdjust=${() => setSheet({ piece: piece.number })} onCancel=${() => setSelection({})} />`
          : html`<${PHASE_PANELS[view.phase]} table=${table} cards=${decks[view.to_act]}
            onPlay=${() => setSelection({ isPicking: true })} />`
      }
    </section>
    ${selection.isPicking && html`<${CardPicker} table=${table} cards=${decks[view.to_act]} onPick=${handleCardPick}
      onClose=${() => setSelection({})} />`}
    ${isInProgress && adjustedPiece && html`<${PieceSheet} table=${table} piece=${adjustedPiece}
      card=${getCard(adjustedPiece)} onClose=${closeSheet} />`}
    ${isInProgress && "seat" in sheet && html`<${PlayerSheet} table=${table} seat=${sheet.seat}
      cards=${decks[sheet.seat]} onClose=${closeSheet} />`}
    ${sheet.menu && html`<${Menu} table=${table} onSwapSeat=${swapSeat} onClose=${closeSheet} />`}
  <//>`;
}
