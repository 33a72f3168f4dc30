# An emulated project that has no CUDA of its own, but may link a library that has.
# Reads: _cuda_archives.
# Sets: nothing.

include(product.pri)

# A static library brings the emulator along, from a folder that only the linked target knows.
!isEmpty(_cuda_archives): _cuda_deployEmulator()
