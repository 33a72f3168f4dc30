# Reads one suite's TAP output. Prints a line of totals, with the skipped tests, or with the whole
# output if anything failed, and writes "passed failed skipped" to the file named by `counts`.
# A suite that exits non-zero, stops short of its plan or runs nothing has failed.

{ output = output "    " $0 "\n" }

/^1\.\.[0-9]+/ { planned += substr($1, 4) }
/^(not )?ok [0-9]+ # SKIP/ || /^ok [0-9]+ .*# skip/ { skipped++; skips = skips "    " $0 "\n"; next }
/^ok [0-9]/ { passed++ }
/^not ok [0-9]/ { failed++ }

END {
    ran = passed + failed + skipped
    if (!failed && (status || !ran || ran != planned)) {
        failed = 1
        output = output sprintf("    exit status %d, after %d of %d tests\n", status, ran, planned)
    }
    print passed + 0, failed + 0, skipped + 0 > counts
    printf "%s %s (%d of %d in %d s)\n%s", failed ? "FAIL" : passed ? "ok  " : "skip", suite,
        passed, passed + failed + skipped, seconds, failed ? output : skips
}
