#include "pond.h"

#include <QApplication>
#include <QVariantAnimation>
#include <QtMath>

int main(int argc, char *argv[])
{
    QApplication app(argc, argv);
    Pond pond;
    pond.resize(640, 360);
    pond.show();

    QVariantAnimation animation;
    animation.setStartValue(0.0);
    animation.setEndValue(2 * M_PI);
    animation.setDuration(2000);
    animation.setLoopCount(-1);
    QObject::connect(&animation, &QVariantAnimation::valueChanged, &pond,
                     [&pond](const QVariant &phase) { pond.setPhase(phase.toFloat()); });
    animation.start();
    return QApplication::exec();
}
