"""Records of format 1 in the shape of format 2."""

import msgspec

# What upgrading and then decoding raise for JSON that is not in a record's shape.
MALFORMED = (msgspec.DecodeError, ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
