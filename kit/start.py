"""The kit's entry point. Its first argument is the name by which the launcher was called."""

import ctypes
import os
import sys

from kubecoroner.cli import main

# The kit's OpenSSL would look for trusted authorities where it was built.
_SYSTEM_AUTHORITIES = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/ca-bundle.pem",
)

# Wheels expect the system to have these. Once they are loaded, the linker looks no further.
_SYSTEM_LIBRARIES = ("libgcc_s.so.1", "libstdc++.so.6", "libz.so.1")

if __name__ == "__main__":
    for library in _SYSTEM_LIBRARIES:
        ctypes.CDLL(f"{sys.prefix}/lib/{library}")
    if authorities := next(filter(os.path.exists, _SYSTEM_AUTHORITIES), None):
        os.environ.setdefault("SSL_CERT_FILE", authorities)
    del sys.argv[0]
    main()
