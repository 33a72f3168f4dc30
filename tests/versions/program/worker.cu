// Qt, Thrust, moc and a kernel in one source. It uses the parts of Qt that need a patch for some
// nvcc.

#include "worker.h"

#include <QDebug>
#include <QHash>
#include <QVariant>
#include <QVersionNumber>

#include <thrust/device_vector.h>
#include <thrust/reduce.h>

class Counter : public QObject
{
    Q_OBJECT

public:
    void count(const QByteArray &name)
    {
        if (name != "" && name < "z")
#if QT_VERSION >= QT_VERSION_CHECK(6, 9, 0)
            ++*m_counts.tryEmplace(name, 0).iterator;
#else
            ++m_counts[name];
#endif
    }

    Q_INVOKABLE int names() const
    {
        return int(m_counts.size());
    }

private:
    QHash<QByteArray, int> m_counts;
};

__global__ void square(int *values)
{
    values[threadIdx.x] = int(threadIdx.x * threadIdx.x);
}

static QString sumOfSquares(int count)
{
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0)
        return QStringLiteral("need a GPU");
    thrust::device_vector<int> values(count);
    square<<<1, count>>>(thrust::raw_pointer_cast(values.data()));
    return QStringLiteral("add up to %1").arg(thrust::reduce(values.begin(), values.end()));
}

void Worker::addSquares(int count)
{
    Counter counter;
    for (const char *name : { "a", "b", "a", "", "zz" })
        counter.count(name);
    int names = 0;
    QMetaObject::invokeMethod(&counter, "names", Q_RETURN_ARG(int, names));

    const int year = __cplusplus > 202002 ? 23 : __cplusplus / 100 % 100;
    emit finished(QString::asprintf(
            "Qt %d.%d, CUDA %d.%d, C++%d, %s names: squares %s", QT_VERSION_MAJOR, QT_VERSION_MINOR,
            CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, year,
            qPrintable(QVariant(names).toString()), qPrintable(sumOfSquares(count))));
}

#include "worker.moc"
