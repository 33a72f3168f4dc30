# Turns the prototype of a call for the per-thread default stream into its definition: the plain
# call, made while stream 0 means the thread's own. The header has taken the plain name for this one.

/^[^{]*cudaError_t *cuda[A-Za-z0-9_]*_pt[sd][zs] *(/!d
s/.*cudaError_t *\(cuda[A-Za-z0-9_]*\)\(_pt[sd][zs]\) *(\(.*\)) *$/\1 \2 \3/
h
s/^\([^ ]*\) \([^ ]*\) \(.*\)/__typeof__(\1\2) plain_\1 __asm__("\1");\
cudaError_t \1\2(\3) { return CUEMU_PER_THREAD(plain_\1(/
x
s/^[^ ]* [^ ]* //
s/[^,]*[ *]\([A-Za-z_][A-Za-z0-9_]*\)/\1/g
H
x
s/$/)); }/
