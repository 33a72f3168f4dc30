# Finds the commands whose failure a test helper loses. Bash ignores errexit below bats' `run`, in a
# condition, before && or ||, and in $(...). A helper that is called there, directly or not, must
# return each failure itself.
#
# The input is an array of {file, tree}, with the trees from `shfmt --to-json` and lines for positions.
# $sample is the tree of "a || b; a && b", since shfmt's releases number the operators differently.

def is_or: .Type == "BinaryCmd" and .Op == $sample.Stmts[0].Cmd.Op;
def is_and: .Type == "BinaryCmd" and .Op == $sample.Stmts[1].Cmd.Op;
def words: [.Args[]? | .Parts[0].Value // ""];
def nodes: .. | objects;
def called: nodes | select(.Type == "CallExpr") | words[0] // empty;
def is_jump: .Cmd | .Type == "CallExpr" and (words | (.[0] | IN("return", "exit")) and .[1] != "0");

# The names that a tree calls where errexit is ignored. `prints` and `omits` run their arguments there.
def called_unchecked:
    nodes |
    if .Type == "CallExpr" then words | select(.[0] | IN("run", "prints", "omits")) | .[1:][]
    elif is_or or is_and then .X | called
    elif .Type == "CmdSubst" or .Type == "ProcSubst" or .Negated then called
    else .Cond // empty | called
    end;

def can_fail:
    if .Type == "CallExpr" then
        words as $words |
        if $words == [] then any(nodes; .Type == "CmdSubst")
        elif $words[0] == "run" then $words[1] | test("^(!|-[0-9]+)$")
        else $words[0] | IN(":", "true", "echo", "printf", "return", "exit", "break", "continue", "shift",
            "set", "unset", "shopt", "trap", "mapfile", "skip", "sleep") | not
        end
    else .Type | IN("DeclClause", "FuncDecl") | not
    end;

# The lines in a statement whose failure is lost. $is_last says that its status is the function's.
def lost($is_last):
    def each_lost($is_last):
        . as $all | range(length) as $i | $all[$i] |
        lost(if $i + 1 == ($all | length) then $is_last else $all[$i + 1] | is_jump end);
    def branches: .Then, (.Else // empty | branches);
    select(.Background | not) | .Pos as $line | .Cmd // empty |
    if .Type == "Block" or .Type == "Subshell" then .Stmts // [] | each_lost($is_last)
    elif .Type == "IfClause" then branches // [] | each_lost($is_last)
    elif .Type == "CaseClause" then .Items[].Stmts // [] | each_lost($is_last)
    elif .Type == "ForClause" or .Type == "WhileClause" then .Do | each_lost(false)
    elif is_or or is_and then .Y | lost($is_last)
    elif ($is_last | not) and can_fail then $line
    else empty
    end;

[.[] | .file as $file | .tree | nodes | select(.Type == "FuncDecl") |
    {$file, name: .Name.Value, calls: [.Body | called], lost: [.Body | lost(true)]}] as $helpers |
($helpers | group_by(.name) | INDEX(.[0].name)) as $by_name |

[.[].tree.Stmts[]? | select(.Cmd.Type != "FuncDecl" and .Cmd.Type != "TestDecl") |
    nodes | select(.Type == "Lit") | .Value | rtrimstr(".bash")] as $loaded |

# The helpers that a name may mean in a file: its own, its area's, or those that any area loads by path.
def resolve($file):
    def area: split("/")[1];
    def is_loaded: (ltrimstr("tests") | rtrimstr(".bash")) as $path | any($loaded[]; endswith($path));
    ($by_name[.] // [])[] |
    select(.file | . == $file or endswith(".bash") and (area == ($file | area) or is_loaded));
def with_callees:
    (. + [.[] | .file as $file | .calls[] | resolve($file)] | unique) as $more |
    if ($more | length) == length then . else $more | with_callees end;

[.[] | .file as $file | [.tree | called_unchecked] | unique[] | resolve($file)] | unique | with_callees |
.[] | "\(.file):\(.lost[]): \(.name) is called where errexit is off, and loses this command's failure; add '|| return'"
