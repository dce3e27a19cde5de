"""Lets itertools find the runs."""

import itertools
import sys

if len(sys.argv) != 3:
    print("usage: groups.py IN OUT")
    sys.exit(1)
try:
    with open(sys.argv[1], "rb") as source:
        data = source.read()
except OSError as error:
    print(error)
    sys.exit(2)
packed = bytearray()
for byte, run in itertools.groupby(data):
    for left in range(len(list(run)), 0, -255):
        packed += bytes([min(left, 255), byte])
with open(sys.argv[2], "wb") as target:
    target.write(packed)
print(len(data), len(packed))
