"""Between the host and the parent of all guests. Each record is a guest's number and one value.

To the parent, the value is START or a signal to send. From it, it is the guest's exit status.
"""

from struct import Struct

RECORD = Struct("ii")
START = 0  # It comes with two descriptors: the guest's terminal, and its line to the host.
