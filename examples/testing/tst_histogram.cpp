#include "histogram.h"

#include <QRandomGenerator>
#include <QTest>

class tst_Histogram : public QObject
{
    Q_OBJECT

private slots:
    void matchesALoop_data();
    void matchesALoop();
};

static QByteArray randomBytes(int size)
{
    QRandomGenerator random(1);
    QByteArray bytes(size, Qt::Uninitialized);
    for (char &byte : bytes)
        byte = char(random.generate());
    return bytes;
}

void tst_Histogram::matchesALoop_data()
{
    QTest::addColumn<QByteArray>("bytes");

    QTest::newRow("empty") << QByteArray();
    QTest::newRow("less than a block") << QByteArray("abracadabra");
    QTest::newRow("all in one bin") << QByteArray(100000, '\xff');
    QTest::newRow("no multiple of the grid") << randomBytes(100003);
}

void tst_Histogram::matchesALoop()
{
    QFETCH(const QByteArray, bytes);

    QVector<unsigned> expected(binCount);
    for (const char byte : bytes)
        ++expected[uchar(byte)];

    QVector<unsigned> bins(binCount);
    const cudaError_t error = histogram(bytes.constData(), size_t(bytes.size()), bins.data());
    QVERIFY2(error == cudaSuccess, cudaGetErrorString(error));
    QCOMPARE(bins, expected);
}

QTEST_APPLESS_MAIN(tst_Histogram)

#include "tst_histogram.moc"
