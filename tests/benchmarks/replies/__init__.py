"""A whole reply from socket to socket: the mock provider, the backends and their clients."""
