"""The output lines that several tasks share."""


def boolean_line(truth: bool) -> str:
    return "true\n" if truth else "false\n"


def winner_line(alice_lead: int) -> str:
    if alice_lead == 0:
        return "Tie\n"
    return "Alice\n" if alice_lead > 0 else "Bob\n"
