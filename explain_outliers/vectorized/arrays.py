"""Names for the kinds of array."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
# Python integers in an array of objects: slow, but they neither round nor overflow.
BigInts: TypeAlias = NDArray[Any]

EPSILON = 2.0**-52
