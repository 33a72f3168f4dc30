# What nvcc's front end gets wrong in Qt's headers, and the patch for each. None changes a type's layout.
# Reads: _cuda_version, _cuda_standard, _cuda_host.
# Sets, in the Makefile: CUDA_QTFLAGS, which come before the project's flags for the host compiler.

defineTest(_cuda_nvccBefore) {
    versionAtLeast(_cuda_version, $$1): return(false)
    return(true)
}

# Qt 6.12: nvcc drops the parentheses around a comma in an array's bound.
_cuda_patchQt(qrangemodel_impl.h, "\\[(\\(T\\(\\), 1\\))\\]", "[int(\\1)]")

# Qt 6.9: nvcc writes the type QHash::iterator without its class, where a member has that name too.
_cuda_nvccBefore(13.3) {
    _cuda_patchQt(qhash.h, "(struct TryEmplaceResult\\s*\\{)", "using QmakeCudaIterator = iterator; \\1")
    _cuda_patchQt(qhash.h, "QHash::iterator (?=iterator;|it, bool)", "QmakeCudaIterator ")
    _cuda_patchQt(qhash.h, "return \\{ key_value_iterator\\(iterator\\)", "key_value_iterator it(iterator); return { it")
}

# Qt 6.5: nvcc drops the class from the name of a member variable's specialisation.
_cuda_nvccBefore(12.2) {
    _cuda_patchQt(qpermissions.h, "(template <[^;]* is_permission_v =) false;", \
        "template<class, class = void> struct QmakeCudaTrait : std::false_type {}; \
         template<class T> struct QmakeCudaTrait<T, typename T::QtPermissionHelper> : std::true_type {}; \
         \\1 QmakeCudaTrait<T>::value;")
    _cuda_patchQt(qpermissions.h, "template <typename T>(\\s*)constexpr bool QPermission::is_permission_v.*?;", "\\1")
}

# Qt 6.8: nvcc evaluates the noexcept of QMap's qHash() early. Qt has a form for compilers that do.
_cuda_nvccBefore(12.1): _cuda_patchQt(qmap.h, "defined\\(Q_CC_GHS\\)", 1)

contains(_cuda_standard, ".*\\+2\\d") {
    _cuda_nvccBefore(13.1) {
        # Qt 6.7: nvcc crashes on an explicit(false) conversion that is defined outside its class.
        _cuda_patchQt(qstring.h, "Q_IMPLICIT (?=inline operator)", )

        # Qt 6.8 alone: nvcc looks for a public name of a private class until the memory is used up.
        equals(QT_MINOR_VERSION, 8): _cuda_patchQt(qversionnumber.h, "(\\n *class It\\s*\\{)", " public: \\1")

        # Qt 6.7: nvcc overlooks the operators that C++20 derives from == and <=>, for a class that
        # converts to a built-in type. As templates, these are chosen only where it does.
        for(_cuda_operator, $$list(!= < <= > >=)) {
            _cuda_patchQt(qbytearray.h, "(Q_DECLARE_STRONGLY_ORDERED\\(QByteArray, const char \\*\\))", \
                "\\1 template<int = 0> friend bool operator$${_cuda_operator}(const QByteArray &a, const char *b) \
                 noexcept { return QByteArrayView(a) $$_cuda_operator QByteArrayView(b); }")
            _cuda_patchQt(qfloat16.h, "(QF16_PARTIALLY_ORDERED\\(qfloat16\\))", \
                "\\1 template<class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0> \
                 friend QF16_CONSTEXPR bool operator$${_cuda_operator}(const qfloat16 &a, T b) \
                 noexcept { return NearestFloat(a) $$_cuda_operator b; }")
        }
        _cuda_patchQt(qpointer.h, "(Q_DECLARE_EQUALITY_COMPARABLE\\(QPointer, std::nullptr_t\\))", \
            "\\1 template<int = 0> friend bool operator!=(const QPointer &a, std::nullptr_t) \
             noexcept { return !a.isNull(); }")
    }

    # Qt 6: nvcc cannot evaluate source_location::current() as a default argument. A binding that a
    # .cu makes then has no location for Qt's warnings about loops.
    _cuda_nvccBefore(12.2): _cuda_patchQt(qproperty.h, "(?<=SourceLocation\\()std::source_location::current\\(\\)", )

    # nvcc drops the parentheses around a negated comparison that C++20 derives from <=>.
    _cuda_nvccBefore(12.1): _cuda_patchQt(qfloat16.h, "!(\\(0 > f\\))", "!bool\\1")
}

_cuda_addToManifest(versions, "Qt $$QT_VERSION and nvcc $$_cuda_version")

_cuda_qt_flags = $$_cuda_writeQtOverlay()
# nvcc puts each term of a sum in parentheses, and Qt counts OpenGL's functions by adding hundreds of ones.
!msvc:contains(_cuda_host, ".*clang[^/]*"): _cuda_qt_flags += -fbracket-depth=2048
!isEmpty(_cuda_qt_flags): _cuda_setVariable(CUDA_QTFLAGS, $$_cuda_qt_flags)
