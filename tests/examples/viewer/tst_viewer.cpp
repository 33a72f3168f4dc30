#include "viewer.h"

#include <QSignalSpy>
#include <QTest>

class tst_Viewer : public QObject
{
    Q_OBJECT

private slots:
    void init();
    void drawsTheSet();
    void dragMovesThePicture();
    void wheelZoomsAroundTheCursor();
    void drawsTheLastOfManyViews();

private:
    bool caughtUp() { return QSignalSpy(m_viewer.data(), &Viewer::caughtUp).wait(60000); }
    QRgb pixelAt(QPoint point) { return m_viewer->grab().toImage().pixel(point); }
    void drag(QPoint from, QPoint to);
    void scroll(QPoint position, int notches);

    QScopedPointer<Viewer> m_viewer;
};

// Where the first view shows -0.6 and -0.9 + 0.36i, which are in and outside the set.
constexpr QPoint inside(150, 100);
constexpr QPoint outside(75, 190);
constexpr QRgb black = qRgb(0, 0, 0);

void tst_Viewer::drag(QPoint from, QPoint to)
{
    QTest::mousePress(m_viewer->windowHandle(), Qt::LeftButton, {}, from);
    QTest::mouseMove(m_viewer->windowHandle(), to);
    QTest::mouseRelease(m_viewer->windowHandle(), Qt::LeftButton, {}, to);
}

void tst_Viewer::scroll(QPoint position, int notches)
{
    QWheelEvent event(position, m_viewer->mapToGlobal(position), {}, { 0, 120 * notches }, {}, {},
                      Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(m_viewer.data(), &event);
}

void tst_Viewer::init()
{
    m_viewer.reset(new Viewer);
    m_viewer->resize(300, 200);
    m_viewer->show();
    QVERIFY(caughtUp());
}

void tst_Viewer::drawsTheSet()
{
    QCOMPARE(pixelAt(inside), black);
    QVERIFY(pixelAt(outside) != black);
    // The set is its own mirror image in the real axis.
    QCOMPARE(pixelAt({ outside.x(), 200 - outside.y() }), pixelAt(outside));
}

void tst_Viewer::dragMovesThePicture()
{
    const QRgb color = pixelAt(outside);
    drag(outside, inside);
    QVERIFY(caughtUp());
    QCOMPARE(pixelAt(inside), color);
}

void tst_Viewer::wheelZoomsAroundTheCursor()
{
    const QPoint step(-20, -4);
    const QRgb underCursor = pixelAt(outside);
    const QRgb nearby = pixelAt(outside + step);
    QVERIFY(nearby != pixelAt(outside + 2 * step));
    scroll(outside, 2);
    QVERIFY(caughtUp());
    QCOMPARE(pixelAt(outside), underCursor);
    QCOMPARE(pixelAt(outside + 2 * step), nearby);
}

void tst_Viewer::drawsTheLastOfManyViews()
{
    const QImage first = m_viewer->grab().toImage();
    // No event loop runs between these, so the first frame is still under way at the last.
    for (const int notches : { 2, 2, -4 })
        scroll(inside, notches);
    QVERIFY(caughtUp());
    QCOMPARE(m_viewer->grab().toImage(), first);
}

QTEST_MAIN(tst_Viewer)

#include "tst_viewer.moc"
