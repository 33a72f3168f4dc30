# Part of scripts/setup-qtcreator: the custom output parser that makes entries in Issues of what a
# running program reports. Qt Creator 17 and later apply it to every run.
#
# parser.ini holds it as QSettings stores a map; tests/creator/parser has its patterns, and writes it.

# Its id, "qmake-cuda", as that stands in the map.
PARSER_ID='\0q\0m\0\x61\0k\0\x65\0-\0\x63\0u\0\x64\0\x61'

# replace_parser VALUE: the parsers are numbered without gaps, and ours becomes the last.
replace_parser() {
    [ -n "$1" ] || grep -qsF "$PARSER_ID" "$CREATOR_INI" || return 0
    touch "$CREATOR_INI"
    ID=$PARSER_ID VALUE=$1 awk '
        function print_parsers(    old, count) {
            count = 0
            for (old = 0; old < total; old++) {
                if (old in parsers)
                    print "Settings\\CustomParser" count++ "=" parsers[old]
            }
            if (ENVIRON["VALUE"] != "")
                print "Settings\\CustomParser" count++ "=" ENVIRON["VALUE"]
            if (count)
                print "Settings\\CustomParserCount=" count
            printed = 1
        }
        /^\[/ { in_section = /^\[ProjectExplorer\]/ }
        in_section && /^Settings\\CustomParser([0-9]+|Count)=/ {
            key = substr($0, length("Settings/CustomParser") + 1)
            value = substr($0, index($0, "=") + 1)
            if (key ~ /^Count/)
                total = value + 0
            else if (!index(value, ENVIRON["ID"]))
                parsers[key + 0] = value
            next
        }
        { lines[++line_count] = $0 }
        END {
            for (line = 1; line <= line_count; line++) {
                print lines[line]
                if (!printed && lines[line] ~ /^\[ProjectExplorer\]/)
                    print_parsers()
            }
            if (!printed) {
                print "\n[ProjectExplorer]"
                print_parsers()
            }
        }' "$CREATOR_INI" >changed.ini
    mv changed.ini "$CREATOR_INI"
}

add_parser() {
    replace_parser "$(sed -n 's/^parser=//p' "$DATA/setup/parser.ini")"
    echo 'Output parser: CUDA findings'
}

remove_parser() {
    replace_parser ''
}
