CONFIG      += warn_off
INCLUDEPATH += $$PWD
isEmpty(FMAD): FMAD = false
NVCCFLAGS   += --fmad=$$FMAD
