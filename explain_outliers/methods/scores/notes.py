"""A printout of given scores has no steps: it goes from the data straight to the ranking."""

from explain_outliers.report.commentary import Commentary

COMMENTARY = Commentary(sections=lambda writer: [])
