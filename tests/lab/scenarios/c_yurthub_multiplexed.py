"""`c-yurthub` with a hub that keeps one unfiltered copy of Services and slices for all clients.

Needs a yurthub 1.6, whose path is in KUBECORONER_LAB_YURTHUB_1_6.
"""

from tests.lab.scenarios import c_yurthub

NOTE = c_yurthub.NOTE
OPTIONS = c_yurthub.OPTIONS | {"yurthub": "1.6"}
WITH_NODE = True

plant = c_yurthub.plant
