MEANING = (
    "The score is the mean distance from a point to its neighbors, in the data's units. It takes"
    " no account of how dense those neighbors are themselves."
)
AT_ZERO_DISTANCE = " and the density is ∞"
