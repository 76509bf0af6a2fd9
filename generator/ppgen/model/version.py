"""The version of ppgen, which the package and every PDF state."""

__version__ = "0.1.0"
