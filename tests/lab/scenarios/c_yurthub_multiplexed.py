"""`c-yurthub` with a hub that keeps one unfiltered copy of Services and slices for all clients.

Needs a yurthub 1.7, whose path is in KUBECORONER_LAB_YURTHUB_1_7.
"""

from tests.lab.scenarios import c_yurthub

NOTE = c_yurthub.NOTE
OPTIONS = c_yurthub.OPTIONS | {"yurthub": "1.7"}
WITH_NODE = True

plant = c_yurthub.plant
