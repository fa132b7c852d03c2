"""Exits with 0 if this Python has pytest."""

import importlib.util
import sys

sys.exit(0 if importlib.util.find_spec("pytest") else 1)
