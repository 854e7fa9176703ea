"""Writes tracked Wars incrementally: committed turns as War notation, and questions as comments."""

from collections.abc import Iterator

from attrition_tabletop.chronicle import describe_outcome
from attrition_tabletop.core.cards import RED, Side
from attrition_tabletop.notation import NEXT_WAR_LINE, OPEN_TURN_MARKER, write_war
from attrition_tabletop.war import War
from scanner.tracking.decoding.questions import NOT_PLAYED, Question
from scanner.tracking.tracker import Tracker


def _format_comment(question: Question) -> str:
    minutes, seconds = divmod(int(question.track.start_time), 60)
    text = question.text
    if question.advice is None:
        default, *others = (label.replace(NOT_PLAYED, "not played") for label in question.answers)
        text += f" Written as: {default}. Otherwise: {', '.join(others)}."
    return f"# {minutes}:{seconds:02} {text}"


def _describe_unfinished(war: War) -> str:
    red, black = war.decks
    return f"# The War is not over: Red holds {red} and Black {black}. If it was, a card was missed."


class Transcript:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._war: War | None = None
        self._line_count = self._comment_count = self._record_count = 0
        self._first_side = RED
        """The current colour of the player who began as Red."""
        self._margins: list[int] = []
        """That player's margin in each finished War."""

    def take_new_lines(self) -> Iterator[str]:
        """Yield the lines that have been committed since the last call."""
        yield from self._take_earlier_records()
        if self._tracker.may_revise:
            return
        if self._war is not self._tracker.committed_war:
            self._war = self._tracker.committed_war
            lines = write_war(self._war).splitlines()
            yield from self._skip_written([line for line in lines if OPEN_TURN_MARKER not in line])
        yield from self._take_comments(self._tracker.committed_questions)

    def take_final_lines(self) -> Iterator[str]:
        self._tracker.finish()
        yield from self._take_earlier_records()
        war = self._tracker.war
        yield from self._skip_written(write_war(war).splitlines())
        yield from self._take_comments(self._tracker.committed_questions)
        if not war.history and not war.turn.cards:
            yield "# No card was seen being played."
        elif war.outcome is None or self._record_count:
            yield self._describe_result(war)
        if war.outcome and len(cards := self._tracker.cards_after_end) > 1:
            yield f"# More cards were played after this War ended: {' '.join(map(str, cards))}"

    def _take_earlier_records(self) -> Iterator[str]:
        for war, questions, is_followed_by_swap in self._tracker.earlier_records[self._record_count :]:
            yield from self._skip_written(write_war(war).splitlines())
            yield from self._take_comments(questions)
            yield self._describe_result(war)
            yield NEXT_WAR_LINE
            if is_followed_by_swap:
                self._first_side = self._first_side.enemy
                yield "# The players have swapped colours."
            self._line_count = self._comment_count = 0
            self._record_count += 1

    def _describe_result(self, war: War) -> str:
        """Add `war` to the standing, and describe both in the colours of this War."""
        if war.outcome is None:
            return _describe_unfinished(war)
        self._margins.append(war.outcome.get_signed_margin(self._first_side))
        margins = [margin if self._first_side is RED else -margin for margin in self._margins]
        wins = sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins)
        standing = ", ".join(f"{side.label} {count}" for side, count in zip(Side, wins, strict=True))
        return f"# {describe_outcome(war.outcome)} Wars won: {standing}. Red's margins: {sum(margins):+}."

    def _skip_written(self, lines: list[str]) -> list[str]:
        lines, self._line_count = lines[self._line_count :], len(lines)
        return lines

    def _take_comments(self, questions: list[Question]) -> list[str]:
        questions, self._comment_count = questions[self._comment_count :], len(questions)
        return list(map(_format_comment, questions))
