#include "rings.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QWidget>

// Shows the kernel's picture. Dragging moves its centre.
class RingsView : public QWidget
{
protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter(this).drawImage(0, 0, renderRings(size(), m_centre));
    }

    void mouseMoveEvent(QMouseEvent *event) override
    {
        m_centre = event->pos();
        update();
    }

private:
    QPoint m_centre{ 240, 160 };
};

int main(int argc, char *argv[])
{
    const QApplication application(argc, argv);

    RingsView view;
    view.resize(480, 320);
    view.show();
    return QApplication::exec();
}
