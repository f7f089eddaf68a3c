"""pypdf's view of a file, of which only a handful of objects are ever asked for."""

import io
from contextlib import suppress
from typing import Any

from pypdf import PdfReader
from pypdf.generic import IndirectObject, PdfObject, read_object


class Structure(PdfReader):
    def get_object(self, indirect_reference: int | IndirectObject) -> PdfObject | None:
        """pypdf would parse all the hundreds of objects that are packed with the one wanted."""
        number: Any = getattr(indirect_reference, "idnum", indirect_reference)
        if number in self.xref_objStm and self.cache_get_indirect_object(0, number) is None:
            # A stream that is not as the standard says is left to pypdf and its repairs.
            with suppress(LookupError, ValueError, TypeError):
                self.cache_indirect_object(0, number, self._unpack(number))
        return super().get_object(indirect_reference)

    def _unpack(self, number: int) -> Any:
        holder, position = self.xref_objStm[number]
        stream: Any = super().get_object(holder)
        first = stream["/First"]
        data = stream.get_data()
        listed, offset = data[:first].split(None, 2 * position + 2)[2 * position :][:2]
        if int(listed) != number:
            raise LookupError(number)
        packed = io.BytesIO(data)
        packed.seek(first + int(offset))
        while packed.read(1).isspace():
            pass
        packed.seek(-1, io.SEEK_CUR)
        return read_object(packed, self)


def open_structure(data: bytes) -> Structure:
    """A lenient start visits every object of the file, so it is kept for those that need it."""
    with suppress(Exception):
        structure = Structure(io.BytesIO(data), strict=True)
        # This fails if the index is numbered wrongly.
        if structure.root_object:
            structure.strict = False
            return structure
    return Structure(io.BytesIO(data))
