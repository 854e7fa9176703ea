"""Builds parsy parsers from rules that are written as template strings.

In a rule, `(a|b)` is a choice, `[a]` is optional, and `{symbol}` is another parser, whose result is passed to
the rule's builder under that name, or under `name` for `{symbol:name}`. An interpolated string is part of the
rule. Words are in the form that `lexer.split_words` gives them.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from string.templatelib import Template
from typing import Any, NamedTuple

from parsy import Parser, Result, fail, match_item, success

from attrition_tabletop.zones.abilities.glossary import Glossary
from attrition_tabletop.zones.abilities.lexer import Word, split_words
from attrition_tabletop.zones.cards.ability import Ability

VOCABULARY: set[str] = set()
"""Every word of every rule."""

# Keeps the recursion within Python's limit, so that a clause is read the same way from any call stack.
_MAX_DEPTH = 34
_RULE_TOKEN = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")
_NO_MATCH = Result.failure(0, "a phrase of the ability language")
_END_OF_RULE = success({})


@dataclass(frozen=True)
class Context:
    """What a clause can refer to, apart from the game."""

    card_name: str
    glossary: Glossary
    parse_unit_ability: Callable[[str, Context], Ability | None]
    open_keywords: tuple[str, ...] = ()  # those whose definitions are being read, the innermost last
    depth: int = 0


class TokenStream(list[Word]):
    def __init__(self, text: str, context: Context) -> None:
        super().__init__(split_words(text, VOCABULARY))
        self.text, self.context, self.depth = text, context, context.depth
        self.results: dict[tuple[int, int], Result] = {}

    def get_text(self, start: int, end: int) -> str:
        """Return the original text of the words from index `start` to before `end`."""
        return self.text[self[start].start : self[end - 1].end]

    def create_inner_context(self, keyword: str = "") -> Context:
        return replace(self.context, open_keywords=(*self.context.open_keywords, keyword), depth=self.depth)


class _Slot(NamedTuple):
    name: str
    parser: Parser


type _Element = str | _Slot | list[list[_Element]]  # a word, another parser, or alternative sequences


class _Alternatives:
    """Tries the parsers that can start at the next word. The longest match wins, or the first of equals."""

    def __init__(self) -> None:
        self._parsers_by_word: dict[str, list[Parser]] = {}
        self._unindexed_parsers: list[Parser] = []

    def add(self, first_words: set[str] | None, parser: Parser) -> None:
        for word in self._parsers_by_word if first_words is None else first_words:
            self._parsers_by_word.setdefault(word, self._unindexed_parsers.copy()).append(parser)
        if first_words is None:
            self._unindexed_parsers.append(parser)

    def match(self, stream: TokenStream, index: int) -> Result:
        best = _NO_MATCH
        word = stream[index] if index < len(stream) else ""
        for parser in self._parsers_by_word.get(word, self._unindexed_parsers):
            result = parser.wrapped_fn(stream, index)
            if result.index > best.index:
                best = result
        return best


class Symbol(Parser):  # type: ignore[misc]
    """A nonterminal. Its result at each index is cached, and it must not be left-recursive."""

    def __init__(self) -> None:
        super().__init__(self._match)
        self._rules = _Alternatives()

    @classmethod
    def from_rule(cls, rule: Template) -> Symbol:
        """Return a symbol for words whose only purpose is to separate others."""
        symbol = cls()
        symbol.add(rule, True)
        return symbol

    def add(self, rule: Template, build: object = None) -> None:
        """Add a rule. `build` is its result, or a function of its slots that returns None to reject a match.

        Without `build`, the result is that of the rule's only slot.
        """
        elements: list[_Element] = [_parse_alternatives(_generate_rule_tokens(rule))]

        def finish(values: dict[str, Any]) -> Parser:
            value = (
                build(**values)
                if callable(build)
                else next(iter(values.values()))
                if build is None
                else build
            )
            return fail("a valid phrase") if value is None else success(value)

        self._rules.add(_find_first_words(elements), _compile(elements, _END_OF_RULE).bind(finish))

    def _match(self, stream: TokenStream, index: int) -> Result:
        key = id(self), index
        if key not in stream.results:
            stream.depth += 1
            stream.results[key] = self._rules.match(stream, index) if stream.depth < _MAX_DEPTH else _NO_MATCH
            stream.depth -= 1
        return stream.results[key]


def _generate_rule_tokens(rule: Template) -> Iterator[str | _Slot]:
    for part in rule:
        if isinstance(part, str) or isinstance(part.value, str):
            yield from _RULE_TOKEN.findall(part if isinstance(part, str) else part.value)
        else:
            yield _Slot(part.format_spec or part.expression, part.value)


def _parse_alternatives(tokens: Iterator[str | _Slot]) -> list[list[_Element]]:
    alternatives: list[list[_Element]] = [[]]
    for token in tokens:
        if token in (")", "]"):
            break
        if token == "|":
            alternatives.append([])
        elif token in ("(", "["):
            alternatives[-1].append(_parse_alternatives(tokens) + ([[]] if token == "[" else []))
        else:
            alternatives[-1].append(token)
            if isinstance(token, str):
                VOCABULARY.add(token)
    return alternatives


def _find_first_words(elements: Sequence[_Element]) -> set[str] | None:
    """Return None if the sequence can be empty or can start with a slot."""
    if not elements or isinstance(first := elements[0], _Slot):
        return None
    if isinstance(first, str):
        return {first}
    words: set[str] = set()
    for alternative in first:
        if (first_words := _find_first_words([*alternative, *elements[1:]])) is None:
            return None
        words |= first_words
    return words


def _compile(elements: Sequence[_Element], rest: Parser) -> Parser:
    """Return a parser of `elements` followed by `rest`. Each alternative includes `rest`, to backtrack."""
    for element in reversed(elements):
        rest = _prepend_element(element, rest)
    return rest


def _prepend_element(element: _Element, rest: Parser) -> Parser:
    if isinstance(element, str):
        return match_item(element, element).bind(lambda _: rest)
    if isinstance(element, _Slot):
        return element.parser.bind(lambda value: rest.map(lambda values: {element.name: value} | values))
    if len(element) == 1:
        return _compile(element[0], rest)
    alternatives = _Alternatives()
    for alternative in element:
        alternatives.add(_find_first_words(alternative), _compile(alternative, rest))
    return Parser(alternatives.match)


def capture_text(parser: Parser) -> Parser:
    """Return a parser whose result is that of `parser`, and the text that it matched."""

    def match(stream: TokenStream, index: int) -> Result:
        result = parser(stream, index)
        if not result.status:
            return result
        return Result.success(result.index, (result.value, stream.get_text(index, result.index)))

    return Parser(match)


def create_terminal(match: Callable[[TokenStream, int], tuple[int, object] | None]) -> Parser:
    """`match` returns the index after the words that it accepts and its result, or None."""

    def parse(stream: TokenStream, index: int) -> Result:
        end_and_value = match(stream, index) if index < len(stream) else None
        return Result.success(*end_and_value) if end_and_value else _NO_MATCH

    return Parser(parse)
