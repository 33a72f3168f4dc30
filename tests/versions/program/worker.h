#ifndef WORKER_H
#define WORKER_H

#include <QObject>
#include <QString>

class Worker : public QObject
{
    Q_OBJECT

public:
    void addSquares(int count);

signals:
    void finished(const QString &report);
};

#endif
