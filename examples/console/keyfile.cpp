#include "keyfile.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QtEndian>

#include <cstdio>

static QString failure(const char *action, const QFileDevice &file, const QString &reason)
{
    return QStringLiteral("cannot %1 '%2': %3").arg(action, file.fileName(), reason);
}

// Any bytes are valid keys, so a file in another format can only be suspected, not refused.
static void warnOfOtherFormats(const QString &path, const QByteArray &head)
{
    static const QRegularExpression text(R"(^(\xef\xbb\xbf)?(?=[^\d]*\d)(?=.*[\s,;])[ -~\s]+$)");
    const char *format = head.startsWith("\x93NUMPY")          ? "a NumPy file"
            : text.match(QString::fromLatin1(head)).hasMatch() ? "text"
                                                               : nullptr;
    if (format) {
        fprintf(stderr, "warning: '%s' looks like %s, but is read as raw 32-bit integers\n",
                qPrintable(path), format);
    }
}

std::vector<int32_t> readKeys(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw failure("read", file, file.errorString());
    warnOfOtherFormats(path, file.peek(256));

    // A pipe does not tell its size, and Qt 5's readAll() stops at 2 GiB.
    std::vector<int32_t> keys(size_t(file.size()) / sizeof(int32_t) + 1);
    size_t bytes = 0;
    for (;;) {
        if (bytes == keys.size() * sizeof(int32_t))
            keys.resize(keys.size() * 2);
        const qint64 got = file.read(reinterpret_cast<char *>(keys.data()) + bytes,
                                     qint64(keys.size() * sizeof(int32_t) - bytes));
        if (got < 0)
            throw failure("read", file, file.errorString());
        if (got == 0)
            break;
        bytes += size_t(got);
    }
    if (bytes % sizeof(int32_t) != 0) {
        throw failure("read", file,
                      QStringLiteral("its %1 bytes are not a whole number of 4-byte keys; it is "
                                     "truncated, or not raw int32")
                              .arg(bytes));
    }
    keys.resize(bytes / sizeof(int32_t));
    qFromLittleEndian<int32_t>(keys.data(), qsizetype(keys.size()), keys.data());
    return keys;
}

KeyWriter::KeyWriter(const QString &path) : m_file(path)
{
    // QSaveFile would put a plain file in the place of a pipe or a device.
    if (const QFileInfo target(path); target.exists() && !target.isFile())
        throw failure("write", m_file, QStringLiteral("it is not a regular file"));
    if (!m_file.open(QIODevice::WriteOnly))
        throw failure("write", m_file, m_file.errorString());
}

void KeyWriter::commit(int32_t *keys, size_t count)
{
    const qint64 bytes = qint64(count) * qint64(sizeof(int32_t));
    qToLittleEndian<int32_t>(keys, qsizetype(count), keys);
    // Without the flush, some Qt releases commit a file whose last buffer did not fit the disk.
    if (m_file.write(reinterpret_cast<const char *>(keys), bytes) != bytes || !m_file.flush()
        || !m_file.commit())
        throw failure("write", m_file, m_file.errorString());
}
