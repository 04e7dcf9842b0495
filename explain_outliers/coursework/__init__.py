"""Checking hand calculations, and setting and marking exercises."""
