# Include this file anywhere in a .pro to build its CUDA sources. See docs/reference.md.

!isEmpty(_cuda_platform): return()
_cuda_features = $$PWD/features

# A project cannot set QMAKEFEATURES, but qmake looks for features in a subfolder for each entry of
# QMAKE_PLATFORM. This entry climbs from Qt's features to the root, and goes on to ours. It may have
# to climb further than it seems, where Qt's folder is a link.
_cuda_climb = $$[QT_HOST_DATA/get]/mkspecs/features
_cuda_climb = $$section(_cuda_climb, /, 1)
for(_cuda_attempt, 1..16) {
    QMAKE_PLATFORM -= $$_cuda_platform
    _cuda_platform = $$replace(_cuda_climb, "[^/]+", ..)/$$section(_cuda_features, /, 1)
    QMAKE_PLATFORM += $$_cuda_platform
    load(cuda_toolkit, true)
    defined(cudaAvailable, test): break()
    _cuda_climb = $$_cuda_climb/up
}
!defined(cudaAvailable, test): \
    error("CUDA: $$PWD is not on the same drive as Qt. Add its features folder to QMAKEFEATURES.")

CONFIG *= cuda
