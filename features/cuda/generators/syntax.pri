# Chooses the Makefile's syntax. Both generators have the same functions.
# Reads and sets: nothing.

include(makefile.pri)
include(manifest.pri)
include(tracking.pri)
msvc: include(nmake/nmake.pri)
else: include(gnumake/gnumake.pri)
include(../project/deployment.pri)
