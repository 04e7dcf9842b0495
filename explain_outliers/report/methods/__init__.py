"""What a printout says of one method in particular, in a file named after its definition.

A file may define any of:

- `MEANING`: how to read a score.
- `rule(writer)`: the start of the sentence that names the outliers, such as "With |z| > 3".
- `notes(writer)`: the remarks that this data calls for.
- `TABLES`: for a cell's name, a function `(writer, refs)` that gives its table.
- `sections(writer)`: all the steps, where one for each heading would not read well.
"""
