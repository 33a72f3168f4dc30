# make                   builds the examples and the unit tests; qmake-cuda itself needs no building
# make check             runs those that are test cases; scripts/test runs every test
# make install           installs qmake-cuda below PREFIX, for every user; INSTALL_ROOT stages it
# make install_user      installs it for this user alone
# make uninstall, make uninstall_user
TEMPLATE = subdirs

defineTest(addProjects) {
    folders = $$files($$PWD/$$1/*)
    for (folder, folders) {
        name = $$basename(folder)
        !exists($$folder/$${name}.pro): next()
        SUBDIRS += $$name
        $${name}.subdir = $$1/$$name
        # Installing must work where there is no toolkit to configure these with.
        $${name}.CONFIG = no_default_install
        export($${name}.subdir)
        export($${name}.CONFIG)
    }
    export(SUBDIRS)
}

addProjects(examples)
# The unit tests are the emulator's.
linux:packagesExist(cmocka): addProjects(tests/unit)
cuda_emulation: SUBDIRS -= driverapi

# The installer is a shell script. On Windows, include(cuda.pri) from where qmake-cuda is.
win32: return()

isEmpty(PREFIX): PREFIX = /usr/local

# By default, this qmake's Qt and the other Qt of the same distribution.
isEmpty(QT_MKSPECS_DIRS) {
    QT_MKSPECS_DIRS = $$[QT_HOST_DATA]/mkspecs
    for (qmake, $$list(qmake qmake-qt5 qmake6)) {
        prefix = $$system($$qmake -query QT_HOST_PREFIX 2>/dev/null, lines)
        equals(prefix, $$[QT_HOST_PREFIX]): \
            QT_MKSPECS_DIRS *= $$system($$qmake -query QT_HOST_DATA, lines)/mkspecs
    }
}

defineReplace(installer) {
    words = $$PWD/scripts/lib/installer $$ARGS
    for (word, words): command += $$system_quote($$word)
    return($$replace(command, \\$, \$\$))
}

kit_dir = $$absolute_path($$PREFIX/share/qmake-cuda, $$OUT_PWD)

install.commands        = $$installer(install, $$kit_dir, $$QT_MKSPECS_DIRS)
uninstall.commands      = $$installer(uninstall, $$kit_dir)
install_user.commands   = $$installer(install_user, $$[QT_HOST_BINS]/qmake)
uninstall_user.commands = $$installer(uninstall_user, $$[QT_HOST_BINS]/qmake)
QMAKE_EXTRA_TARGETS += install uninstall install_user uninstall_user
