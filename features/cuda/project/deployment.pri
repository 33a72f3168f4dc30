# INSTALLS += cuda_libraries.
# Reads: target.path, cuda_libraries.path.
# Sets: INSTALLS, cuda_libraries.path.

# Installs those shared libraries in the given folders that the target needs, where the installed target finds them.
defineTest(_cuda_deployLibraries) {
    INSTALLS -= cuda_libraries
    export(INSTALLS)
    staticlib: return(true)
    isEmpty(target.path): \
        _cuda_error("INSTALLS has cuda_libraries, but the target has no folder to find them from. Add \
            'target.path = FOLDER' and 'INSTALLS += target'.")

    isEmpty(cuda_libraries.path): cuda_libraries.path = $$target.path
    INSTALLS += cuda_libraries
    export(INSTALLS)
    export(cuda_libraries.path)
    _cuda_installLibraries(cuda_libraries, $$relative_path($$absolute_path($$cuda_libraries.path, $$OUT_PWD), \
                                                           $$absolute_path($$target.path, $$OUT_PWD)), $$1)
    return(true)
}
