#ifndef MONTECARLO_H
#define MONTECARLO_H

// Throws points at a square, and counts those that fall inside its circle.
double estimatePi();

#endif
