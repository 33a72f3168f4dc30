# Has make notice a change to anything that an output was made from, and any output that was cut short.
# Reads: _cuda_nvcc, _cuda_root, _cuda_host, _cuda_incdirs, _cuda_libdirs, _cuda_archives, _cuda_objects_dir,
#        _cuda_file_prefix.
# Sets: PRE_TARGETDEPS, QMAKE_DISTCLEAN.

# A file of each package that a toolkit comes in, the host compiler, and the kit.
defineReplace(_cuda_toolFiles) {
    host = $$_cuda_programs($$_cuda_host)
    host -= $$find(host, "/s?ccache(/bin)?/[^/]+$")
    files = $$_cuda_nvcc $$first(host) $$_cuda_root/bin/nvcc $$_cuda_root/bin/ptxas $$_cuda_root/nvvm/bin/cicc
    for(dir, _cuda_incdirs): files += $$dir/cuda_runtime_api.h $$dir/crt/host_config.h $$dir/thrust/version.h
    for(dir, _cuda_libdirs): files += $$dir/libcudart_static.a

    parts = features src/include
    cuda_emulation: parts += src/emulator
    else: parts += src/stages
    for(part, parts): files += $$_cuda_kitPath($$part)
    return($$_cuda_existing($$files))
}

# A package's files can be older than those that they replace, so dates are compared as text.
defineReplace(_cuda_toolsStamp) {
    _cuda_addLineToAll("CUDA_TOOL_FILES = $$_cuda_variableText($$_cuda_quote($$_cuda_toolFiles()))")
    _cuda_addLineToAll("CUDA_TOOLS := $(shell find -L $(CUDA_TOOL_FILES) -type f -printf '%s@%Ts ')")
    return($$_cuda_stamp(tools, $(CUDA_TOOLS)))
}

# What reaches nvcc without passing through the Makefile.
defineReplace(_cuda_surroundingsStamp) {
    text = $(NVCC_PREPEND_FLAGS) | $(NVCC_APPEND_FLAGS) | $(NVCC_CCBIN)
    files = $$_cuda_optionsFiles()
    for(file, files) {
        variable = CUDA_OPTIONS_FILE_$$size(text)
        _cuda_addLineToAll("$$variable = $$_cuda_variableText($$replace(file, "\\$", "\$\$"))")
        text += "$(file <$($$variable))"
    }
    _cuda_addLineToAll("CUDA_SURROUNDINGS := $$text")
    return($$_cuda_stamp(surroundings, $(CUDA_SURROUNDINGS)))
}

# A compiler that is killed leaves an empty object, and a linker a part of the target.
defineTest(_cuda_distrustUnfinished) {
    _cuda_addLinkStep(PRE, @$$_cuda_script(remake-empty.sh) $(MAKE) $(MAKEFILE) $(OBJECTS))
    _cuda_addLinkStep(PRE, @$(MOVE) $$_cuda_quote($$1 $${1}.part))
    _cuda_addLinkStep(POST, @$(MOVE) $$_cuda_quote($${1}.part $$1))
    QMAKE_DISTCLEAN += $${1}.part
    export(QMAKE_DISTCLEAN)
    return(true)
}

# As for a .cpp, a header that hides another is noticed once qmake has run again.
defineTest(_cuda_noticeNewHeaders) {
    if(!build_pass:!isEmpty(BUILDS))|!_cuda_hasDeviceCode(): return(true)
    request = $$_cuda_file_prefix-headers.stamp
    path = $$absolute_path($$request, $$OUT_PWD)
    text = "qmake has run"
    earlier = $$absolute_path($$_cuda_file_prefix-project.stamp, $$OUT_PWD)
    exists($$earlier):!write_file($$path, text): error()
    _cuda_addLine("CUDA_HEADERS_REQUEST = $$_cuda_variableText($$request)")
    command = $$_cuda_script(new-headers.sh) $$_cuda_quote($$request) $(INCPATH) $(CXXFLAGS) $(NVCCFLAGS)
    _cuda_addLine("CUDA_FIND_NEW_HEADERS = $$_cuda_variableText($$command)")
    _cuda_addLine("$(if $(file <$(CUDA_HEADERS_REQUEST)),$(shell $(CUDA_FIND_NEW_HEADERS)))")
    QMAKE_DISTCLEAN += $$request
    export(QMAKE_DISTCLEAN)
    return(true)
}

# C and C++ objects must agree with the CUDA objects on the defines, the headers and the toolkit.
defineTest(_cuda_trackProject) {
    _cuda_prepareStamps($$_cuda_objects_dir)
    _cuda_shared_stamps = $$_cuda_toolsStamp()
    project = $$_cuda_stamp(project, $$_cuda_quote($$_cuda_root) $(DEFINES) $(INCPATH) $(CPATH) $(CPLUS_INCLUDE_PATH))
    _cuda_shared_stamps += $$project
    _cuda_addLine("$(OBJECTS): $$_cuda_targetName($$_cuda_shared_stamps)")
    _cuda_shared_stamps += $$_cuda_surroundingsStamp()
    export(_cuda_shared_stamps)
    _cuda_watchConfiguration($(CUDA_TOOLS) $(CUDA_SURROUNDINGS))
    _cuda_noticeNewHeaders()

    link = $$_cuda_stamp(link, $(LFLAGS) $(OBJECTS) $(LIBS))
    _cuda_distrustUnfinished($$link)
    PRE_TARGETDEPS += $$link
    !staticlib: PRE_TARGETDEPS *= $$_cuda_archives
    export(PRE_TARGETDEPS)
    return(true)
}

# The command of the rule $$1, called $$2, writes the make rules for its headers to OUTPUT.d.
defineTest(_cuda_trackDependencies) {
    command = $$3
    command -= $$_cuda_files()
    stamp = $$_cuda_stamp($$2, $$command)
    # Through the stamp, so that make has these to consider once and not for each source.
    generators = $$_cuda_headerGenerators()
    _cuda_addLine("$$_cuda_targetName($$stamp): $$_cuda_targetName($$_cuda_shared_stamps) | $$_cuda_targetName($$generators)")
    $${1}.depends += $$stamp
    contains($${1}.CONFIG, combine): $${1}.depends += $$eval($${1}.output).d
    else: $${1}.depends += ${QMAKE_FILE_OUT}.d

    newline = $$escape_expand(\\n)
    $${1}.commands += "$${newline}${QMAKE_FILE_OUT}.d: ;$${newline}-include ${QMAKE_FILE_OUT}.d"
    $${1}.clean = ${QMAKE_FILE_OUT} ${QMAKE_FILE_OUT}.d
    for(member, $$list(depends commands clean)): export($${1}.$$member)
    return(true)
}
