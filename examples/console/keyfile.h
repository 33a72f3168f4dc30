#pragma once

#include <QSaveFile>

#include <cstdint>
#include <vector>

// Files of raw little-endian 32-bit integers. A failure throws a QString that explains it.

std::vector<int32_t> readKeys(const QString &path);

// The file at the path keeps its old content until commit() has written all of the new.
class KeyWriter
{
public:
    explicit KeyWriter(const QString &path);

    // Leaves the keys in little-endian order.
    void commit(int32_t *keys, size_t count);

private:
    QSaveFile m_file;
};
