MEANING = (
    "The score is a distance, in the data's units. It compares every point by one yardstick, so"
    " it can miss a point that is far only by the standard of a dense cluster beside it."
)
