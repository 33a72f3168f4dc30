# Rewrites the messages of nvcc and its tools into gcc's form, which editors make into links:
#
#   k.cu(3): warning #177-D: text      k.cu:3:1: warning: text [-diag-suppress 177]
#   ptxas error   : text               k.cu:1:1: error: ptxas: text
#
# cuda-tool runs it with sed -E, and gives as line 1 the file to blame where a tool names none.
# The hold space keeps that file and, on a second line, the file of the current message.
# The column is 1, since Qt Creator's Clang parser needs one. cuda-tool then finds the true one
# from nvcc's caret, which takes the source's text.

1 {
    h
    H
    d
}

# Indented lines are excerpts and details, but for the frames of a template backtrace.
/^ {10}(detected during|  )/ b frame
/^[[:space:]]/ b

# cicc says the severity twice: "warning: k.cu(3): Warning: text".
s/^(error|warning): ([^":]+\([0-9]+\): (Error|Warning): )/\2/

# A path has no colon or quote, so "(3): error:" inside a host compiler's message stays as it is.
/^[^":]+\([0-9]+\): ((catastrophic |internal )?[Ee]rror|[Ww]arning|remark|note)( #[0-9]+(-D)?)?: / b located
/^[^":]*\([0-9]+\): here$/ b mention
/^(nvcc|ptxas|nvlink|fatbinary|cicc|cudafe\+\+) (.*, line [0-9]+; )?(fatal|error|warning|info) *: / b tool

# The front end and cicc, where they have no line to name.
s/^At end of source: (catastrophic )?(error|warning)( #[0-9]+(-D)?)?: (.*)/nvcc \2 : \5 at end of source/
t tool
s/^Command-line (error|warning)( #[0-9]+(-D)?)?: /nvcc \1 : /
t tool
s/^(Error|Catastrophic error|Internal error): /nvcc error : /
t tool
s/^Warning: /nvcc warning : /
t tool
b

:located
/^[^":]+\([0-9]+\): (Error|Warning): / s/([ '])(_Z[[:alnum:]_]+)([ ',]|$)/\1c++filt(\2)\3/g
s/\(([0-9]+)\): (catastrophic |internal )?([Ee]rror|[Ww]arning|remark|note)( #[0-9]+(-D)?)?: /:\1:1: \2\3\4: /
s/^([^:]+:[0-9]+:1: )Error/\1error/
s/^([^:]+:[0-9]+:1: )Warning/\1warning/
s/^([^:]+:[0-9]+:1: )catastrophic error/\1fatal error/
s/^([^:]+:[0-9]+:1: )internal error[^:]*:/\1error: internal:/
# -D marks a message that can be turned off. Like gcc, name the option that does it.
s/^([^:]+:[0-9]+:1: (error|warning|remark)) #([0-9]+)-D(: .*)/\1\4 [-diag-suppress \3]/
s/^([^:]+:[0-9]+:1: [a-z ]+) #[0-9]+(-D)?:/\1:/
/^[^:]+:[0-9]+:1: note/ b
s/^([^:]+:[0-9]+:1: )remark/\1note/
# Remember this message's file: frames in the same file do not repeat it.
x
s/\n.*//
G
s/^(.*\n[^:]+):.*/\1/
x
b

# "instantiation of X at line 5 of k.cu" becomes a note. Qt Creator moves the click to the
# last note that ends in "requested here".
:frame
# CUDA 12.0 and older put the place on a line of its own.
/(instantiation|generation|processing) of .*[">] $/ {
    $! N
    s/\n\(([0-9]+)\): here$/at line \1/
    s/\n([^":]+)\(([0-9]+)\): here$/at line \2 of \1/
}
/^ +(detected during )?[a-z ]+ of [^"]*".* at line [0-9]+( of [^"]+)?$/! b
/ at line [0-9]+$/ {
    G
    s/\n.*\n/ of /
}
s/^ +(detected during )?(.*) at line ([0-9]+) of ([^"]+)$/\4:\3:1: note: \2 requested here/
b

# CUDA 12.0 and older point at a declaration in the same way.
:mention
/^\(/ {
    G
    s/^(.*)\n.*\n(.*)/\2\1/
}
s/\(([0-9]+)\): here$/:\1:1: note: declared here/
b

:tool
# Mark the mangled names, for cuda-tool to put through c++filt. A path is never a whole word
# of this shape. Two names can share the space between them, hence two passes.
s/([ '])(_Z[[:alnum:]_]+)([ ',]|$)/\1c++filt(\2)\3/g
s/([ '])(_Z[[:alnum:]_]+)([ ',]|$)/\1c++filt(\2)\3/g
# Statistics, as from -Xptxas -v, are no issues.
/^[^ ]+ info *: / b
# The PTX file is a temporary one, and gone by now.
s/^([^ ]+) .*, line ([0-9]+); (fatal|error|warning|info) *: (.*)/\1 \3 : \4 (PTX line \2)/
s/^([^ ]+) fatal *:/\1 error :/
s/^([^ ]+) info *:/\1 note :/
s/^([^ ]+) ([a-z]+) *: /\1: \2: /
G
s/^([^ ]+) ([a-z]+:) (.*)\n(.+)\n.*/\4:1:1: \2 \1 \3/
# With no file to blame, the tool's name stays in front.
s/\n.*//
