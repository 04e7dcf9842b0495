MEANING = (
    "A LOF near 1 means that a point is about as dense as its neighbors. Well above 1, it is"
    " sparser than they are: a local outlier. Below 1, it is denser."
)
AT_ZERO_DISTANCE = (
    " and the lrd is ∞. Among such copies ∞/∞ counts as 1, and any other point with one of them as"
    " a neighbor has a LOF of ∞"
)
