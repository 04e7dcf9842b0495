from functools import partial

from explain_outliers.report.plots.densities import densities
from explain_outliers.report.plots.kinds import Kind

KINDS = [Kind("densities", "point", partial(densities, cell="density"), cells=("density", "ard"))]
