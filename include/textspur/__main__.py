"""`python -m textspur`."""

from textspur.cli import main

main(prog_name="textspur")
