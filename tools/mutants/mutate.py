"""Finds the one-token changes of a source file, in any of the four languages."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

BINARY_OPERATORS = {
    **{"+": ["-"], "-": ["+"], "*": ["+"], "/": ["*"], "//": ["*"], "%": ["*"], "**": ["*"]},
    **{"<": ["<=", ">"], "<=": ["<", ">="], ">": [">=", "<"], ">=": [">", "<="]},
    **{"==": ["!="], "!=": ["=="], "&&": ["||"], "||": ["&&"], "and": ["or"], "or": ["and"]},
    **{"<<": [">>"], ">>": ["<<"], ">>>": [">>"], "&": ["|"], "|": ["&"], "^": ["|"]},
    **{"+=": ["-=", "="], "-=": ["+=", "="], "*=": ["+="], "/=": ["*="], "//=": ["*="]},
    **{"++": ["--"], "--": ["++"], "..": ["..="], "..=": [".."]},
}
BINARY_NODES = {
    *("binary_expression", "binary_operator", "boolean_operator", "comparison_operator"),
    *("assignment_expression", "assignment_statement", "augmented_assignment"),
    *("compound_assignment_expr", "inc_statement", "dec_statement", "update_expression"),
    # The arguments of a Rust macro, as in `vec![0; n + 1]`, are parsed only as a `token_tree`.
    *("range_expression", "token_tree"),
}
UNARY_NODES = {"unary_expression", "unary_operator", "not_operator"}
OPPOSITES = [
    *(("min", "max"), ("minimum", "maximum"), ("any", "all")),
    *(("true", "false"), ("True", "False"), ("break", "continue")),
]
WORDS = {**dict(OPPOSITES), **{second: first for first, second in OPPOSITES}}
NUMBER = re.compile(r"(0x[\da-fA-F_]+|\d+e\d+|\d[\d_]*)(L|[iu]\d+|usize)?")
FUNCTION_NODES = {
    *("function_item", "function_declaration", "function_definition"),
    *("method_declaration", "constructor_declaration"),
}
STRING_NODES = {"string", "string_literal", "interpreted_string_literal"}


@dataclass(frozen=True)
class Mutant:
    file: str
    function: str
    change: str
    """The line with its change marked, as in `if left «>= → >» right:`."""
    line_number: int
    start: int
    end: int
    replacement: str

    @property
    def name(self) -> str:
        """It holds no position, so an edit to another line of the file leaves it the same."""
        return f"{self.file} {self.function}: {self.change}"

    def apply(self, source: bytes) -> bytes:
        return source[: self.start] + self.replacement.encode() + source[self.end :]


def text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def tokens(node: Node) -> Iterator[Node]:
    """The tokens under a node, without comments, attributes and a Rust task's statement."""
    is_statement = node.type == "field_initializer" and text(node.children[0]) == "statement"
    if is_statement or node.type == "attribute_item" or "comment" in node.type:
        return
    if node.child_count == 0:
        yield node
    for child in node.children:
        yield from tokens(child)


def _neighbouring_numbers(literal: str) -> list[str]:
    match = NUMBER.fullmatch(literal)
    if match is None:
        return []
    digits, suffix = match.groups("")
    value = int(float(digits)) if re.fullmatch(r"\d+e\d+", digits) else int(digits, 0)
    spell = hex if digits.startswith("0x") else str
    return [spell(other) + suffix for other in (value + 1, value - 1) if other >= 0]


def _replacements(token: Node, parent: Node, is_rust: bool) -> list[str]:
    word = text(token)
    if "string" in token.type or parent.type in (
        "import_from_statement",
        "use_list",
        "scoped_identifier",
    ):
        return []
    if word[:1].isdigit():
        # Rust's `pair.0` is a field and not a number.
        return [] if parent.type == "field_expression" else _neighbouring_numbers(word)
    if parent.type in UNARY_NODES and word in ("-", "!", "not"):
        return [""]
    if parent.type in BINARY_NODES and word in BINARY_OPERATORS:
        joins_text = word[0] == "+" and any(child.type in STRING_NODES for child in parent.children)
        return [] if joins_text else BINARY_OPERATORS[word]
    if parent.type == "attribute" and word == "int64":
        return ["int32"]
    if is_rust and parent.type == "call_expression" and word in ("min", "max"):
        # The file may import only one of the two.
        return [f"std::cmp::{WORDS[word]}"]
    return [WORDS[word]] if word in WORDS else []


def _function_around(node: Node) -> str:
    ancestor = node.parent
    while ancestor and ancestor.type not in FUNCTION_NODES:
        ancestor = ancestor.parent
    return text(ancestor.child_by_field_name("name")) if ancestor else "(top)"


def mutants_of(file: str, source: bytes, tree: Node) -> list[Mutant]:
    lines = source.split(b"\n")
    mutants = []
    seen: Counter[tuple[str, str]] = Counter()
    for token in tokens(tree):
        row, column = token.start_point
        function = _function_around(token)
        for replacement in _replacements(token, token.parent or tree, file.endswith(".rs")):
            before, after = lines[row][:column], lines[row][token.end_point[1] :]
            marked = f"{before.decode()}«{text(token)} → {replacement}»{after.decode()}"
            change = " ".join(marked.split())
            seen[function, change] += 1
            if seen[function, change] > 1:
                change += f" (#{seen[function, change]})"
            span = token.start_byte, token.end_byte
            mutants.append(Mutant(file, function, change, row + 1, *span, replacement))
    return mutants
