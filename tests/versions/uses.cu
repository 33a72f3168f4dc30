// Uses of Qt that some nvcc gets wrong, though it takes the headers.

#include <QByteArray>
#include <qfloat16.h>
#include <QMap>
#include <QPointer>
#include <QSharedDataPointer>
#include <QVariant>
#if QT_VERSION >= QT_VERSION_CHECK(6, 0, 0)
#  include <QProperty>
#endif
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
#  include <QPermission>
#endif

int compareBytes(const QByteArray &bytes, const char *text, char *buffer)
{
    return (bytes != text) + (text != bytes) + (bytes != buffer) + (bytes != nullptr)
            + (bytes < text) + (bytes <= "a") + (bytes > "b") + ("c" >= bytes);
}

int compareHalves(qfloat16 a, qfloat16 b)
{
    return (a != b) + (a < b) + (a != 1) + (a >= 0) + (a <= 0.5F) + (a > 0.5) + (1 < a);
}

int comparePointers(const QPointer<QObject> &guarded, QObject *plain,
                    const QSharedDataPointer<QSharedData> &shared)
{
    return (guarded != plain) + (plain != guarded) + (guarded != nullptr) + (shared != nullptr);
}

QVariantMap mapOfUnhashableValues()
{
    return { { "a", 1 } };
}

#if QT_VERSION >= QT_VERSION_CHECK(6, 0, 0)
void bindTo(QProperty<int> &property, const QProperty<int> &other)
{
    property.setBinding([&] { return other.value(); });
}
#endif

#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
static_assert(std::is_convertible_v<QCameraPermission, QPermission>);
static_assert(!std::is_convertible_v<int, QPermission>);
#endif

#if QT_VERSION >= QT_VERSION_CHECK(6, 9, 0)
bool insertOnce(QHash<int, int> &hash)
{
    const std::pair<QHash<int, int>::key_value_iterator, bool> result = hash.tryEmplace(1, 2);
    return result.second;
}
#endif
