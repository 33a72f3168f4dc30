# Include this file anywhere in a .pro to build its CUDA sources. See docs/reference.md.

!isEmpty(_cuda_platform): return()
_cuda_features = $$PWD/features

# A project cannot set QMAKEFEATURES, but qmake looks for features in a subfolder for each entry of
# QMAKE_PLATFORM. These entries climb from Qt's features to the root, and go on to ours. They may have
# to climb further than it seems, where Qt's folder is a link.
_cuda_climb = $$[QT_HOST_DATA/get]/mkspecs/features
_cuda_drive = $$section(_cuda_climb, /, 0, 0)/
_cuda_climb = $$section(_cuda_climb, /, 1)

# No climb leaves Qt's drive, and what that drive has at the same path is another copy.
_cuda_on_drive = "^($$upper($$_cuda_drive)|$$lower($$_cuda_drive))"
contains(_cuda_features, "$${_cuda_on_drive}.*") {
    # A change to QMAKE_PLATFORM makes qmake forget the QMAKEFEATURES of .qmake.conf.
    _cuda_descents = $$_cuda_features $$find(QMAKEFEATURES, $$_cuda_on_drive)
    for(_cuda_attempt, 1..16) {
        QMAKE_PLATFORM -= $$_cuda_platform
        _cuda_platform = $$replace(_cuda_descents, $$_cuda_on_drive, $$replace(_cuda_climb, "[^/]+", ..)/)
        QMAKE_PLATFORM += $$_cuda_platform
        load(cuda_toolkit, true)
        defined(cudaAvailable, test): break()
        _cuda_climb = $$_cuda_climb/up
    }
} else {
    _cuda_platform = cuda_from_another_drive
    load(cuda_toolkit, true)
}
!defined(cudaAvailable, test): \
    error("CUDA: $$PWD is not on the same drive as Qt. Add its features folder to QMAKEFEATURES, in the environment or in .qmake.conf.")

CONFIG *= cuda
