"""MAP inference: prune, solve each tranche, check."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from semlink.arrays import Floats, Ints, group_maxima, group_sums
from semlink.inference.checking import check
from semlink.inference.network import NIL, Answer, Network
from semlink.inference.problem import SCALE, Problem, compact
from semlink.inference.program import Choice
from semlink.inference.pruning import prune
from semlink.inference.tranches import solve_tranches
from semlink.progress import Advance

BLOCK_MENTIONS = 3_000  # independent parts share a run of clingo; this changes no answer

Solved = tuple[Ints, Answer]
Mapper = Callable[[Callable[[Problem], Solved], Iterable[Problem]], Iterator[Solved]]


def solve(network: Network, mapper: Mapper = map, advance: Advance = lambda mentions: None) -> Answer:
    problem = compact(network)
    parts = problem.components()
    blocks = (np.cumsum(np.bincount(parts)) // BLOCK_MENTIONS)[parts]
    atoms, nil_clusters, tranches = np.zeros((3, problem.size), dtype=np.int64)
    optimal = np.zeros(problem.size, dtype=bool)
    for mentions, answer in mapper(_solve_block, problem.split(blocks)):
        atoms[mentions], optimal[mentions] = answer.atoms, answer.optimal
        nil_clusters[mentions], tranches[mentions] = mentions[answer.nil_clusters], mentions[answer.tranches]
        advance(len(mentions))
    return Answer(atoms, nil_clusters, tranches, optimal)


def conditional_scores(network: Network, answer: Answer) -> Floats:
    """Each atom's score while every other mention keeps its answer."""
    problem = compact(network)
    chosen = np.zeros(len(problem.scores), dtype=bool)
    chosen[answer.atoms] = True
    clusters = answer.nil_clusters[problem.mentions]
    # A NIL is paid for the cluster it is in; a linked mention that turned NIL would join the NILs that attract it.
    both = chosen[problem.lefts] & chosen[problem.rights]
    joins = np.where(both, clusters[problem.lefts] == clusters[problem.rights], problem.weights > 0)
    weights = problem.weights * (~problem.nil_pairs | joins)
    scores = problem.scores.astype(np.float64)
    for side, other in ((problem.lefts, problem.rights), (problem.rights, problem.lefts)):
        scores += group_sums(side, weights * chosen[other], len(scores))
    return scores / SCALE


def probabilities(mentions: Ints, scores: Floats) -> Floats:
    """A softmax over each mention's atoms."""
    size = int(mentions.max(initial=-1)) + 1
    odds = np.exp(scores - group_maxima(mentions, scores, size, -np.inf)[mentions])
    shares: Floats = odds / group_sums(mentions, odds)[mentions]
    return shares


def verify(problem: Problem, choice: Choice) -> Ints:
    """Check a choice with clingo. Returns each mention's NIL cluster."""
    nil_clusters = problem.components(choice.together)
    linked = choice.atoms & (problem.concepts != NIL)
    concepts = np.unique(problem.concepts[linked], return_inverse=True)[1]
    owners = problem.owners
    nil = choice.atoms & ~linked
    lefts, rights = owners[problem.lefts], owners[problem.rights]
    apart = problem.nil_pairs & ~choice.together
    check(
        problem.size,
        has_concept=(owners[linked], concepts),
        in_cluster=(
            np.append(owners[linked], owners[nil]),
            np.append(problem.size + concepts, nil_clusters[owners[nil]]),
        ),
        together=(lefts[choice.together], rights[choice.together]),
        apart=(lefts[apart & nil[problem.lefts]], rights[apart & nil[problem.lefts]]),
    )
    return nil_clusters


def _solve_block(problem: Problem) -> Solved:
    problem = prune(problem)
    choice, tranches, optimal = solve_tranches(problem)
    nil_clusters = verify(problem, choice)
    return problem.mentions[choice.atoms], Answer(problem.ids[choice.atoms], nil_clusters, tranches, optimal)
