"""A user's ASP constraints: read and checked once, then asked about one document at a time."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import clingo
from clingo import ast

from semlink import resources
from semlink.errors import InputError
from semlink.inference.logic import minimal_core

MAX_RULE_CHARACTERS = 1_000_000
MOST_GROUND_RULES = 500_000  # for one document
MOST_CONFLICTS = 100_000  # in one of clingo's searches
MOST_CUTS = 50  # of one constraint in one document, in a round

_VIOLATED = "semlink_violated"
_OURS = frozenset(re.findall(r"#defined (\w+)/", resources.asp("rules"))) | {"link", "nil", _VIOLATED}
_TEXT_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|%\*.*?\*%|%[^\n]*', re.DOTALL)
_OUTSIDE = re.compile(r"#\s*(?:script|include)|@|[^\x01-\x7f]")
_PLACE = re.compile(r"<string>:(\d+):[\d:-]+ (?:error|info|note): ")
_HARMLESS = (ast.ASTType.Comment, ast.ASTType.Definition, ast.ASTType.Defined)

Label = tuple[int, int | None]  # a mention's number and a concept's, or None for NIL
Fact = tuple[str, tuple[str | int | clingo.Symbol, ...]]
Cut = tuple[int, list[Label]]  # a constraint's number, and labels that break it if all are taken


def concept_term(number: int) -> clingo.Symbol:
    return clingo.Function("concept", [clingo.Number(number)])


@dataclass(frozen=True)
class Rules:
    name: str  # of the file
    text: str

    def check(self) -> None:
        """Raises an InputError that names the line."""
        self._ground([], strict=True)

    def reads(self, predicate: str) -> bool:
        return predicate in _parsed(self).words

    def describe(self, constraint: int) -> str:
        line = _parsed(self).lines[constraint]
        return f"the rule at {self.name}, line {line}"

    def impossible(self, facts: Iterable[Fact]) -> list[Cut]:
        """Each label that some constraint rules out, whatever the other mentions take."""
        control, literals, constraints = self._ground(facts)
        control.configuration.solve.enum_mode, control.configuration.solve.models = "brave", 0  # type: ignore[union-attr]
        cuts: list[Cut] = []
        possible: set[clingo.Symbol] = set()
        for constraint, violated in constraints.items():
            possible.clear()
            result = control.solve([-violated], on_last=lambda model: possible.update(model.symbols(shown=True)))
            if result.unsatisfiable:
                return [(constraint, [])]
            if result.exhausted:  # past the limit nothing is known, and the cuts do the work
                cuts += [(constraint, [label]) for label in literals if _atom(label) not in possible]
        return cuts

    def broken(self, facts: Iterable[Fact], taken: list[Label]) -> list[Cut]:
        """Minimal sets of the taken labels that break a constraint. Cutting the whole answer would take many rounds."""
        control, literals, constraints = self._ground(facts)
        label_of = {literals[label]: label for label in taken if literals[label]}
        cuts: list[Cut] = []
        for constraint, violated in constraints.items():
            cores: list[list[int]] = []
            spared: list[frozenset[int]] = [frozenset()]  # leaving out a label of a core finds the next core
            while spared and len(cores) < MOST_CUTS:
                without = spared.pop(0)
                core = minimal_core(control, [one for one in label_of if one not in without], (-violated,))
                if core is not None and core not in cores:
                    cores.append(core)
                    spared += [without | {literal} for literal in core]
            cuts += [(constraint, [label_of[literal] for literal in core]) for core in cores]
        return cuts

    def _ground(
        self, facts: Iterable[Fact], *, strict: bool = False
    ) -> tuple[clingo.Control, dict[Label, int], dict[int, int]]:
        """With the literal of each label, which is 0 if it is certain, and of each constraint that can be broken."""
        messages: list[str] = []
        control = clingo.Control([f"--solve-limit={MOST_CONFLICTS}"], logger=_collecting(messages), message_limit=5)
        control.register_observer(_Budget(self.name))
        try:
            with control.backend() as backend:
                for name, arguments in facts:
                    backend.add_rule([backend.add_atom(clingo.Function(name, list(map(_term, arguments))))])
            control.add(resources.asp("rules") + "#show link/2. #show nil/1.")
            with ast.ProgramBuilder(control) as builder:
                for statement in _parsed(self).statements:
                    builder.add(statement)
            control.ground()
        except RuntimeError:
            raise self._refusal(messages, "Correct the rule") from None
        if strict and (unknown := [one for one in messages if "does not occur in any rule head" in one]):
            raise self._refusal(unknown, "Check the name and its number of arguments against the documented facts")
        atoms, literals = control.symbolic_atoms, dict[Label, int]()
        for atom in (*atoms.by_signature("link", 2), *atoms.by_signature("nil", 1)):
            mention, *concept = atom.symbol.arguments
            label = mention.number, concept[0].arguments[0].number if concept else None
            literals[label] = 0 if atom.is_fact else atom.literal
        violations = atoms.by_signature(_VIOLATED, 1)
        return control, literals, dict(sorted((one.symbol.arguments[0].number, one.literal) for one in violations))

    def _refusal(self, messages: list[str], remedy: str) -> InputError:
        first = next((message for message in messages if ": error: " in message), "".join(messages[:1]))
        line = f", line {found[1]}" if (found := _PLACE.search(first)) else ""
        cause = " ".join(re.sub(rf"{_VIOLATED}\(\d+\)|\[#inc_base\];", "", _PLACE.sub("", first)).split())
        return InputError(f"{self.name}{line}: {cause}. {remedy}.")


@dataclass(frozen=True)
class _Parsed:
    statements: list[ast.AST]
    lines: list[int]  # of each constraint
    words: frozenset[str]


@lru_cache(maxsize=16)
def _parsed(rules: Rules) -> _Parsed:
    def refusal(line: int, cause: str) -> InputError:
        return InputError(f"{rules.name}, line {line}: {cause}")

    code = _TEXT_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), rules.text)
    # Before parsing, which would already read an included file.
    if found := _OUTSIDE.search(code):
        cause = "Scripts, @ calls and #include are not run. Write plain rules, in one file."
        if not found[0].startswith(("#", "@")):
            cause = f'{found[0]!a} may stand only in a string. Put text in straight quotes: "so".'
        raise refusal(code.count("\n", 0, found.start()) + 1, cause)
    read: list[ast.AST] = []
    messages: list[str] = []
    try:
        ast.parse_string(rules.text, read.append, logger=_collecting(messages))
    except RuntimeError:
        raise rules._refusal(messages, "Correct the rule; each ends with a full stop") from None
    lines: list[int] = []
    statements = read[:1]  # the first opens the base program
    for statement in read[1:]:
        line = statement.location.begin.line
        if statement.ast_type == ast.ASTType.Rule and statement.head.ast_type == ast.ASTType.Literal:
            head = re.match(r"#?\w*", str(statement.head))[0]  # type: ignore[index]
            if head in _OURS:
                raise refusal(line, f"{head} is given by semlink. Derive a predicate of your own, or forbid with :-")
            if head in ("#false", "violation"):
                mark = ast.SymbolicTerm(statement.location, clingo.Function(_VIOLATED, [clingo.Number(len(lines))]))
                statements.append(statement.update(head=statement.head.update(atom=ast.SymbolicAtom(mark))))
                lines.append(line)
                continue
        elif statement.ast_type in (ast.ASTType.ShowSignature, ast.ASTType.ShowTerm):
            continue
        elif statement.ast_type not in _HARMLESS:
            raise refusal(line, "Only facts, normal rules and constraints can stand here. Forbid an answer with :-")
        statements.append(statement)
    if not lines:
        raise InputError(f"{rules.name} has no constraint, so it would change nothing. Forbid an answer with :-")
    return _Parsed(statements, lines, frozenset(re.findall(r"\w+", code)))


class _Budget(clingo.Observer):
    """Grounding cannot be interrupted from outside, but an observer's exception ends it."""

    def __init__(self, name: str) -> None:
        self._name, self._left = name, MOST_GROUND_RULES

    def rule(self, *_: Any) -> None:
        self._left -= 1
        if self._left < 0:
            raise InputError(
                f"{self._name} has over {MOST_GROUND_RULES:,} ground rules for one document. Look for endless "
                "recursion, or for a rule over three or more mentions, and narrow it."
            )


def _collecting(messages: list[str]) -> Callable[[clingo.MessageCode, str], None]:
    return lambda _, message: messages.append(message)


def _term(value: str | int | clingo.Symbol) -> clingo.Symbol:
    """Text becomes a string through the API, and is never parsed."""
    if isinstance(value, str):
        return clingo.String(value.replace("\0", " "))
    return clingo.Number(value) if isinstance(value, int) else value


def _atom(label: Label) -> clingo.Symbol:
    mention, concept = label
    if concept is None:
        return clingo.Function("nil", [clingo.Number(mention)])
    return clingo.Function("link", [clingo.Number(mention), concept_term(concept)])
