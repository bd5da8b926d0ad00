"""Runs Flower's strategies on everygrad's workers. See docs/flower.md."""

from .grid import EverygradGrid

__all__ = ["EverygradGrid"]
