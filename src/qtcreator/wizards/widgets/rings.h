#ifndef RINGS_H
#define RINGS_H

#include <QImage>

QImage renderRings(QSize size, QPoint centre);

#endif
