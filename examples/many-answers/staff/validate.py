#!/usr/bin/env python3
"""Exits with 0 if standard input is a map, and otherwise prints why not and exits with 1."""

import sys

import towns

try:
    towns.read(sys.stdin.read())
except ValueError as error:
    print(error)
    sys.exit(1)
