"""What scripts/emulation-gdb has gdb read."""

import os
import sys

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))

import qmakecuda

del sys.path[0]
qmakecuda.install()
