# Its build only prints the file "messages".
TEMPLATE = aux
print.commands = @cat $$shell_quote($$PWD/messages)
QMAKE_EXTRA_TARGETS += print
ALL_DEPS += print
