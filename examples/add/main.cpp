#include "add.h"

#include <QTextStream>

int main()
{
    const int result = addOnDevice(2, 7);
    QTextStream(stdout) << "2 + 7 = " << result << '\n';
}
