"""War notation: one turn per line, and keyword lines for events that were not entered card by card."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial
from json import detect_encoding
from os import PathLike
from pathlib import Path

from attrition_tabletop import reports
from attrition_tabletop.core.cards import BySide, Card, Side
from attrition_tabletop.core.notes import CasualtiesNamed, Deed, Ending, Feat, Note, ReserveSpent, Resync
from attrition_tabletop.core.rules import STANDARD_RULES
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.errors import InputError
from attrition_tabletop.rules_text import format_rules, parse_rules
from attrition_tabletop.war import UNSEEN, Phase, RuleError, War

MAX_RECORD_LENGTH = 1_000_000
MAX_WARS_PER_FILE = 1_000
MAX_LINE_LENGTH = 1_000
"""Excluding the comment. All 52 cards need under 300 characters."""
OPEN_TURN_MARKER = "..."
NEXT_WAR_LINE = "next war"
"""Separates the Wars of one file."""
Tokens = list[str]

# Phones append a variation selector to suit symbols; concatenated files contain byte-order marks.
_INVISIBLE_PATTERN = re.compile("[\ufe0e\ufe0f\ufeff\u200b]")
_TURN_NUMBER_PATTERN = re.compile(r"^[0-9]{1,2}[.):]")
_TOKEN_PATTERN = re.compile(r"\.{3,}|[^\s,;:|\".]+|\.+")


def load_war(path: str | PathLike[str]) -> War:
    """Read the War record at `path`. An `InputError` has the path and the line number."""
    return _load_record(path, read_war)


def load_wars(path: str | PathLike[str]) -> tuple[War, ...]:
    """Read a file of one or more War records, separated by `next war` lines."""
    return _load_record(path, read_wars)


def read_war(text: str) -> War:
    """Replay the record `text`. An `InputError` has the line number."""
    (war,) = _replay_records(text, allows_several=False)
    return war


def read_wars(text: str) -> tuple[War, ...]:
    """Replay one or more records, separated by `next war` lines."""
    return tuple(_replay_records(text, allows_several=True))


def _load_record[T](path: str | PathLike[str], read_text: Callable[[str], T]) -> T:
    with Path(path).open("rb") as file:
        data = file.read(MAX_RECORD_LENGTH + 1)
    try:
        if len(data) > MAX_RECORD_LENGTH:
            raise InputError(f"a War record is at most {MAX_RECORD_LENGTH:,} bytes", code="record_too_long")
        return read_text(data.decode(detect_encoding(data), errors="replace"))
    except InputError as error:
        error.path = path
        raise


def _replay_records(text: str, *, allows_several: bool) -> list[War]:
    if len(text) > MAX_RECORD_LENGTH:
        raise InputError(
            f"a War record holds at most {MAX_RECORD_LENGTH:,} characters", code="record_too_long"
        )
    # TextEdit saves RTF by default.
    if "\0" in text or text.startswith("{\\rtf"):
        raise InputError("this is not a War record: save it as plain text", code="not_plain_text")
    earlier_wars: list[War] = []
    war, open_line_number = War(), 0
    for line_number, line in enumerate(re.split("\r\n|\r|\n", text), 1):
        try:
            if not (tokens := _tokenize_line(line)):
                continue
            if " ".join(tokens).lower() == NEXT_WAR_LINE:
                if not allows_several:
                    raise InputError(
                        "a second War begins here, and only one was expected", code="several_wars"
                    )
                if len(earlier_wars) + 1 == MAX_WARS_PER_FILE:
                    raise InputError(
                        f"a file holds at most {MAX_WARS_PER_FILE:,} Wars", code="record_too_long"
                    )
                earlier_wars.append(war)
                war, open_line_number = War(), 0
                continue
            if open_line_number:
                raise InputError(
                    f"line {open_line_number} ends in '{OPEN_TURN_MARKER}', which only the last turn may",
                    code="open_turn_not_last",
                )
            if tokens[0].lower() in _KEYWORDS:
                war = _apply_keyword_line(war, tokens)
            elif tokens[-1].startswith(OPEN_TURN_MARKER):
                war, open_line_number = _show_cards(war, tokens[:-1]), line_number
            else:
                war = _close_turn(_show_cards(war, tokens))
        except InputError as error:
            error.line_number = line_number
            raise
    return [*earlier_wars, war]


def write_war(war: War) -> str:
    """Return the record that `read_war` parses back into `war`."""
    lines = [_format_entry(entry) for entry in war.history]
    limits = [
        f"{side} {remaining + spent}"
        for side, remaining, spent in zip(Side, war.reserves, war.challenges, strict=True)
        if remaining is not None
    ]
    if limits:
        lines.insert(0, " ".join(["reserves", *limits]))
    if war.rules != STANDARD_RULES:
        lines.insert(0, f"rules {format_rules(war.rules)}")
    if war.outcome is None:
        if war.turn.cards:
            lines.append(f"{_format_entry(war.turn)} {OPEN_TURN_MARKER}")
    elif war.outcome.ending is Ending.ABANDONED:
        lines.append("abandon")
    elif war.outcome.ending is Ending.REPORTED:
        lines.append(
            f"result {war.outcome.winner} {war.outcome.margin}" if war.outcome.winner else "result tie"
        )
    return "".join(f"{line}\n" for line in lines)


def play(war: War, move: str) -> War:
    """Apply one `move`: a card, `?`, `concede`, `unseen`, or a keyword line."""
    tokens = _tokenize_line(move)
    match [token.lower() for token in tokens]:
        case ["concede"]:
            return war.concede()
        case ["unseen"]:
            return war.leave_unseen()
        case [keyword, *_] if keyword in _KEYWORDS:
            return _apply_keyword_line(war, tokens)
        case [_]:
            return war.show(tokens[0])
    raise InputError(
        f"{move[:40]!r} is not a move: give one card, '?', concede, unseen or a keyword line",
        code="invalid_move",
    )


def _tokenize_line(line: str) -> Tokens:
    content = line.partition("#")[0].strip()
    if len(content) > MAX_LINE_LENGTH:
        raise InputError(
            f"a line holds one turn, in at most {MAX_LINE_LENGTH:,} characters", code="line_too_long"
        )
    # NFKC converts a word processor's ellipsis and no-break spaces to ASCII.
    normalized = _INVISIBLE_PATTERN.sub("", unicodedata.normalize("NFKC", content))
    return _TOKEN_PATTERN.findall(_TURN_NUMBER_PATTERN.sub("", normalized))


def _show_cards(war: War, tokens: Tokens) -> War:
    initial_war = war
    if tokens and len(tokens[0]) > 3 and tokens[0].isalpha():
        token, keywords = tokens[0][:20], ", ".join(_KEYWORDS)
        raise InputError(
            t"{token!r} is not a card or a keyword ({keywords})",
            code="invalid_keyword",
            hint="start a comment with #",
        )
    for token in tokens:
        card = None if token == UNSEEN else Card(token)
        if war.history is not initial_war.history:
            extra_card, rule = card or UNSEEN, _explain_settlement(initial_war, war.turns[-1])
            raise RuleError(t"{extra_card} is one card too many: {rule}", code="extra_card")
        war = war.show(card)
    return war


def _explain_settlement(initial_war: War, turn: Turn) -> str:
    if turn.decisive is None:
        return "the War ended there, because a deck could not pay for a Battle layer"
    if turn.layers:
        return f"the loser of this Battle had {len(turn.hidden)} hidden cards"
    if turn.challenger:
        return "there is no second Challenge in a turn"
    return str(initial_war.get_challenge_refusal(turn.decisive.side.enemy, *turn.cards))


def _close_turn(war: War) -> War:
    """End a line's turn: its loser concedes, or leaves the remaining hidden casualties unknown."""
    if war.phase is Phase.CHALLENGE:
        return war.concede()
    if war.phase is Phase.CASUALTIES:
        return war.leave_unseen()
    if war.phase is Phase.OVER or not war.turn.cards:
        return war
    reason = "a Clash needs a card of each colour"
    if war.phase is Phase.BATTLE:
        reason = "equal ranks start a Battle, which needs a champion of each colour"
    raise RuleError(
        reason,
        code="incomplete_turn",
        hint=f"end the line with '{OPEN_TURN_MARKER}' if the turn is still open",
    )


def _format_entry(entry: Turn | Note) -> str:
    tokens: tuple[object, ...]
    match entry:
        case Turn(cards=cards, hidden=hidden):
            tokens = (*cards, *(card or UNSEEN for card in hidden))
        case ReserveSpent(side):
            tokens = ("reserve", side)
        case Deed(feat, hero, other):
            tokens = (feat, hero, other) if other else (feat, hero)
        case CasualtiesNamed(cards):
            tokens = ("boneyard", *cards)
        case Resync(cards, decks):
            tokens = ("resync", "red", decks.red, "black", decks.black, *cards)
    return " ".join(map(str, tokens))


class _KeywordSyntaxError(Exception):
    """The arguments of a keyword line do not match its syntax."""


def _apply_keyword_line(war: War, tokens: Tokens) -> War:
    keyword, *arguments = tokens
    apply_keyword, usage = _KEYWORDS[keyword.lower()]
    try:
        return apply_keyword(war, [token.lower() for token in arguments])
    except _KeywordSyntaxError:
        raise InputError(t"write this line as {usage}", code="invalid_keyword_arguments") from None


def _parse_side_counts(tokens: Tokens) -> tuple[BySide[int | None], Tokens]:
    """Parse a leading `red 5 black 3`, where each side is optional. Return the counts and the rest."""
    counts: BySide[int | None] = BySide(None, None)
    while tokens and tokens[0] in tuple(Side):
        side = Side(tokens[0])
        if len(tokens) < 2 or not re.fullmatch(r"\+?[0-9]{1,3}", tokens[1]) or counts.of(side) is not None:
            raise _KeywordSyntaxError
        counts, tokens = counts.with_value(side, int(tokens[1])), tokens[2:]
    return counts, tokens


def _apply_reserves(war: War, tokens: Tokens) -> War:
    limits, extra_tokens = _parse_side_counts(tokens)
    if extra_tokens or not tokens:
        raise _KeywordSyntaxError
    if war != War(rules=war.rules):
        raise RuleError("the reserves are given once, before the first turn", code="reserves_not_first")
    return War(reserves=limits, rules=war.rules)


def _apply_rules(war: War, tokens: Tokens) -> War:
    if war != War(reserves=war.reserves):
        raise RuleError("the rules are given once, before the first turn", code="rules_not_first")
    if not tokens:
        raise _KeywordSyntaxError
    return War(reserves=war.reserves, rules=parse_rules(" ".join(tokens)))


def _apply_reserve(war: War, tokens: Tokens) -> War:
    if tokens not in (["red"], ["black"]):
        raise _KeywordSyntaxError
    return reports.spend_reserve(war, Side(tokens[0]))


def _apply_result(war: War, tokens: Tokens) -> War:
    if tokens == ["tie"]:
        return reports.report_result(war, None)
    counts, extra_tokens = _parse_side_counts(tokens)
    if extra_tokens or len(tokens) != 2:
        raise _KeywordSyntaxError
    winner = Side(tokens[0])
    return reports.report_result(war, winner, counts.of(winner) or 0)


def _apply_deed(feat: Feat, war: War, tokens: Tokens) -> War:
    if len(tokens) not in (1, 2):
        raise _KeywordSyntaxError
    return reports.note_deed(war, feat, *map(Card, tokens))


def _apply_boneyard(war: War, tokens: Tokens) -> War:
    return reports.name_casualties(war, map(Card, tokens))


def _apply_resync(war: War, tokens: Tokens) -> War:
    decks, cards = _parse_side_counts(tokens)
    return reports.resync(war, map(Card, cards), decks)


def _apply_abandon(war: War, tokens: Tokens) -> War:
    if tokens:
        raise _KeywordSyntaxError
    return reports.abandon(war)


_KEYWORDS: dict[str, tuple[Callable[[War, Tokens], War], str]] = {
    "rules": (_apply_rules, "'rules layer-size=2 lowest-rank=7', leaving out what is standard"),
    "reserves": (_apply_reserves, "'reserves red 5 black 5', leaving out a side that has no limit"),
    "reserve": (_apply_reserve, "'reserve red' or 'reserve black'"),
    "result": (_apply_result, "'result red 7', with the winner and its cards left, or 'result tie'"),
    "assassination": (partial(_apply_deed, Feat.ASSASSINATION), "'assassination 2H AS'"),
    "rescue": (partial(_apply_deed, Feat.RESCUE), "'rescue KD 6H', with the Reinforcement first"),
    "boneyard": (_apply_boneyard, "'boneyard 5H 7D'"),
    "resync": (_apply_resync, "'resync red 12 black 9 5H 7D', where the deck counts are optional"),
    "abandon": (_apply_abandon, "'abandon', alone"),
}
