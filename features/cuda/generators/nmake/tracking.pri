# Has an output made again when its headers or its command change.
# Reads: _cuda_nvcc, _cuda_root, _cuda_version, _cuda_archives, _cuda_file_prefix.
# Sets: PRE_TARGETDEPS, QMAKE_DISTCLEAN.

# Returns a file that is new exactly when the given text has changed.
#
# After nmake or jom has run qmake, it goes on with the rules that it had read. Objects from those would
# be newer than anything that qmake wrote. So qmake only counts the changes, and the stamp has that number
# in its name and is made by the Makefile that knows of it.
defineReplace(_cuda_stamp) {
    # Not after the TARGET, which can change while the objects keep their names.
    project = $$basename(_PRO_FILE_)
    prefix = $$clean_path($$_cuda_file_prefix/../$$replace(project, "[^\\w.-]", _).cuda-$$1)
    text = $$_cuda_version $$_cuda_root $$QMAKE_MSC_FULL_VER $$_cuda_expanded($$2)
    text = $$join(text, " ")
    record = $$absolute_path($${prefix}.txt, $$OUT_PWD)
    old = $$cat($$record, lines)
    number = $$take_first(old)
    !equals(old, $$text) {
        !contains(number, "\\d+"): number = 0
        for(ever) {
            number = $$num_add($$number, 1)
            !exists($$absolute_path($${prefix}.$${number}.stamp, $$OUT_PWD)): break()
        }
    }
    lines = $$number $$text
    if(build_pass|isEmpty(BUILDS)):!write_file($$record, lines): error()

    stamp = $${prefix}.$${number}.stamp
    QMAKE_DISTCLEAN += $${prefix}.txt $$stamp
    export(QMAKE_DISTCLEAN)
    _cuda_isVisualStudio(): return($${prefix}.txt)
    stamps = $$_cuda_quotePath($${prefix}.*.stamp)
    _cuda_addLine($$_cuda_ruleText($$stamp, , $$_cuda_makeFolderCommand($$clean_path($$prefix/..)) \
                                   "if exist $$stamps del $$stamps" "type nul >$$_cuda_quotePath($$stamp)"))
    return($$stamp)
}

# C and C++ objects must agree with the CUDA objects on the defines, the headers and the toolkit.
# Visual Studio sees to that itself.
defineTest(_cuda_trackProject) {
    _cuda_isVisualStudio(): return(true)
    _cuda_addWrapperRule()
    stamp = $$_cuda_targetName($$_cuda_stamp(project, $(CXXFLAGS) $(INCPATH)))
    _cuda_addLine("$(OBJECTS): $$stamp")

    # There are no order-only rules. Generated headers come before the objects among what the target needs,
    # and an object waits for them all only while its own headers are not known. To make, a name that
    # stands for no file at all would be new each time, hence the stamp.
    generators = $$_cuda_headerGenerators()
    for(generator, generators): contains(generator, "compiler_.*_make_all"): _cuda_addLine("$$generator: $$stamp")
    _cuda_addLine("cuda_headers: $$stamp $$_cuda_targetName($$generators)")
    PRE_TARGETDEPS += cuda_headers

    PRE_TARGETDEPS += $$_cuda_stamp(link, $$SOURCES $$CUDA_SOURCES $$QMAKE_LFLAGS $$LIBS $$CUDA_LIBS $$find(CONFIG, ^cuda_))
    !staticlib: PRE_TARGETDEPS *= $$_cuda_archives
    export(PRE_TARGETDEPS)
    return(true)
}

defineReplace(_cuda_includeDependencies) {
    file = \"$$shell_path($$2).d\"
    lines = "!IF EXIST($$file)" "!INCLUDE $$file" !ELSE "$$_cuda_targetName($$2): cuda_headers FORCE" !ENDIF
    return($$join(lines, $$escape_expand(\\n), $$escape_expand(\\n)))
}

defineReplace(_cuda_headersOf) {
    return($$join(_cuda_rule_headers.$$_cuda_flatName($$1), ;))
}

# The command of the rule $$1, called $$2, writes the make rules for its headers to OUTPUT.d.
defineTest(_cuda_trackDependencies) {
    environment =
    for(name, $$list(PREPEND_FLAGS APPEND_FLAGS CCBIN)): environment += $$name=$$getenv(NVCC_$$name)
    $${1}.depends += $$_cuda_stamp($$2, $$3 $$environment) $$_cuda_optionsFiles()
    $${1}.clean = ${QMAKE_FILE_OUT} ${QMAKE_FILE_OUT}.d
    !_cuda_isVisualStudio() {
        $${1}.depends += $$_cuda_wrapper()
        $${1}.commands += ${QMAKE_FUNC__cuda_includeDependencies}
    } else {
        # Custom build steps have no order, so each makes the program that it runs.
        $${1}.commands = $$_cuda_commandLines($$_cuda_wrapperBuildCommands() $$_cuda_expanded($$3))
        # Visual Studio cannot read OUTPUT.d, and qmake scans nothing for it.
        !contains($${1}.CONFIG, combine): $${1}.depends += ${QMAKE_FUNC_FILE_IN__cuda_headersOf}
        for(source, $$eval($${1}.input)) {
            headers = _cuda_rule_headers.$$_cuda_flatName($$source)
            $$headers = $$_cuda_includedFiles($$source) $$_cuda_nvcc
            export($$headers)
        }
    }
    for(member, $$list(depends commands clean)): export($${1}.$$member)
    return(true)
}
