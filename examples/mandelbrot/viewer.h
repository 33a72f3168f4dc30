#pragma once

#include "render.h"

#include <QFutureWatcher>
#include <QWidget>

// Shows the set, with pan and zoom. The last frame is stretched to fit until the next is ready.
class Viewer : public QWidget
{
    Q_OBJECT

public:
    explicit Viewer(QWidget *parent = nullptr);
    ~Viewer() override;

signals:
    void caughtUp(); // the frame on show is that of the current view
    void kernelsReloaded(); // comes from another thread

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    void requestFrame();
    void showFrame();

    View m_view;
    Frame m_frame;
    QFutureWatcher<Frame> m_renderer;
    bool m_rendering = false;
    bool m_outdated = false;
    QPoint m_dragPosition;
};
