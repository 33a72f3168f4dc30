# CONFIG += cuda_live. src/live does the work.
# Reads: _cuda_version, _cuda_host, _cuda_host_arguments.
# Sets: QMAKE_CUDA_LIVE in DEFINES; LIBS_PRIVATE, PRE_TARGETDEPS.

!linux: _cuda_error("cuda_live is for Linux. Put it in a linux scope.")
!versionAtLeast(_cuda_version, 12): _cuda_error("cuda_live needs CUDA 12 or later, and this is CUDA $${_cuda_version}.")
!cuda_emulation:_cuda_hasDeviceCode(): for(_cuda_rival, $$list(cuda_clang cuda_lto cuda_no_staging)) {
    CONFIG($$_cuda_rival): \
        _cuda_error("cuda_live changes the PTX between nvcc's stages, which $$_cuda_rival does not allow. Remove \
            one of the two, or put $$_cuda_rival in a !cuda_live scope.")
}

include(programs.pri)

# Links the part that takes new code. It is in LIBS, since a static library hands on nothing else.
#   1: gpu or emulated   2: the flags to compile it with
defineTest(_cuda_linkLiveRuntime) {
    compiler = $$_cuda_host $$_cuda_host_arguments $$2
    key = $$_cuda_liveChecksum() $$1 $$compiler $$_cuda_version
    key = $$system("printf %s $$system_quote($$join(key, " ")) | cksum")
    archive = $$_cuda_liveFolder()/runtime-$${first(key)}.a
    _cuda_addLine("$$archive: ; @$$_cuda_liveBuildCommand($$1, $$archive, $$compiler)")
    PRE_TARGETDEPS += $$archive

    # A library may have started the thread that watches for builds.
    words = --export-dynamic-symbol=cuda_live_process -znodelete
    equals(1, gpu): words += @$$_cuda_kitPath(src/live/gpu/wrapped.txt)
    words = $$_cuda_linkPath($$words)
    LIBS_PRIVATE += $$replace(words, "^(.)", "--for-linker=\\1") $$_cuda_linkPath($$absolute_path($$archive, $$OUT_PWD))
    for(name, $$list(PRE_TARGETDEPS LIBS_PRIVATE)): export($$name)
    return(true)
}

DEFINES *= QMAKE_CUDA_LIVE
_cuda_publisher = $$_cuda_livePublisher()
_cuda_addToManifest(live, $$_cuda_publisher)
_cuda_addLine("$$_cuda_publisher: ; @$$_cuda_liveBuildCommand(publisher, $$_cuda_publisher, $$_cuda_toolCompiler())")
_cuda_addLine("$(filter %.cuda.o %.cuda-dlink.o,$(OBJECTS)): | $$_cuda_publisher")

_cuda_notice = "$$_PRO_FILE_:1:1: warning: this installs a cuda_live build, which watches its build folder and runs \
    the kernels that it finds there. To ship it, build without cuda_live."
_cuda_addLine("install install_target: cuda_live_notice")
_cuda_addLine(".PHONY: cuda_live_notice")
_cuda_addLine("cuda_live_notice: ; @echo $$_cuda_quote($$replace(_cuda_notice, " +", " ")) >&2")
