MEANING = (
    "An ard near 1 means that a point is about as dense as its neighbors. Well below 1, it is"
    " sparser than they are: a local outlier."
)
AT_ZERO_DISTANCE = (
    " and the density is ∞. Among such copies ∞/∞ counts as 1, and any other point with one of them"
    " as a neighbor has an ard of 0"
)
