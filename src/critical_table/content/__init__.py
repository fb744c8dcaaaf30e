"""Catalogues that live outside a campaign's state: foes, items, tables, adventures."""

from critical_table.content.kinds import Kind, Problem
from critical_table.content.library import Library, Shelf
from critical_table.content.values import Count, Name, Text

__all__ = ["Count", "Kind", "Library", "Name", "Problem", "Shelf", "Text"]
