"""Reads typed notation into an expression."""

import re
from functools import lru_cache

from .errors import DiceError
from .expression import MAX_LENGTH, Expression
from .pool_parser import DICE, RELATION, check_dice_count, read_comparison, read_pool
from .scanner import END_OF_WORD, Scanner, quoted
from .terms import MAX_TOTAL, Comparison, Keep, Negation, Operation, Pool, Term, bounds, pools

MAX_NESTING = 20

NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+"
_CHAT_COMMAND = rf"/(?:gm|g|b)?r(?:oll)?{END_OF_WORD}"
_ADVANTAGE = r"(?:with\s+)?(?:(adv)(?:antage)?|dis(?:adv(?:antage)?)?)(?!\w|-[a-z]{2})"

# A label may not start like this: it would hide a slip such as "2d6 1d8", "1d20 5" or "1d20+5 kh1".
_STRAY_NOTATION = (
    rf"[(\s]*+{DICE}|[0-9]+(?!\w|-[^\W\d])|[)\]!]|\[(?!.*\])|[^\w\s(\[\"'“‘]\s*[0-9]|(?:{RELATION}){END_OF_WORD}"
    r"|(?:[kd][hl]?|r[or]?|cs|x|vs)(?:[0-9<>=]|$)|(?:[kd][hl]|r[or]|cs)\b"
)


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Read dice notation, or raise a DiceError that says what is wrong with it."""
    _check_length(text)
    text = text.strip()
    if text.startswith("[[") and text.endswith("]]") and text.count("[[") == 1:
        text = text[2:-2].strip()
    expression = _Parser(text).expression()
    _check_length(expression.notation)  # It is saved and read again, and d6 grows to 1d6.
    return expression


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise DiceError(f"The roll is too long: the limit is {MAX_LENGTH} characters.")


class _Parser:
    """Recursive descent: an expression is a sum of products of signed atoms, then a test, then a label."""

    def __init__(self, text: str) -> None:
        self._scanner = Scanner(text)
        self._tags: list[str] = []
        self._advantage: Keep | None = None

    def expression(self) -> Expression:
        term = self._sum(depth=0)
        test = self._test()
        self._suffixes()
        label = self._label() or ", ".join(dict.fromkeys(self._tags))
        if self._advantage:
            term = _with_advantage(term, self._advantage)
        check_dice_count(sum(pool.size * pool.digits for pool in pools(term)))
        return Expression(term, test, label, *bounds(term))

    def _sum(self, depth: int) -> Term:
        if depth > MAX_NESTING:
            raise DiceError(f"Too many nested brackets: the limit is {MAX_NESTING}.")
        if self._scanner.peek("/"):
            self._scanner.take(_CHAT_COMMAND)
        term = self._product(depth)
        while match := self._scanner.take("([-+])"):
            symbol, right = match[1], self._product(depth)
            if isinstance(right, Negation):  # 1d20+-1 is 1d20 - 1.
                symbol, right = "-" if symbol == "+" else "+", right.term
            term = Operation(symbol, term, right)
        return term

    def _product(self, depth: int) -> Term:
        term = self._signed(depth)
        while match := self._scanner.take(r"(/)|\*|x(?=[-+\s]*(?:[0-9(]|d[0-9%f]))"):
            term = Operation(match[1] or "*", term, self._signed(depth))
        return term

    def _signed(self, depth: int) -> Term:
        signs = self._scanner.take(r"[-+][-+\s]*")
        term = self._atom(depth)
        tag = self._suffixes()
        if tag and isinstance(term, Pool):
            term = term._replace(tag=tag)
        if signs and signs[0].count("-") % 2:
            return term.term if isinstance(term, Negation) else Negation(term)
        return term

    def _atom(self, depth: int) -> Term:
        if pool := read_pool(self._scanner):
            return pool
        if number := self._scanner.take(f"({NUMBER})"):
            return int(number[1].replace(",", ""))
        if opening := self._scanner.take(r"(\()|\[\["):
            term = self._sum(depth + 1)
            closing = ")" if opening[1] else "]]"
            if not self._scanner.take(re.escape(closing)):
                raise self._scanner.expected(f"a closing {closing}")
            return term
        raise self._scanner.expected("dice such as 2d6, or a number")

    def _suffixes(self) -> str:
        """Read any [tag], adv or dis, which may follow any part of the roll. Gives the tag."""
        tag = ""
        while self._scanner.peek(r"[\[adw]"):
            if match := self._scanner.take(r"\[([^\[\]]*)\]"):
                tag = " ".join(self._scanner.typed(match, 1).split())
                self._tags += [tag] if tag else []
            elif match := self._scanner.take(_ADVANTAGE):
                if self._advantage:
                    raise DiceError("Give adv or dis only once.")
                self._advantage = Keep(1, highest=bool(match[1]))
            else:
                break
        return tag

    def _test(self) -> Comparison | None:
        if not self._scanner.rest:
            return None
        match = self._scanner.take(rf"({RELATION}){END_OF_WORD}|vs\.?\s*(?:dc|tn|ac)?(?=[-+\s]*[0-9])")
        if not match:
            return None
        test = read_comparison(self._scanner, match[1] or ">=")
        if self._scanner.peek(r"[-+*/]|d\s*[0-9%]"):
            raise DiceError("A target must be one plain number, as in 3d6 + 2 vs 11.")
        if abs(test.target) > MAX_TOTAL:
            raise DiceError(f"That target is too large: totals stop at {MAX_TOTAL:,}.")
        return test

    def _label(self) -> str:
        rest = self._scanner.rest
        if not rest:
            return ""
        if self._scanner.take("#"):
            return " ".join(self._scanner.rest.split())
        if not rest[0].isspace():
            raise DiceError(f"Cannot read {quoted(rest.split()[0])} as part of the roll. A label needs a space first.")
        if self._scanner.peek(_STRAY_NOTATION):
            raise DiceError(f"Cannot read {quoted(rest)} here. Join it on with a sign, or put # before a label.")
        return " ".join(rest.split())


def _with_advantage(term: Term, keep: Keep) -> Term:
    """Turn the roll's one d20 into the better or worse of two."""
    d20s = [pool for pool in pools(term) if pool.faces == range(1, 21)]
    if len(d20s) != 1 or d20s[0].size != 1 or d20s[0].success:
        raise DiceError("adv and dis need a roll that adds exactly one d20. For other dice, keep one: 2d6kh1.")

    def doubled(part: Term) -> Term:
        match part:
            case Negation(inner):
                return Negation(doubled(inner))
            case Operation(symbol, left, right):
                return Operation(symbol, doubled(left), doubled(right))
        return d20s[0]._replace(size=2, keep=keep) if part is d20s[0] else part

    return doubled(term)
