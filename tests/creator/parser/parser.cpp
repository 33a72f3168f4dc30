// Writes src/qtcreator/setup/parser.ini, given that file's name.

#include <QSettings>
#include <QVariantMap>

static QVariantMap expression(const QString &severity)
{
    const int bothChannels = 3;
    return { { "Pattern", R"(^((?:[A-Za-z]:)?[^:]+):(\d+):(?:\d+:)? )" + severity + "(.*)$" },
             { "FileNameCap", 1 },
             { "LineNumberCap", 2 },
             { "MessageCap", 3 },
             { "Channel", bothChannels } };
}

int main(int argc, char *argv[])
{
    if (argc != 2)
        return 2;
    // A GPU's failed assert names no severity.
    const QString error = R"((?:error: |(?=.*: block: \[.* Assertion )))";
    // A parser has no third severity, so a note is a warning.
    QSettings settings(argv[1], QSettings::IniFormat);
    settings.setValue("parser",
                      QVariantMap{ { "Id", "qmake-cuda" },
                                   { "Name", "CUDA findings" },
                                   { "RunDefault", true },
                                   { "Error", expression(error) },
                                   { "Warning", expression("(?:warning|note): ") } });
    settings.sync();
    return settings.status();
}
