# Recognises a pasted nvcc recipe, for which qmake-cuda stands aside.
# Reads: QMAKE_EXTRA_COMPILERS.
# Sets: nothing.

# One that reads CUDA_SOURCES, or that makes objects of .cu files from a list of another name.
defineTest(_cuda_isRecipe) {
    contains($${1}.input, CUDA_SOURCES): return(true)
    !isEmpty($${1}.variable_out):!contains($${1}.variable_out, OBJECTS): return(false)
    contains($${1}.CONFIG, no_link): return(false)
    for(list, $${1}.input): contains($$list, ".*\\.cu"): return(true)
    return(false)
}

defineTest(_cuda_hasOwnRecipe) {
    for(compiler, QMAKE_EXTRA_COMPILERS) {
        !_cuda_isRecipe($$compiler): next()
        _cuda_warn("This project compiles its CUDA sources itself. To use qmake-cuda, delete \
            'QMAKE_EXTRA_COMPILERS += $$compiler' and the '$${compiler}.*' lines, and list them in SOURCES.")
        return(true)
    }
    return(false)
}
