// picture OUTPUT REFERENCE
// Saves the example's second frame. Succeeds if that is like the reference, and the first is not.

#include "pond.h"

#include <QApplication>

#include <cstdio>

// The share of the pixels that differ by more than rounding and filtering explain.
static double difference(const QImage &image, const QImage &reference)
{
    if (image.size() != reference.size())
        return 1;
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QRgb a = image.pixel(x, y), b = reference.pixel(x, y);
            count += qAbs(qRed(a) - qRed(b)) + qAbs(qGreen(a) - qGreen(b))
                            + qAbs(qBlue(a) - qBlue(b))
                    > 12;
        }
    }
    return double(count) / (image.width() * image.height());
}

int main(int argc, char *argv[])
{
    QApplication app(argc, argv);
    Pond pond;
    pond.resize(640, 360);
    pond.setPhase(2);
    const QImage first = pond.grabFramebuffer();
    pond.setPhase(0);
    const QImage second = pond.grabFramebuffer();
    const QImage reference(app.arguments().value(2));
    second.convertToFormat(QImage::Format_RGB32).save(app.arguments().value(1));

    pond.makeCurrent();
    QOpenGLFunctions *gl = pond.context()->functions();
    const GLenum error = gl->glGetError();
    const double before = difference(first, reference), after = difference(second, reference);
    std::printf("%s: error %#x; %.4f of the first frame differs, and %.4f of the second\n",
                reinterpret_cast<const char *>(gl->glGetString(GL_VERSION)), error, before, after);
    return error == GL_NO_ERROR && before > 0.2 && after < 0.005 ? 0 : 1;
}
