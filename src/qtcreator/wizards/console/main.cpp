#include "squares.h"

#include <QCoreApplication>
#include <QDebug>
#include <QVector>

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);

    QVector<int> squares(8);
    fillWithSquares(squares.data(), static_cast<int>(squares.size()));
    qInfo() << squares;
    return 0;
}
