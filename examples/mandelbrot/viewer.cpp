#include "viewer.h"

#include <QMouseEvent>
#include <QPainter>
#include <QtConcurrent/QtConcurrentRun>

#include <cuda_live.h>

#include <cmath>

Viewer::Viewer(QWidget *parent) : QWidget(parent)
{
    setCursor(Qt::OpenHandCursor);
    setMinimumSize(64, 64);
    connect(&m_renderer, &QFutureWatcherBase::finished, this, &Viewer::showFrame);

    // With CONFIG+=cuda_live, edit render.cu and run make: the picture changes, and the view stays.
    connect(this, &Viewer::kernelsReloaded, this, &Viewer::requestFrame, Qt::QueuedConnection);
    cuda_live_set_callback([](void *it) { emit static_cast<Viewer *>(it)->kernelsReloaded(); },
                           this);
}

Viewer::~Viewer()
{
    cuda_live_set_callback(nullptr, nullptr);
    m_renderer.waitForFinished();
}

// One frame is rendered at a time; the requests that come meanwhile become one.
void Viewer::requestFrame()
{
    m_outdated = m_rendering;
    if (!m_rendering) {
        m_rendering = true;
        m_renderer.setFuture(QtConcurrent::run(renderFrame, m_view, size(), devicePixelRatioF()));
    }
    update();
}

void Viewer::showFrame()
{
    m_frame = m_renderer.result();
    m_rendering = false;
    update();
    if (m_outdated)
        requestFrame();
    else
        emit caughtUp();
}

void Viewer::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    if (!m_frame.error.isEmpty()) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("CUDA cannot run: %1.\nWith no GPU, build with CONFIG+=cuda_emulation.")
                                 .arg(m_frame.error));
        return;
    }
    const double zoom = m_frame.view.scale / m_view.scale / m_frame.image.devicePixelRatio();
    QRectF target(QPointF(), QSizeF(m_frame.image.size()) * zoom);
    target.moveCenter(QRectF(rect()).center()
                      + (m_frame.view.center - m_view.center) / m_view.scale);
    painter.fillRect(rect(), Qt::darkGray);
    painter.drawImage(target, m_frame.image);
}

void Viewer::resizeEvent(QResizeEvent *)
{
    requestFrame();
}

void Viewer::mousePressEvent(QMouseEvent *event)
{
    m_dragPosition = event->pos();
}

void Viewer::mouseMoveEvent(QMouseEvent *event)
{
    m_view.center -= QPointF(event->pos() - m_dragPosition) * m_view.scale;
    m_dragPosition = event->pos();
    requestFrame();
}

void Viewer::wheelEvent(QWheelEvent *event)
{
    // Below this scale, a double no longer tells neighbouring pixels apart.
    const double finest = 1e-15;
    const double notches = event->angleDelta().y() / 120.0;
    const double scale = qBound(finest, m_view.scale * std::pow(2, -notches / 2), 0.02);

    // The point under the cursor stays where it is.
    m_view.center += (event->position() - QRectF(rect()).center()) * (m_view.scale - scale);
    m_view.scale = scale;
    requestFrame();
}
