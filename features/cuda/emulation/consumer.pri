# An emulated project that has no CUDA of its own, but may link a library that has.
# Reads and sets: nothing.
