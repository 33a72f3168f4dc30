# The kernels whose digests are in recorded.txt or, with FIRST=100 COUNT=50 on qmake's command line, others.
digests = $$cat($$PWD/recorded.txt, lines)
isEmpty(FIRST): FIRST = 0
isEmpty(COUNT): COUNT = $$size(digests)

!system(cd $$system_quote($$OUT_PWD) && cc $$system_quote($$PWD/generator.c) -o generator && ./generator $$FIRST $$COUNT >kernels.cu): \
    error("The generator failed.")
SOURCES = $$OUT_PWD/kernels.cu
