"""Puts validators and converters under the vectors: see docs/languages.md."""
