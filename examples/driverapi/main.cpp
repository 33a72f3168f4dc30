#include "launch.h"

#include <QFile>
#include <QTextStream>

#include <array>

int main()
{
    QFile file(QStringLiteral(":/cuda/square.ptx"));
    if (!file.open(QIODevice::ReadOnly)) {
        QTextStream(stderr) << file.fileName() << ": " << file.errorString() << '\n';
        return EXIT_FAILURE;
    }
    // A QByteArray ends in the null that PTX needs.
    const QByteArray ptx = file.readAll();

    std::array<int, 5> values = { 1, 2, 3, 4, 5 };
    const CUresult result = launch_square(ptx.constData(), values.data(), values.size());
    if (result != CUDA_SUCCESS) {
        const char *message = nullptr;
        cuGetErrorString(result, &message);
        QTextStream(stderr) << "Cannot run the kernel: " << message << '\n';
        return EXIT_FAILURE;
    }

    QTextStream out(stdout);
    out << "Squares:";
    for (const int value : values)
        out << ' ' << value;
    out << '\n';
}
