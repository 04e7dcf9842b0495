"""Outlier detection worked exactly, step by step."""

__version__ = "0.1.0"
