"""classify: which method suits a game, given its traits.

There is no table: the first rule that fits gives the label and the reason. Cost: O(1).
"""

from gamedp.errors import InputError, describe_token
from gamedp.reader import Reader

YES_OR_NO = ("yes", "no")
CHOICES = {
    "outcome": ("score", "win-loss"),
    "state": ("index", "interval", "tree", "visited-set"),
    "impartial": YES_OR_NO,
    "sum-of-games": YES_OR_NO,
    "closed-form": YES_OR_NO,
}
REQUIRED = ("outcome", "state")
TABLE_COSTS = {"index": "O(n)", "interval": "O(n^2)"}
NO_XOR = " XOR does not apply, because Grundy numbers tell who moves last, not who scores more."


def first_rule(traits: dict[str, str]) -> tuple[str, str]:
    win_loss = traits["outcome"] == "win-loss"
    cost = TABLE_COSTS.get(traits["state"])
    if win_loss and cost and traits.get("impartial") == traits.get("sum-of-games") == "yes":
        return "GRUNDY", (
            f"An impartial win-loss sum of games needs one Grundy number for each of {cost} states."
            " XOR applies, because a move changes one part and the last move wins."
        )
    if traits.get("closed-form") == "yes":
        return "GREEDY_OK", "A proven closed form needs no search, so the cost is O(n) or less."
    if traits["state"] == "visited-set":
        return "INTRACTABLE", (
            "The state must hold the visited set, so the number of states is exponential."
        )
    if traits["state"] == "tree":
        return "MINIMAX", (
            "A tree of positions has no small table, so search it with pruning,"
            " at a cost exponential in its depth."
        )
    if win_loss:
        return "GAME_DP", f"Tabulate whether the mover wins, a boolean DP over {cost} states."
    return "GAME_DP", f"Tabulate the mover's lead over {cost} states."


def solve(traits: dict[str, str]) -> tuple[str, str]:
    """The label and the reason. An optional trait that is left out means `no`."""
    label, reason = first_rule(traits)
    return label, reason + NO_XOR if traits["outcome"] == "score" else reason


def join_with_or(choices: tuple[str, ...]) -> str:
    return f"{', '.join(choices[:-1])} or {choices[-1]}"


def match_choice(field: str, written: bytes, choices: tuple[str, ...]) -> str:
    """The choice that equals the written word, ignoring ASCII letter case."""
    choice = written.lower().decode("latin-1")
    if choice not in choices:
        raise InputError(field, join_with_or(choices), describe_token(written))
    return choice


def read_traits(data: bytes) -> dict[str, str]:
    traits: dict[str, str] = {}
    for index, token in enumerate(Reader(data).tokens):
        field = f"trait[{index}]"
        written_key, equals, written_value = token.partition(b"=")
        if not equals:
            raise InputError(field, "key=value", describe_token(token))
        key = match_choice(field, written_key, tuple(CHOICES))
        if key in traits:
            raise InputError(field, "a new key", describe_token(written_key))
        traits[key] = match_choice(key, written_value, CHOICES[key])
    for key in REQUIRED:
        if key not in traits:
            raise InputError(key, join_with_or(CHOICES[key]), describe_token(None))
    return traits


def run(data: bytes) -> str:
    label, reason = solve(read_traits(data))
    return f"{label}\n{reason}\n"
