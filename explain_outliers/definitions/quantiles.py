"""Upper quantiles, which a student looks up in a table. scipy loads only when one is needed."""

from explain_outliers.trace import Number, verb


@verb
def upper_t(tail: Number, degrees: Number) -> float:
    from scipy.special import stdtrit

    return abs(float(stdtrit(float(degrees), float(tail))))


@verb
def upper_chi2(tail: Number, degrees: Number) -> float:
    from scipy.special import chdtri

    return float(chdtri(float(degrees), float(tail)))
