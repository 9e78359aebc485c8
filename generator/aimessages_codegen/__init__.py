"""Generates Python types, validators and bundles from the canonical JSON Schemas."""
