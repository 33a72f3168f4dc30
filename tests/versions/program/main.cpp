#include "worker.h"

#include <cstdio>

int main()
{
    Worker worker;
    QObject::connect(&worker, &Worker::finished,
                     [](const QString &report) { std::puts(qPrintable(report)); });
    worker.addSquares(100);
}
