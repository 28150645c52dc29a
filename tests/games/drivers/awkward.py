"""Writes the rows that tests/games/writers expects, with the writer for Python."""

import math
import os
from array import array

from projsim_trace import Trace, read_inputs, read_scenario

dump = os.environ.get("DUMP")
trace = Trace(dump)
params, seed = read_scenario()
trace.tick(0)
trace.state("scenario", text=params.get("text", ""), seed=seed)
for row in read_inputs().get(7, []):
    trace.input(row["input"], text=row["text"])
trace.state("floats", zero=-0.0, nan=math.nan, high=math.inf, low=-math.inf, whole=2.0**60)
trace.state("integers", low=-(2**63), high=2**63 - 1, odd=2**53 + 1, unsigned=2**64 - 1)
trace.state('a "b"', text='"\\\n\t\x01\x0bé😀', flag=True, pos=array("f", [0.1, -2, 3]))
trace.tick(1)
trace.event("predicted", "a")
trace.tick(1)
trace.event("confirmed", "a", damage=25)
large, small = 1 / 3, 1 / 3
for tick in range(2, 1500):
    trace.tick(tick)
    trace.state("range", large=large, small=small)
    large, small = large * -1.75, small / 1.75
if dump:
    trace.tick(1500)
    os._exit(1)
trace.close()
