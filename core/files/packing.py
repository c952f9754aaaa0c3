"""Pack plain data and numpy arrays as bytes, from which the arrays can be used where they lie.

The bytes are a checksum, the arrays end to end, a MessagePack document that says where each array is, and the place
where that document starts. Unpacking builds only the type that is asked for, so the bytes can name no code to run.
"""

import struct
import zlib
from typing import Any, get_origin

import msgspec

ALIGNMENT = 64  # An array that starts on a cache line is as quick as one in ordinary memory.
CHECKSUM, DOCUMENT_START = struct.Struct("<I"), struct.Struct("<Q")


def pack(value: object, owner: object) -> bytes:
    """Pack whatever msgspec can encode, in which may be arrays and objects that have `to_bytes` and `from_bytes`.

    Where the value refers to `owner`, only a mark is left.
    """
    packed = bytearray(CHECKSUM.size)

    def set_aside(part: Any) -> object:
        if part is owner:
            return "owner"
        if hasattr(part, "to_bytes"):
            return part.to_bytes()
        packed.extend(bytes(-len(packed) % ALIGNMENT))
        place = part.shape, part.dtype.str, len(packed)
        packed.extend(part.tobytes())
        return place

    document = msgspec.msgpack.encode(value, enc_hook=set_aside)
    packed += document + DOCUMENT_START.pack(len(packed))
    CHECKSUM.pack_into(packed, 0, zlib.crc32(memoryview(packed)[CHECKSUM.size :]))
    return bytes(packed)


def unpack(packed: memoryview, kind: Any, owner: object) -> Any:
    """Return the value of type `kind`, whose arrays are views of the bytes, or raise ValueError for damage."""
    if packed[: CHECKSUM.size] != CHECKSUM.pack(zlib.crc32(packed[CHECKSUM.size :])) or len(packed) <= CHECKSUM.size:
        raise ValueError("The checksum does not match.")

    def take_up(part_type: Any, stored: Any) -> object:
        if part_type is type(owner):
            return owner
        if hasattr(part_type, "from_bytes"):
            return part_type.from_bytes(stored)
        shape, item_type, start = stored
        ndarray = get_origin(part_type)  # The gateway loads this module, which therefore cannot import numpy.
        return ndarray(shape, item_type, packed, start)

    [start] = DOCUMENT_START.unpack(packed[-DOCUMENT_START.size :])
    return msgspec.msgpack.decode(packed[start : -DOCUMENT_START.size], type=kind, dec_hook=take_up)
