# Moves a message to the line that the user can mend. It reads what diagnostics.sed writes, in
# which a blank line ends a message.

/^own:[^":]+:[0-9]+:1: / {
    s/^own://
    b
}
/^(\/usr\/include|[^":]*\/include\/(cccl|thrust|cub|cuda|c\+\+|Qt[A-Za-z]+))\/[^":]+:[0-9]+:1: (error|warning): / b gather
/^[^":]+:1:1: error: nvcc: .* at end of source$/ b gather
b

:gather
$! {
    N
    /\n$/! b gather
}

# A missing brace: the note shows the one that was left open.
s/^[^:]+:1:1: error: nvcc: ([^[:cntrl:]]* at end of source)\n([^":]+:[0-9]+:1: )note/\2error: \1\
\2note/

# An error inside Thrust or another library: the outermost frame is the call that caused it.
s/^([^:]+:[0-9]+:1: )([^[:cntrl:]]*)(.*\n([^":[:cntrl:]]+:[0-9]+:1: )note: [^[:cntrl:]]* requested here\n?)$/\4\2\
\1note: reported in this header\3/
