"""Plain sentences about a postulated label and a prediction set."""

import math
from collections.abc import Callable

from nntui.engine.conformal.explanation import Explanation, Postulate
from nntui.engine.measures import Measure
from nntui.engine.shares import Share
from nntui.methods.conformal.experiment import ConformalRun
from nntui.report.blocks import Block, Paragraph, fraction
from nntui.text import brief, counted, number

FORMULAS = {"ratio": "d / s", "different": "d", "same": "1 / s", "difference": "d − s"}
CROSS_VALIDITY = (
    "The cross predictor's sets miss about ε of the time in practice, but what is proven is a "
    "bound of about 2ε."
)


def edge_case(
    postulate: Postulate,
    measure: Measure,
    name: str,
    finite: Callable[[float], str] = lambda _: "a",
) -> tuple[str, str]:
    """The rule that applies where a distance is 0 or ∞, and the reason for it."""
    different, same, score = postulate.different, postulate.same, brief(postulate.score)
    top, bottom = (brief(d) if d == 0 or math.isinf(d) else finite(d) for d in (different, same))
    rule = FORMULAS[measure.name].replace("d", top).replace("s", bottom).replace(" / ", "/")
    rule = "d = ∞" if measure.name == "different" else f"{rule} = {score}"
    if math.isinf(same) and measure.name != "different":
        return rule, f"no training sample is {name}, so s is ∞."
    if math.isinf(different) and measure.name != "same":
        return rule, f"every training sample is {name}, so no other label is near: d is ∞."
    if different == 0 and measure.name == "ratio":
        choice = "so no label is safe" if measure.zero_over_zero == 0 else "so a convention decides"
        return rule, f"it sits on twins with two labels, {choice}."
    return rule, f"it sits exactly on a sample of {name}: as typical as can be."


def nearness(postulate: Postulate, name: str) -> str:
    if math.isclose(postulate.different, postulate.same, rel_tol=1e-12):
        return f"As {name} it lies as near to another label as to its own."
    if postulate.different < postulate.same:
        return f"As {name} it lies nearer to another label than to its own."
    return f"As {name} it lies nearer to its own label than to any other."


def standing(postulate: Postulate, tau: float | None) -> str:
    rank, total, ties = postulate.rank, postulate.total, postulate.equal - 1
    if tau is not None:
        return (
            f"{counted(postulate.below, 'score is', 'scores are')} lower and {postulate.equal} "
            f"equal: p = ({postulate.below} + τ × {postulate.equal})/{total}, τ = {number(tau)}."
        )
    if rank == 1:
        return f"Its score is the lowest of all {total}, so it counts only itself."
    among = f"its own and {counted(ties, 'tie')}" if ties else "its own"
    only = "Only " if postulate.p_value <= 0.2 else ""
    return f"{only}{rank} of the {total} scores are this low or lower, counting {among}."


def rarity(p_value: float) -> str:
    if p_value <= 0.05:
        return "That is rare, so doubt this label."
    return "That is unusual, but it happens." if p_value <= 0.2 else "That is quite ordinary."


def set_meaning(size: int, n_classes: int) -> str:
    if size == 0:
        return "empty: too strange under every label"
    if size == 1:
        return "every other label is ruled out" if n_classes > 1 else "there is no other label"
    return "neither can be ruled out" if size == 2 else f"none of these {size} can be ruled out"


def certainty(explanation: Explanation) -> str:
    confidence, credibility = number(explanation.confidence), number(explanation.credibility)
    return f"confidence {confidence} · credibility {credibility}"


def too_few(least: Share, epsilon: float) -> str:
    return (
        f"No p-value can be below {fraction(least)}, so no label can be ruled out at "
        f"ε {brief(epsilon, 6)}."
    )


def too_few_warning(run: ConformalRun) -> list[Block]:
    if run.too_few is None:
        return []
    why = too_few(run.too_few, run.settings.epsilon)
    return [Paragraph(f"{run.dataset.name}: {why} Add rows, or raise --epsilon.", warning=True)]
