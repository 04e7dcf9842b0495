"""The plots of one method in particular, in a file named after its definition.

A file lists its plots in `KINDS`, the most telling first. A method also has the kinds of the
definitions that it builds on, down to method.py, which every method has.
"""
