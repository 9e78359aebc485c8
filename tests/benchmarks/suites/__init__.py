"""Each module here is a suite: a one-line docstring, and `run()`, which yields `Result`s."""
