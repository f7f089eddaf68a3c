"""Entities, tone and changes of style."""
