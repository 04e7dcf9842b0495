"""Points, distance tables, the reader and the examples."""
