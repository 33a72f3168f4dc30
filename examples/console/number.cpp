#include "number.h"

#include <QRegularExpression>

#include <limits>

using Number = std::optional<quint64>;

static Number fromDigits(const QString &digits, int base = 10)
{
    bool ok = false;
    const quint64 value = digits.toULongLong(&ok, base);
    return ok ? Number(value) : std::nullopt;
}

static Number timesPower(Number value, Number base, Number exponent)
{
    if (!value || !base || !exponent)
        return std::nullopt;
    for (quint64 i = 0; i < *exponent; ++i) {
        if (*base != 0 && *value > std::numeric_limits<quint64>::max() / *base)
            return std::nullopt;
        *value *= *base;
    }
    return value;
}

std::optional<quint64> parseNumber(const QString &text)
{
    QRegularExpressionMatch match;
    const auto is = [&](const char *pattern) {
        match = QRegularExpression(QRegularExpression::anchoredPattern(pattern))
                        .match(text.trimmed().toLower());
        return match.hasMatch();
    };
    const auto part = [&](int index) { return fromDigits(match.captured(index)); };

    if (is(R"(\+?(\d+))"))
        return part(1);
    if (is(R"([1-9]\d{0,2}([,_' ])\d{3}(\1\d{3})*)"))
        return fromDigits(match.captured().remove(match.captured(1)));
    if (is(R"(0x([\da-f]+))"))
        return fromDigits(match.captured(1), 16);
    if (is(R"((\d+)e\+?(\d{1,2}))"))
        return timesPower(part(1), 10, part(2));
    if (is(R"((\d+)(?:\^|\*\*)(\d{1,2}))"))
        return timesPower(1, part(1), part(2));
    return std::nullopt;
}
