#include "squares.h"

#include <QTest>
#include <QVector>

class SquaresTest : public QObject
{
    Q_OBJECT

private slots:
    void squares_data();
    void squares();
};

void SquaresTest::squares_data()
{
    QTest::addColumn<int>("count");
    QTest::newRow("one thread") << 1;
    QTest::newRow("a whole block") << 256;
    QTest::newRow("a block and a thread") << 257;
}

void SquaresTest::squares()
{
    QFETCH(int, count);
    QVector<int> values(count, -1);
    fillWithSquares(values.data(), count);
    for (int index = 0; index < count; ++index)
        QCOMPARE(values[index], index * index);
}

QTEST_GUILESS_MAIN(SquaresTest)

#include "tst_squares.moc"
