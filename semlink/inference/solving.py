"""MAP inference: prune, solve each tranche, check."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np

from semlink.arrays import MISSING, Floats, Ints, group_maxima, group_sums
from semlink.inference.checking import check
from semlink.inference.network import NIL, Answer, Network
from semlink.inference.problem import SCALE, Problem, compact
from semlink.inference.program import Choice
from semlink.inference.pruning import prune
from semlink.inference.tranches import solve_tranches
from semlink.progress import Advance

BLOCK_MENTIONS = 3_000  # independent parts share a run of clingo; this changes no answer

Solved = tuple[Ints, Answer]
Block = tuple[Problem, Ints]  # with the scope of each of its atoms
Mapper = Callable[[Callable[[Block], Solved], Iterable[Block]], Iterator[Solved]]


def solve(
    network: Network, mapper: Mapper = map, advance: Advance = lambda mentions: None, *, checked: bool = True
) -> Answer:
    """Only training, whose answers nobody sees, goes without the check."""
    problem = compact(network)
    parts = problem.independent_parts()
    blocks = (np.cumsum(np.bincount(parts)) // BLOCK_MENTIONS)[parts]
    atoms, nil_clusters, tranches = np.zeros((3, problem.size), dtype=np.int64)
    optimal = np.zeros(problem.size, dtype=bool)
    work = ((block, network.atoms.scopes[block.ids]) for block in problem.split(blocks))
    for mentions, answer in mapper(partial(_solve_block, checked=checked), work):
        atoms[mentions], optimal[mentions] = answer.atoms, answer.optimal
        nil_clusters[mentions], tranches[mentions] = mentions[answer.nil_clusters], mentions[answer.tranches]
        advance(len(mentions))
    return Answer(atoms, nil_clusters, tranches, optimal)


def conditional_scores(network: Network, answer: Answer) -> Floats:
    """Each atom's score while every other mention keeps its answer. A banned one has minus infinity."""
    problem = compact(network)
    chosen = answer.atoms[problem.mentions] == problem.ids
    clusters = answer.nil_clusters[problem.mentions]
    # A NIL is paid for the cluster it is in; a linked mention that turned NIL would join the NILs that attract it.
    both = chosen[problem.lefts] & chosen[problem.rights]
    joins = np.where(both, clusters[problem.lefts] == clusters[problem.rights], problem.weights > 0)
    weights = problem.weights * (~problem.nil_pairs | joins)
    scores = problem.scores.astype(np.float64)
    for side, other in ((problem.lefts, problem.rights), (problem.rights, problem.lefts)):
        scores += group_sums(side, weights * chosen[other], len(scores))
    of_all = np.full(len(network.atoms.scores), -np.inf)
    of_all[problem.ids] = scores / SCALE
    return of_all


def probabilities(mentions: Ints, scores: Floats) -> Floats:
    """A softmax over each mention's atoms."""
    size = int(mentions.max(initial=-1)) + 1
    odds = np.exp(scores - group_maxima(mentions, scores, size, -np.inf)[mentions])
    shares: Floats = odds / group_sums(mentions, odds)[mentions]
    return shares


def _verify(problem: Problem, choice: Choice, nil_clusters: Ints, scopes: Ints) -> None:
    linked = choice.atoms & (problem.concepts != NIL)
    concepts = np.unique(problem.concepts[linked], return_inverse=True)[1]
    owners = problem.owners
    nil = choice.atoms & ~linked
    lefts, rights = owners[problem.lefts], owners[problem.rights]
    apart = problem.nil_pairs & ~choice.together
    scoped = scopes != MISSING
    check(
        problem.size,
        has_concept=(owners[linked], concepts),
        in_cluster=(
            np.append(owners[linked], owners[nil]),
            np.append(problem.size + concepts, nil_clusters[owners[nil]]),
        ),
        together=(lefts[choice.together], rights[choice.together]),
        apart=(lefts[apart & nil[problem.lefts]], rights[apart & nil[problem.lefts]]),
        scoped=(np.unique(owners[scoped]),),
        has_scope=(owners[choice.atoms & scoped], scopes[choice.atoms & scoped]),
        relates=(owners[linked & scoped], concepts[scoped[linked]], scopes[linked & scoped]),
    )


def _solve_block(block: Block, *, checked: bool) -> Solved:
    whole, scopes = block
    problem = prune(whole)
    choice, tranches, optimal = solve_tranches(problem)
    nil_clusters = problem.components(choice.together)
    if checked:
        _verify(problem, choice, nil_clusters, scopes[np.searchsorted(whole.ids, problem.ids)])
    return problem.mentions[choice.atoms], Answer(problem.ids[choice.atoms], nil_clusters, tranches, optimal)
