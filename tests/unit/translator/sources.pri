# The translator without its main(). Its folders share file names, so objects are named for both.
translator   = $$clean_path($$PWD/../../../src/emulator/translator)
DEFINES     += _GNU_SOURCE
INCLUDEPATH += $$translator
PARTS        = $$files($$translator/*.c, true)
PARTS       -= $$translator/main.c

defineReplace(objectOfPart) {
    return($$section(1, /, -2, -2)_$$section(1, /, -1).o)
}
part.input           = PARTS
part.output_function = objectOfPart
part.commands        = $(CC) -c $(CFLAGS) $(INCPATH) ${QMAKE_FILE_IN} -o ${QMAKE_FILE_OUT}
QMAKE_EXTRA_COMPILERS += part
