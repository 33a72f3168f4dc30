#ifndef SQUARES_H
#define SQUARES_H

void fillWithSquares(int *values, int count);

#endif
