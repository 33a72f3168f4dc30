/* What CUDA's headers expect of Microsoft's <math.h>. */
extern "C" {
double _j0(double);
double _j1(double);
double _jn(int, double);
double _y0(double);
double _y1(double);
double _yn(int, double);
}
