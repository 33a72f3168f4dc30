#pragma once

#include <QString>

#include <optional>

// Reads a whole number as people type it: 1000000, 1,000,000, 1_000_000, 1e6, 2^20 or 0x100000.
// Refuses what has two readings, such as 16M or 1.000, and what does not fit in 64 bits.
std::optional<quint64> parseNumber(const QString &text);
