# Settles the C++ standard of CUDA sources, and says so if it cannot be that of C++ sources.
# Reads: QMAKE_CXX, QMAKE_CXXFLAGS, nvcc's options, _cuda_version.
# Sets: _cuda_standard, such as gnu++17, or empty for the compiler's default.

# The standard that the flags of a .cpp name, such as gnu++17, if they name any.
defineReplace(_cuda_namedStandard) {
    text = $$_cuda_withResponseFiles($$QMAKE_CXX $$QMAKE_CXXFLAGS)
    text = $$join(text, " ")
    text = $$replace(text, "(^| )--std[ =]", " -std=")
    text = $$replace(text, "(^| )-ansi(?= |$)", " -std=c++98")
    given = $$_cuda_captures($$split(text, " "), "[-/]std[=:](\\w+\\+\\+\\w+)")
    given = $$last(given)
    for(draft, $$list(98:03 0x:11 1y:14 1z:17 2a:20 2b:23 2c:26 latest:26)): \
        given = $$replace(given, "\\+$$section(draft, :, 0, 0)$", +$$section(draft, :, 1, 1))
    return($$given)
}

# The year of the standard that a .cpp gets, such as 17.
defineReplace(_cuda_yearOfCxx) {
    named = $$_cuda_namedStandard()
    !isEmpty(named): return($$section(named, ++, 1, 1))
    msvc: return(14)
    return($$_cuda_captures($$QT_COMPILER_STDCXX, "20(\\d\\d)\\d\\dL?"))
}

defineReplace(_cuda_chooseStandard) {
    named = $$_cuda_namedStandard()
    dialect = $$section(named, ++, 0, 0)
    year = $$section(named, ++, 1, 1)
    isEmpty(dialect) {
        msvc|strict_c++: dialect = c
        else: dialect = gnu
    }
    of_cxx = $$_cuda_yearOfCxx()

    given = $$_cuda_captures($$_cuda_userOptions(), "-std=c\\+\\+(\\d+)")
    !isEmpty(given) {
        year = $$last(given)
        cause = "nvcc's options say -std=c++$$year"
        fix = "Delete that option, and name the standard in CONFIG"
    } else: versionAtLeast(_cuda_version, 13) {
        isEmpty(year): year = $$of_cxx
        isEmpty(year)|lessThan(year, 17): year = 17
        cause = "The Thrust of CUDA $$_cuda_version needs C++17"
        fix = "Add CONFIG += c++17"
    }
    _cuda_hasDeviceCode():contains(SOURCES, ".*\\.(?!c$)\\w+"):!isEmpty(year):!isEmpty(of_cxx):!equals(year, $$of_cxx): \
        _cuda_warn("$$cause, so CUDA sources get C++$$year and C++ sources get C++$${of_cxx}. They may \
            disagree on the types that they share. $${fix}.")
    return($$join(year, , $$dialect++))
}

_cuda_standard = $$_cuda_chooseStandard()
