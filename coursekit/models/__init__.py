"""The algorithms. NumPy in, NumPy out; rows are examples and vectors are one-dimensional.

A library other than NumPy is imported inside the function that uses it, so that the exercises can
be checked where only NumPy is installed, as in a web page.
"""
