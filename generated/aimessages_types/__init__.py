# Written by `make generate` from schemas/. Do not edit.

"""Types, validators and bundles of the AI SDK's message formats."""
