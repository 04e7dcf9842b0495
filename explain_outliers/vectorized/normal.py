"""The Mahalanobis distance (Tan et al., Section 10.2), and the density that falls off with it."""

from fractions import Fraction
from typing import Any, Unpack

import numpy as np

from explain_outliers.data.given import Given, GivenNormal, given_normal
from explain_outliers.vectorized.arithmetic.matrix import Matrix
from explain_outliers.vectorized.covariance import Fit, fitted, outer_root
from explain_outliers.vectorized.inputs import require_coordinates
from explain_outliers.vectorized.results import Numbered, Tables
from explain_outliers.vectorized.twin import twin


@twin(query=True)
def mahalanobis(
    data: Matrix, *, ddof: int = 1, alpha: Fraction | None = None, **given: Unpack[Given]
) -> Tables:
    """The distance from the mean, measured against the covariance.

    >>> mahalanobis([(0, 0), (2, 0), (0, 2), (2, 2), (6, 6)]).round(3)
    array([0.853, 1.477, 1.477, 0.   , 1.706])
    """
    require_coordinates(data, "mahalanobis", least=0 if given else 2)
    fit = fitted(data, ddof, given_normal(given, data.names))
    distance = np.sqrt(fit.mahalanobis2)
    cells: dict[str, Any] = {
        "mean": Numbered(fit.mean),
        "cov": Numbered(fit.cov),
        "inverse": Numbered(fit.inverse),
        "mahalanobis2": fit.mahalanobis2,
        "mahalanobis": distance,
        "euclidean": fit.euclidean,
    }
    outliers = None
    if alpha:
        from scipy.special import chdtri

        cells["cutoff"] = float(chdtri(data.width, float(alpha)))
        outliers = fit.mahalanobis2 > cells["cutoff"]
    sizes = {
        "mean": np.sqrt(fit.cov.diagonal()),
        "cov": outer_root(fit.cov),
        "inverse": outer_root(fit.inverse),
    }
    return Tables(distance, cells, outliers, magnitudes=sizes)


@twin(query=True)
def gaussian(
    data: Matrix, *, covariance: str = "diagonal", ddof: int = 0, **given: Unpack[Given]
) -> Tables:
    """A bell curve for each column, or one over all of them. Low is outlying.

    >>> gaussian([-1, 1], query=0).round(3)
    array([0.242, 0.242, 0.399])
    """
    require_coordinates(data, "gaussian", least=0 if given else 2)
    normal = given_normal(given, data.names)

    def fit_of(i: int) -> Fit:
        marginal = GivenNormal((normal.mean[i],), ((normal.cov[i][i],),)) if normal else None
        return fitted(data.column(i), ddof, marginal)

    cells: dict[str, Any]
    if covariance == "full" or "cov" in given:
        fits = [fitted(data, ddof, normal)]
        cells = {"cov": Numbered(fits[0].cov), "mahalanobis2": fits[0].mahalanobis2}
    else:
        fits = [fit_of(i) for i in range(data.width)]
        cells = {"variance": Numbered(np.array([fit.cov.item() for fit in fits]))}
    exponent = sum(fit.mahalanobis2 + fit.ln_det for fit in fits)
    ln_density = np.asarray(-(exponent + data.width * np.log(2 * np.pi)) / 2)
    cells["mean"] = Numbered(np.concatenate([fit.mean for fit in fits]))
    cells |= {"ln_density": ln_density, "density": np.exp(ln_density)}
    sd = np.sqrt(np.concatenate([fit.cov.diagonal() for fit in fits]))
    sizes = {"mean": sd, "cov": np.outer(sd, sd), "ln_density": 1.0, "density": 1e-200}
    return Tables(cells["density"], cells, log_scores=ln_density, magnitudes=sizes)
