"""Asks a running backend what a client would ask, and judges its answers."""
