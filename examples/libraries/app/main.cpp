#include <montecarlo/montecarlo.h>

#include <QString>
#include <QTextStream>

int main()
{
    const double pi = estimatePi();
    QTextStream(stdout) << "pi is about " << QString::number(pi, 'f', 2) << '\n';
}
