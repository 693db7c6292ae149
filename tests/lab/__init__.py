"""A real Kubernetes cluster for tests, in private namespaces with no uplink.

Run `tests/lab/install.sh` once. Then, as root:

    with Lab(version="1.34") as lab:
        print(lab.kubectl("get", "pods", "--all-namespaces"))
"""

from tests.lab.cluster import Lab
from tests.lab.programs import VERSIONS, unavailable
from tests.lab.sandbox import LabError

__all__ = ["VERSIONS", "Lab", "LabError", "unavailable"]
