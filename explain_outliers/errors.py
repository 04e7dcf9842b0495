"""The one error that users see, and help in wording it."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad data, a bad option or a bad answer. The message names the place and the remedy."""


def suggestion(wanted: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known word, or else lists a few."""
    from difflib import get_close_matches

    by_lower_case = {word.lower(): word for word in known}
    if nearest := get_close_matches(wanted.lower(), by_lower_case, n=1):
        return f"Did you mean {by_lower_case[nearest[0]]}?"
    words = list(by_lower_case.values())
    return f"Choose from {', '.join(words[:12])}{', …' if len(words) > 12 else '.'}"
