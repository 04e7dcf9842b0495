"""From a worked sheet to one format-neutral document, and from that to each format."""
