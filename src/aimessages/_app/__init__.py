"""An application's own metadata, data parts and tools."""

from ._schema import AppSchema

__all__ = ["AppSchema"]
