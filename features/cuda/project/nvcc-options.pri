# Reads words as nvcc does, by the table in src/tool/nvcc-options.def.
# Reads and sets: nothing.

# The rows whose short or long name matches, each as its columns with a tab between them.
defineReplace(_cuda_optionRows) {
    isEmpty(_cuda_option_table) {
        _cuda_option_table = $$cat($$_cuda_kitPath(src/tool/nvcc-options.def), lines)
        _cuda_option_table = $$_cuda_captures($$_cuda_option_table, "OPTION\\((.*)\\)")
        _cuda_option_table = $$replace(_cuda_option_table, ", ", $$escape_expand(\\t))
        _cuda_option_table = $$replace(_cuda_option_table, \", )
        export(_cuda_option_table)
    }
    return($$find(_cuda_option_table, "^([^\\t]*\\t)?($$1)\\t"))
}

# 1: a row   2: name, value, role or clang
defineReplace(_cuda_optionColumn) {
    column.name = 0
    column.value = 2
    column.role = 3
    column.clang = 5
    return($$section(1, $$escape_expand(\\t), $$eval(column.$$2), $$eval(column.$$2)))
}

# An entry for each option of a shell's text, with a line break between its three parts: its role;
# its short name, with any value after "="; and the option as it was written.
defineReplace(_cuda_parseOptions) {
    gap = $$escape_expand(\\n)
    pending = $$_cuda_shellTokens($$1)
    entries =
    for(turn, 1..100000) {
        isEmpty(pending): break()
        written = $$take_first(pending)
        word = $$_cuda_unquoted($$written)
        contains(word, "-[DUI][^=].*|-[Omt]\\d.*"): word = $$str_member($$word, 0, 1)=$$str_member($$word, 2, -1)
        row = $$_cuda_optionRows($$re_escape($$section(word, =, 0, 0)))
        !contains(word, "-.+")|isEmpty(row) {
            entries += Plain$$gap$$word$$gap$$written
            next()
        }

        option = $$_cuda_optionColumn($$row, name)
        kind = $$_cuda_optionColumn($$row, value)
        contains(word, ".*=.*") {
            option = $$option=$$section(word, =, 1)
        } else: !equals(kind, Switch) {
            # A recipe's "-ccbin $$HOST_COMPILER" with no such variable would take the next option.
            value = $$first(pending)
            equals(option, -ccbin):contains(value, "-.*"): value =
            else: value = $$take_first(pending)
            option = $$option=$$_cuda_unquoted($$value)
            written = "$$written $$value"
        }
        entries += $$_cuda_optionColumn($$row, role)$$gap$$option$$gap$$written
    }
    return($$entries)
}

# An entry for each option of a shell's text, with its short name and with its value after "=".
defineReplace(_cuda_normalizedOptions) {
    entries = $$_cuda_parseOptions($$1)
    return($$section(entries, $$escape_expand(\\n), 1, 1))
}

# The options of a shell's text whose role matches, as they were written.
defineReplace(_cuda_optionsWithRole) {
    entries = $$_cuda_parseOptions($$1)
    entries = $$find(entries, "^($$2)\\n")
    return($$section(entries, $$escape_expand(\\n), 2))
}
