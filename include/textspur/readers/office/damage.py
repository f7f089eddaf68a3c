"""How damage shows when a file is parsed."""

import struct
import zlib

DAMAGE = (
    ValueError,
    LookupError,
    ArithmeticError,
    EOFError,
    OSError,
    # Nesting without end, and ZIP features that no office program writes.
    RuntimeError,
    # What the XML parser raises.
    SyntaxError,
    struct.error,
    zlib.error,
)
