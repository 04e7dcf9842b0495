from typing import Any

from explain_outliers.definitions.iqr import InterquartileRange

SYNONYMS = {
    "q1": "lowerquartile firstquartile",
    "q3": "upperquartile thirdquartile",
    "iqr": "interquartilerange",
    "lower": "lowerfence lowerbound lowerlimit lf",
    "upper": "upperfence upperbound upperlimit uf",
    "ordered": "sorted",
}
ASKED = ["q1", "q3", "iqr", "lower", "upper", "outliers"]


def conventions(sheet: InterquartileRange) -> list[tuple[str, Any]]:
    return [
        ("quartiles", rule) for rule in ("halves", "hinges", "linear") if rule != sheet.quartiles
    ]
