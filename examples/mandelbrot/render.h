#pragma once

#include <QImage>
#include <QPointF>
#include <QString>

// The part of the complex plane that is shown. Its y grows downwards, as a widget's does.
struct View
{
    QPointF center = { -0.6, 0 };
    double scale = 0.004; // the width of a device-independent pixel
};

struct Frame
{
    View view;
    QImage image;
    QString error; // set when there is no image
};

// Blocks until the kernel is done, so call it off the GUI thread.
Frame renderFrame(const View &view, QSize size, qreal devicePixelRatio);
