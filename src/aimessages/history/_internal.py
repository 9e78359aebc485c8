"""What the layers above use of this package, besides its public names."""

from ._merge import merge_valid
from ._merge.compare import same_in_browser, says_something_else, shows_more
from ._repair import repaired
from ._screen import read_allowed
from ._shared import NO_TEXT, unique_ids

__all__ = [
    "NO_TEXT",
    "merge_valid",
    "read_allowed",
    "repaired",
    "same_in_browser",
    "says_something_else",
    "shows_more",
    "unique_ids",
]
