"""Python with the product and its libraries, in a folder that can be moved.

conda-forge's Python finds its libraries by paths relative to itself. So the kit sets no
LD_LIBRARY_PATH, and the programs that it starts have none to inherit. Nothing built for the target
is run here, which lets one machine build for both architectures.
"""

import compileall
import os
import shutil
import subprocess
import sys
from pathlib import Path
from py_compile import PycInvalidationMode

import conda_pack

from kit.target import GLIBC, Target

# The version that runs this build, since that one compiles the bytecode.
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
LIBRARY = f"lib/python{PYTHON}"
PACKAGES = f"{LIBRARY}/site-packages"

_UNUSED_IN_PYTHON = """
    test idlelib tkinter turtledemo ensurepip lib2to3 distutils pydoc_data venv sqlite3 curses
    config-* lib-dynload/_test* lib-dynload/_tkinter* lib-dynload/_sqlite3* lib-dynload/_curses*
    lib-dynload/nis* lib-dynload/_crypt* lib-dynload/readline*
"""
# The default polars runtime needs AVX2. The compatible one, which stays, does not.
_UNUSED_IN_PACKAGES = """
    bin _polars_runtime_32 polars_runtime_32-*
    aiohttp_retry*
    kubernetes/aio kubernetes/client/api/*_api.py kubernetes/client/models/*_*[a-z0-9].py
    pyarrow/tests pyarrow/include pyarrow/src pyarrow/includes pyarrow/*.p[xy][dix]
    pyarrow/*flight* pyarrow/*_s3* pyarrow/*_gcs* pyarrow/*_azure* pyarrow/_dataset*
    pyarrow/_orc* pyarrow/_substrait* pyarrow/_hdfs* pyarrow/libarrow*.so pyarrow/libarrow*.so.*.0
"""


def install(target: Target, wheel: Path, pins: list[str], prefix: Path) -> None:
    if not shutil.which("micromamba"):
        sys.exit("micromamba is not on PATH; the kit takes its Python from conda-forge with it.")
    create = ["micromamba", "create", "--quiet", "--yes", "--no-pyc", f"--prefix={prefix}"]
    conda = ["--override-channels", "--channel=conda-forge", f"--platform={target.conda_platform}"]
    subprocess.run(
        [*create, *conda, f"python={PYTHON}", "libstdcxx"],
        env=os.environ | {"CONDA_OVERRIDE_GLIBC": ".".join(map(str, GLIBC))},
        check=True,
    )
    platforms = [f"--platform={tag}" for tag in target.wheel_platforms]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--only-binary=:all:"]
    constraints = wheel.with_name("constraints.txt")
    constraints.write_text("\n".join(target.pins(pins)))
    wanted = [f"--constraint={constraints}", str(wheel), *target.requirements]
    subprocess.run([*pip, *platforms, f"--target={prefix / 'wheels'}", *wanted], check=True)


def pack(prefix: Path, folder: Path) -> None:
    """Copy the parts of an installation that the product uses to `folder`."""
    not_packed = ("share", "include", "man", "conda-meta", "wheels", PACKAGES, "*/__pycache__")
    filters = [("exclude", f"{name}/*") for name in not_packed]
    conda_pack.pack(prefix=str(prefix), output=str(folder), format="no-archive", filters=filters)
    shutil.rmtree(folder / PACKAGES, ignore_errors=True)
    shutil.copytree(prefix / "wheels", folder / PACKAGES)
    _remove(folder / LIBRARY, _UNUSED_IN_PYTHON)
    _remove(folder / PACKAGES, _UNUSED_IN_PACKAGES + " */direct_url.json")
    # By hash, since unpacking may change the files' times and the kit's folder may be read-only.
    compileall.compile_dir(
        folder / LIBRARY,
        quiet=1,
        workers=0,
        stripdir=str(folder),
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
    )


def _remove(folder: Path, patterns: str) -> None:
    for pattern in patterns.split():
        for path in folder.glob(pattern):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
