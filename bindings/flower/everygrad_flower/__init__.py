"""Flower's strategies, driving everygrad's workers. docs/flower.md describes it."""

from .grid import EverygradGrid

__all__ = ["EverygradGrid"]
