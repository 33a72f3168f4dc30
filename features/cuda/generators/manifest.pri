# What cuda-tool is told of a project: see src/tool/tracking/manifest.h.
# Reads: _cuda_nvcc, _cuda_root, _cuda_host, _cuda_incdirs, _cuda_libdirs, _cuda_features,
#        qmake's own lists of folders and files.
# Sets: nothing.

# The folder for the tool, its manifests, and its records of how each output was made.
defineReplace(_cuda_stateFolder) {
    return(.qmake.cuda)
}

# What the names of this project's files in that folder begin with.
defineReplace(_cuda_stateOfProject) {
    name = $$basename(_PRO_FILE_)
    name ~= s,\\.pro$,,
    return($$_cuda_stateFolder()/$$replace(name, "[^-a-zA-Z0-9_.]", _))
}

# The same for the files of which a debug and a release pass each have their own.
defineReplace(_cuda_stateOfPass) {
    return($$_cuda_stateOfProject()$$join(BUILD_PASS, , -))
}

# 1: a key   2: a text for make to expand
defineTest(_cuda_addToManifest) {
    _cuda_manifest += "$$1 $$2"
    export(_cuda_manifest)
    return(true)
}

# 1: a key   2: paths, which get a line each
defineTest(_cuda_addPathsToManifest) {
    for(path, 2): _cuda_addToManifest($$1, $$replace(path, "\\$", "\$\$"))
    return(true)
}

defineReplace(_cuda_manifestLines) {
    return($$_cuda_manifest)
}

# The toolkit's programs, and a file of each other package that it comes in.
defineReplace(_cuda_toolkitFiles) {
    isEmpty(_cuda_root): return()
    programs = bin/nvcc bin/cudafe++ bin/ptxas bin/fatbinary bin/nvlink nvvm/bin/cicc
    files = $$_cuda_nvcc $$_cuda_root/bin/nvcc.profile $$_cuda_root/nvvm/libdevice/libdevice.10.bc
    for(program, programs): files += $$_cuda_root/$$program $$_cuda_root/$${program}.exe
    for(dir, _cuda_incdirs): files += $$dir/cuda_runtime_api.h $$dir/crt/host_config.h $$dir/thrust/version.h
    for(dir, _cuda_libdirs): files += $$dir/libcudart_static.a $$dir/cudart_static.lib
    return($$_cuda_existing($$files))
}

# Debian's toolkit and an old one of conda's share their folder with other libraries.
defineReplace(_cuda_coveredFolders) {
    dirs = $$find(QMAKE_DEFAULT_INCDIRS, "/(c\\+\\+|gcc|gcc-cross|clang)/|\\bVC.Tools.MSVC\\b")
    for(dir, _cuda_incdirs) {
        _cuda_isSystemDir($$dir)|exists($$dir/../conda-meta): next()
        dirs += $$dir
    }
    covered = $$_cuda_kitPath(src/include)
    for(dir, dirs): covered += $$clean_path($$dir)
    return($$covered)
}

# The project's own .pro and .pri files, the options files, and the host compiler.
defineReplace(_cuda_configurationFiles) {
    files = $$find(QMAKE_INTERNAL_INCLUDED_FILES, "\\.(pri|conf)$")
    for(dir, $$list($$[QT_HOST_DATA/get]/mkspecs $$_cuda_features)): files -= $$find(files, "^$$re_escape($$dir)/")
    host =
    !isEmpty(_cuda_host): host = $$_cuda_programs($$_cuda_host)
    return($$_PRO_FILE_ $$files $$_cuda_optionsFiles() $$first(host))
}

# qmake takes an entry of INCLUDEPATH for one in the build folder, until the project has such a folder.
defineReplace(_cuda_missingIncludeFolders) {
    equals(OUT_PWD, $$_PRO_FILE_PWD_): return()
    missing =
    for(dir, INCLUDEPATH) {
        path = $$absolute_path($$dir, $$_PRO_FILE_PWD_)
        !contains(dir, "(\\w:)?/.*"):!exists($$path): missing += $$path
    }
    return($$missing)
}

defineTest(_cuda_describeProject) {
    parts = features src/include src/tool
    cuda_emulation: parts += src/emulator
    cuda_live: parts += src/live
    for(part, parts): _cuda_addPathsToManifest(part, $$_cuda_kitPath($$part))
    _cuda_addPathsToManifest(toolkit, $$_cuda_toolkitFiles())
    !build_pass: _cuda_addPathsToManifest(configuration, $$_cuda_configurationFiles() $$_cuda_missingIncludeFolders())
    _cuda_addPathsToManifest(covered, $$_cuda_coveredFolders())
    dirs = $$QMAKE_DEFAULT_INCDIRS $$[QT_INSTALL_HEADERS/get]
    for(dir, dirs): _cuda_addPathsToManifest(system, $$clean_path($$dir))
    return(true)
}

_cuda_addPathsToManifest(project, $$_PRO_FILE_)
_cuda_addPathsToManifest(kit, $$_cuda_kitPath(.))
_cuda_addPathsToManifest(libraries, $$QMAKE_DEFAULT_LIBDIRS)
cuda_verbose: _cuda_addToManifest(verbose)
cuda_no_staging: _cuda_addToManifest(no-staging)
