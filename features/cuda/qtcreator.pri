# Qt Creator indexes only what is in SOURCES.
qtc_run: SOURCES += $$CUDA_SOURCES
