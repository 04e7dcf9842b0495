"""Small helps for writing sentences."""

from collections.abc import Iterable


def listed(items: Iterable[object], most: int = 8) -> str:
    """A, B and C. A long list ends with how many more there are."""
    words = list(map(str, items))
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])) or "none"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def flagged(labels: Iterable[str]) -> str:
    """The end of a sentence such as "With --ddof 0, …"."""
    names = list(labels)
    if not names:
        return "no point is an outlier"
    return f"the outlier is {names[0]}" if len(names) == 1 else f"the outliers are {listed(names)}"
