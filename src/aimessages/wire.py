"""The TypedDicts that describe the JSON, under the SDK's type names."""

from aimessages_types.wire import *  # noqa: F403
from aimessages_types.wire import __all__ as __all__
