#include "viewer.h"

#include <QApplication>

int main(int argc, char *argv[])
{
    QApplication app(argc, argv);
#ifdef QMAKE_CUDA_EMULATION
    QApplication::setApplicationDisplayName(Viewer::tr("Mandelbrot (emulated)"));
#else
    QApplication::setApplicationDisplayName(Viewer::tr("Mandelbrot"));
#endif

    Viewer viewer;
    viewer.setWindowTitle(Viewer::tr("Drag to pan, scroll to zoom"));
    viewer.resize(800, 600);
    viewer.show();
    return QApplication::exec();
}
