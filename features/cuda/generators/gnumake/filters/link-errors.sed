# Prints the cause and the fix for each message of GNU ld, gold or lld that CUDA's ways lead to.

/(multiple definition of|duplicate symbol:) .?__cudaRegisterLinkedBinary_/ {
    s/.*/the same device code was device-linked twice: by two cuda_self_contained libraries, or by an old recipe's 'nvcc -dlink' and again here. Build the libraries with CONFIG += cuda_rdc alone, and the program does the one device link./p
}

/undefined (reference to|symbol:) .?__cudaRegisterLinkedBinary_/ {
    s/.*/an object with relocatable device code had no device link. Add CONFIG += cuda_rdc here, and put the object in a static library that LIBS names, or its source in SOURCES./p
}

# The namespace is THRUST_300001_SM_750_NS or the like, and for a .cpp it has the name of a macro.
/undefined (reference to|symbol:) .*(THRUST|CUB)_[0-9]+_(SM_|__CUDA_ARCH_LIST)/ {
    s/.*/Thrust puts its types in a namespace that is named after the GPU architectures, so a function that takes one has another name in a .cpp, or under another CUDA_ARCH. List the .cpp in CUDA_SOURCES too, or pass pointers and plain types./p
}

/\.o: file (format not recognized|not recognized|too short|truncated)/ {
    s/.*/an object is damaged, as by a build that was killed while writing it. Delete it, and run make again./p
}
