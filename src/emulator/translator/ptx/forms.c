// The instructions. table.h explains the columns, and the first form that fits is taken.

#include "table.h"

#include <stddef.h>

#define BITS " b16 b32 b64 "
#define WORDS " u32 s32 "
#define LONG_WORDS " u32 s32 u64 s64 "
#define INTEGERS " u16 s16" LONG_WORDS
#define ALL_INTEGERS " u8 s8" INTEGERS
#define SHORT_PAIRS " u16x2 s16x2 "
#define HALVES " f16 f16x2 bf16 bf16x2 "
#define FLOATS " f32 f64 "
#define SCALARS " f16 bf16" FLOATS
#define REALS HALVES FLOATS
#define ANY BITS INTEGERS FLOATS
#define IN_MEMORY " b8 u8 s8 b128" ANY

#define ROUNDING " rn rz rm rp ftz sat "
#define TO_WHOLE " rni rzi rmi rpi ftz sat "
#define COMPARISON " eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num nan and or xor ftz "
#define SHARED " shared shared::cta shared::cluster "
#define SCOPES " cta cluster gpu sys "
#define ORDER " weak volatile mmio relaxed acquire release acq_rel" SCOPES
#define CACHES                                                                                    \
  " ca cg cs lu cv wb wt nc L1::evict_normal L1::evict_unchanged L1::evict_first L1::evict_last " \
  "L1::no_allocate L2::evict_normal L2::evict_first L2::evict_last L2::cache_hint L2::64B "       \
  "L2::128B L2::256B "
#define ACCESS " global local const v2 v4 v8 noftz" SHARED ORDER CACHES
#define MBARRIER SHARED ORDER
#define BARRIER " cta aligned "

// Forms that differ only in a word.
#define ATOMIC(operation, types, code)                 \
  { "atom." operation, ACCESS, types, "Tat?b", code }, \
  {                                                    \
    "red." operation, ACCESS, types, "at?b", code      \
  }
#define BARRIERS(rest, types, operands, code)       \
  { "bar." rest, BARRIER, types, operands, code },  \
  {                                                 \
    "barrier." rest, BARRIER, types, operands, code \
  }
#define VIDEO(name, parts, operation)                                     \
  {                                                                       \
    name, " sat add ", WORDS "/" WORDS "/" WORDS, "Uuu?u",                \
            "video<" parts ", $t, $s, $r, " operation ">($1, $2, $3, $m)" \
  }
#define VIDEOS(name, operation) \
  VIDEO(name, "1", operation), VIDEO(name "2", "2", operation), VIDEO(name "4", "4", operation)
#define MMA(shape) "mma.sync.aligned.row.col." shape
#define REAL_MMA(shape, sizes, inputs, outputs)                        \
  {                                                                    \
    MMA(shape), "", outputs "/" inputs "/" inputs "/" outputs, "Ffff", \
            "mma<" sizes ">($1, $2, $3, $t, $s, $r, $q, $m)"           \
  }
#define BYTE_MMA(shape, sizes)                                                                   \
  {                                                                                              \
    MMA(shape), " satfinite ", " s32 / u8 s8 / u8 s8 / s32 ", "Ffff",                            \
            "mma<" sizes ">($1, $2, $3, whole<$t>(), whole<$s>(), whole<$r>(), whole<$q>(), $m)" \
  }

const struct form ptx_forms[] = {
    // Integers
    { "add", "", INTEGERS SHORT_PAIRS, "Ttt", "u64($1) + u64($2)" },
    { "sub", "", INTEGERS, "Ttt", "u64($1) - u64($2)" },
    { "add.sat", "", " s32 ", "Ttt", "clamp<$t>(s128($1) + $2)" },
    { "sub.sat", "", " s32 ", "Ttt", "clamp<$t>(s128($1) - $2)" },
    { "mul.lo", "", INTEGERS, "Ttt", "u64($1) * u64($2)" },
    { "mul.hi", "", INTEGERS, "Ttt", "high_half($1, $2)" },
    { "mul.wide", "", " u16 s16" WORDS, "Wtt", "u64($1) * u64($2)" },
    { "mad.lo", "", INTEGERS, "Tttt", "u64($1) * u64($2) + u64($3)" },
    { "mad.hi", "", INTEGERS, "Tttt", "u64(high_half($1, $2)) + u64($3)" },
    { "mad.hi.sat", "", " s32 ", "Tttt", "clamp<$t>(s128(high_half($1, $2)) + $3)" },
    { "mad.wide", "", " u16 s16" WORDS, "Wttw", "u64($1) * u64($2) + u64($3)" },
    { "mul24.lo", "", WORDS, "Ttt", "product24($1, $2)" },
    { "mul24.hi", "", WORDS, "Ttt", "product24($1, $2) >> 16" },
    { "mad24.lo", "", WORDS, "Tttt", "product24($1, $2) + $3" },
    { "mad24.hi", "", WORDS, "Tttt", "(product24($1, $2) >> 16) + $3" },
    { "mad24.hi.sat", "", " s32 ", "Tttt", "clamp<$t>((product24($1, $2) >> 16) + $3)" },
    { "sad", "", INTEGERS, "Tttt", "distance($1, $2) + $3" },
    { "div", "", INTEGERS, "Ttt", "$2 ? s128($1) / $2 : -1" },
    { "rem", "", INTEGERS, "Ttt", "$2 ? s128($1) % $2 : -1" },
    { "abs", "", INTEGERS, "Tt", "distance($1, 0)" },
    { "neg", "", INTEGERS, "Tt", "-s128($1)" },
    { "min", "", INTEGERS SHORT_PAIRS, "Ttt", "least($1, $2)" },
    { "max", "", INTEGERS SHORT_PAIRS, "Ttt", "greatest($1, $2)" },
    { "min.relu", "", " s32 s16x2 ", "Ttt", "greatest(least($1, $2), 0)" },
    { "max.relu", "", " s32 s16x2 ", "Ttt", "greatest(greatest($1, $2), 0)" },
    { "dp4a", "", WORDS "/" WORDS, "Uuuu", "dot<$t, $s, 8>($1, $2) + $3" },
    { "dp2a.lo", "", WORDS "/" WORDS, "Uuuu", "dot<$t, $s, 16>($1, $2) + $3" },
    { "dp2a.hi", "", WORDS "/" WORDS, "Uuuu", "dot<$t, $s, 16>($1, $2 >> 16) + $3" },
    VIDEOS("vadd", "total"),
    VIDEOS("vsub", "difference"),
    VIDEOS("vabsdiff", "distance"),
    VIDEOS("vmin", "least"),
    VIDEOS("vmax", "greatest"),
    VIDEO("vavrg2", "2", "average"),
    VIDEO("vavrg4", "4", "average"),

    // Carries. A GPU subtracts by adding the complement, so its flag is set by no borrow.
    { "add.cc", "", LONG_WORDS, "Ttt", "carried<$n>($1, $2, 0, $m)" },
    { "addc", " cc ", LONG_WORDS, "Ttt", "carried<$n>($1, $2, 0, $m)" },
    { "sub.cc", "", LONG_WORDS, "Ttt", "carried<$n>($1, ~$2, 1, $m)" },
    { "subc", " cc ", LONG_WORDS, "Ttt", "carried<$n>($1, ~$2, 1, $m)" },
    { "mad.lo.cc", "", LONG_WORDS, "Tttt", "carried<$n>(u64($1) * u64($2), $3, 0, $m)" },
    { "mad.hi.cc", "", LONG_WORDS, "Tttt", "carried<$n>(high_half($1, $2), $3, 0, $m)" },
    { "madc.lo", " cc ", LONG_WORDS, "Tttt", "carried<$n>(u64($1) * u64($2), $3, 0, $m)" },
    { "madc.hi", " cc ", LONG_WORDS, "Tttt", "carried<$n>(high_half($1, $2), $3, 0, $m)" },

    // Bits
    { "and", "", " pred" BITS, "Ttt", "$1 & $2" },
    { "or", "", " pred" BITS, "Ttt", "$1 | $2" },
    { "xor", "", " pred" BITS, "Ttt", "$1 ^ $2" },
    { "not", "", BITS, "Tt", "~$1" },
    { "not", "", " pred ", "Tt", "!$1" },
    { "cnot", "", BITS, "Tt", "!$1" },
    { "lop3", "", " b32 ", "Ttttt", "truth_table($1, $2, $3, $4)" },
    { "shl", "", BITS, "Ttu", "u128($1) << least($2, 64)" },
    { "shr", "", BITS INTEGERS, "Ttu", "s128($1) >> least($2, 64)" },
    { "shf.l", " clamp wrap ", " b32 ", "Tttu", "joined($1, $2) << limited($3, $m) >> 32" },
    { "shf.r", " clamp wrap ", " b32 ", "Tttu", "joined($1, $2) >> limited($3, $m)" },
    { "popc", "", " b32 b64 ", "Ut", "__builtin_popcountll($1)" },
    { "clz", "", " b32 b64 ", "Ut", "8 * $n - 1 - top_bit($1)" },
    { "bfind", "", LONG_WORDS, "Ut", "top_bit($1)" },
    { "bfind.shiftamt", "", LONG_WORDS, "Ut", "top_bit($1) < 0 ? -1 : 8 * $n - 1 - top_bit($1)" },
    { "fns", "", " b32 ", "Tttt", "::__fns($1, $2, s32($3))" },
    { "brev", "", " b32 b64 ", "Tt", "::__brevll($1) >> (64 - 8 * $n)" },
    { "bfe", "", LONG_WORDS, "Ttuu", "field_of($1, $2, $3)" },
    { "bfi", "", " b32 b64 ", "Tttuu", "with_field($1, $2, $3, $4)" },
    { "bmsk", " clamp wrap ", " b32 ", "Tuu", "ones(limited($2, $m)) << limited($1, $m)" },
    { "szext", " clamp wrap ", WORDS, "Ttu", "field_of($1, 0, limited($2, $m))" },
    { "prmt", "", " b32 ", "Tttt", "permuted($1, $2, $3)" },
    { "prmt.f4e", "", " b32 ", "Tttt", "permuted($1, $2, 0x6543543243213210 >> $3 % 4 * 16)" },
    { "prmt.b4e", "", " b32 ", "Tttt", "permuted($1, $2, 0x0123701267015670 >> $3 % 4 * 16)" },
    { "prmt.rc8", "", " b32 ", "Tttt", "permuted($1, $2, 0x3333222211110000 >> $3 % 4 * 16)" },
    { "prmt.ecl", "", " b32 ", "Tttt", "permuted($1, $2, 0x3333322232113210 >> $3 % 4 * 16)" },
    { "prmt.ecr", "", " b32 ", "Tttt", "permuted($1, $2, 0x3210221011100000 >> $3 % 4 * 16)" },
    { "prmt.rc16", "", " b32 ", "Tttt", "permuted($1, $2, 0x32321010 >> $3 % 2 * 16)" },

    // Real numbers. The approximate forms are worked out in full.
    { "add", ROUNDING, REALS, "Ttt", "sum($1, $2, $m)" },
    { "sub", ROUNDING, REALS, "Ttt", "sum($1, -$2, $m)" },
    { "mul", ROUNDING, REALS, "Ttt", "product($1, $2, $m)" },
    { "fma", " relu" ROUNDING, REALS, "Tttt", "fused($1, $2, $3, $t, $m)" },
    { "mad", ROUNDING, FLOATS, "Tttt", "fused($1, $2, $3, $t, $m)" },
    { "div", " approx full" ROUNDING, FLOATS, "Ttt", "quotient($1, $2, $m)" },
    { "rcp", " approx" ROUNDING, FLOATS, "Tt", "quotient(1, $1, $m)" },
    { "sqrt", " approx" ROUNDING, FLOATS, "Tt", "root($1, $m)" },
    { "rsqrt.approx", " ftz ", FLOATS, "Tt", "1 / __builtin_sqrt($1)" },
    { "sin.approx", " ftz ", " f32 ", "Tt", "__builtin_sin($1)" },
    { "cos.approx", " ftz ", " f32 ", "Tt", "__builtin_cos($1)" },
    { "lg2.approx", " ftz ", " f32 ", "Tt", "__builtin_log2($1)" },
    { "ex2.approx", " ftz ", " f32" HALVES, "Tt", "__builtin_exp2($1)" },
    { "tanh.approx", "", " f32" HALVES, "Tt", "__builtin_tanh($1)" },
    { "abs", " ftz ", REALS, "Tt", "__builtin_fabs($1)" },
    { "neg", " ftz ", REALS, "Tt", "-$1" },
    { "min", " ftz NaN xorsign abs ", REALS, "Ttt", "extreme($1, $2, -1, $m)" },
    { "max", " ftz NaN xorsign abs ", REALS, "Ttt", "extreme($1, $2, 1, $m)" },
    { "copysign", "", FLOATS, "Bbb", "with_field($1 >> (8 * $n - 1), $2, 8 * $n - 1, 1)" },
    { "testp.finite", "", FLOATS, "Pt", "__builtin_isfinite($1)" },
    { "testp.infinite", "", FLOATS, "Pt", "__builtin_isinf($1)" },
    { "testp.number", "", FLOATS, "Pt", "!__builtin_isnan($1)" },
    { "testp.notanumber", "", FLOATS, "Pt", "__builtin_isnan($1)" },
    { "testp.normal", "", FLOATS, "Pt", "__builtin_isfinite($1) && !is_subnormal($1, $t)" },
    { "testp.subnormal", "", FLOATS, "Pt", "is_subnormal($1, $t)" },

    // Comparing and choosing
    { "setp", COMPARISON, BITS INTEGERS SCALARS, "Btt?p", "compared($1, $2, $3, $m)" },
    { "set", COMPARISON, WORDS "/" ANY, "Tss?p", "-u64(compared($1, $2, $3, $m))" },
    { "set", COMPARISON, " f32 f16 bf16 /" BITS INTEGERS SCALARS, "Tss?p",
      "u8(compared($1, $2, $3, $m))" },
    { "set", COMPARISON, " f16x2 bf16x2 / f16x2 bf16x2 ", "Tss?p", "u8(compared($1, $2, $3, $m))" },
    { "selp", "", ANY, "Bbbp", "$3 ? u64($1) : u64($2)" },
    { "slct", " ftz ", ANY "/ s32 f32 ", "Bbbs", "$3 >= 0 ? u64($1) : u64($2)" },
    { "mov", "", " pred ", "Tt", "$1" },
    { "mov", " v2 v4 ", " b128" ANY, "Bb", "$1" },

    // Conversions
    { "cvt", "", ALL_INTEGERS "/" ALL_INTEGERS, "Ts", "$1" },
    { "cvt.sat", "", ALL_INTEGERS "/" ALL_INTEGERS, "Ts", "clamp<$t>($1)" },
    { "cvt", TO_WHOLE, ALL_INTEGERS "/" SCALARS, "Ts", "integer_of<$t>($1, $s, $m)" },
    { "cvt", ROUNDING, SCALARS "/" ALL_INTEGERS, "Ts", "real_of($1, $t, $m)" },
    { "cvt", " rna relu satfinite" ROUNDING, " tf32" SCALARS "/" SCALARS, "Ts", "$1" },
    { "cvt", TO_WHOLE, SCALARS "/" SCALARS, "Ts", "rounded($1, $m)" },
    { "cvt", " rn rz relu satfinite ", " f16x2 bf16x2 e4m3x2 e5m2x2 / f32 ", "Bss",
      "narrow($1, $t, $m) << 4 * $n | narrow($2, $t, $m)" },
    { "cvt", " rn relu satfinite ", " f16x2 e4m3x2 e5m2x2 / f16x2 e4m3x2 e5m2x2 ", "Ts", "$1" },
    { "cvt.pack.sat", "", " u16 s16 / s32 ", "Uss",
      "place(clamp<$t>($1), 1, 16) | u16(clamp<$t>($2))" },
    { "cvt.pack.sat", "", " u8 s8 / s32 / b32 ", "Ussu",
      "$3 << 16 | place(clamp<$t>($1), 1, 8) | u8(clamp<$t>($2))" },

    // Memory. A last operand that may be left out is a hint for the cache.
    { "ld", ACCESS, " s8 s16 s32 ", "Ba?b", "extended<$t, $n>(load<$n>($1, $m))" },
    { "ld", ACCESS, IN_MEMORY, "Ba?b", "load<$n>($1, $m)" },
    { "ldu", " global v2 v4 ", " s8 s16 s32 ", "Ba", "extended<$t, $n>(load<$n>($1, $m))" },
    { "ldu", " global v2 v4 ", IN_MEMORY, "Ba", "load<$n>($1, $m)" },
    { "st", ACCESS, IN_MEMORY, "ab?b", "store<$n>($1, $2, $m)" },
    ATOMIC("add", LONG_WORDS, "u64($0) + u64($2)"),
    ATOMIC("add", " f32 ", "atomic_sum($0, $2, $m)"),
    ATOMIC("add", " f64" HALVES, "sum($0, $2, $m)"),
    ATOMIC("min", LONG_WORDS, "least($0, $2)"),
    ATOMIC("max", LONG_WORDS, "greatest($0, $2)"),
    ATOMIC("min", HALVES, "extreme($0, $2, -1, $m)"),
    ATOMIC("max", HALVES, "extreme($0, $2, 1, $m)"),
    ATOMIC("inc", " u32 ", "$0 >= $2 ? 0 : $0 + 1"),
    ATOMIC("dec", " u32 ", "$0 == 0 || $0 > $2 ? $2 : $0 - 1"),
    ATOMIC("and", " b32 b64 ", "$0 & $2"),
    ATOMIC("or", " b32 b64 ", "$0 | $2"),
    ATOMIC("xor", " b32 b64 ", "$0 ^ $2"),
    { "atom.exch", ACCESS, " b32 b64 b128 ", "Tat?b", "$2" },
    { "atom.cas", ACCESS, " b128" BITS, "Tatt", "$0 == $2 ? $3 : $0" },
    { "cvta.to", " global local const ", " u64 ", "Tt", "$1" },
    { "cvta", " global local const ", " u64 ", "Tt", "$1" },
    { "cvta.to", SHARED, " u32 u64 ", "Tb", "::__cvta_generic_to_shared(address($1, 1, 0))" },
    { "cvta", SHARED, " u64 ", "Tt", "address($1, 1, $m)" },
    { "isspacep.global", "", "", "Pb", "::__isGlobal(address($1, 1, 0))" },
    { "isspacep.local", "", "", "Pb", "::__isLocal(address($1, 1, 0))" },
    { "isspacep", SHARED, "", "Pb", "::__isShared(address($1, 1, 0))" },
    { "membar", " cta gl sys proxy alias ", "", "", "::__threadfence()" },
    { "fence", " sc proxy alias async global mbarrier_init" SHARED ORDER, "", "",
      "::__threadfence()" },

    // Asynchronous copies are done at once.
    { "cp.async.global", SHARED CACHES, "", "aau", "copy_async($1, $2, $3, $3)" },
    { "cp.async.global.L2::cache_hint", SHARED CACHES, "", "aaub", "copy_async($1, $2, $3, $3)" },
    { "cp.async.global", SHARED CACHES, "", "aaub?b", "copy_async($1, $2, $3, $4)" },
    { "cp.async.bulk.global.mbarrier::complete_tx::bytes", SHARED CACHES, "", "aaua?b",
      "copy_bulk_in($1, $2, $3, $4)" },
    { "cp.async.bulk.global.bulk_group", SHARED CACHES, "", "aau?b", "copy_bulk_out($1, $2, $3)" },
    { "cp.async.bulk.commit_group", "", "", "", "" },
    { "cp.async.bulk.wait_group", " read ", "", "u", "" },
    { "cp.async.commit_group", "", "", "", "commit_copies()" },
    { "cp.async.wait_group", "", "", "u", "await_copies($1)" },
    { "cp.async.wait_all", "", "", "", "commit_copies(), await_copies(0)" },
    { "cp.async.mbarrier.arrive.noinc", SHARED, " b64 ", "a",
      "hand_over_copies(), mbarrier_arrive($1, 1, 0, 0, $m)" },
    { "cp.async.mbarrier.arrive", SHARED, " b64 ", "a", "hand_over_copies()" },

    // Hints
    { "prefetch", " global local L1 L2" CACHES, "", "a", "" },
    { "prefetchu.L1", "", "", "a", "" },
    { "applypriority", " global" CACHES, "", "au", "" },
    { "discard.L2", " global ", "", "au", "" },
    { "createpolicy.fractional", " L2::evict_unchanged" CACHES, " b64 ", "B?b", "0" },
    { "griddepcontrol", " launch_dependents wait ", "", "", "" },
    { "setmaxnreg.sync.aligned", " inc dec ", " u32 ", "u", "" },

    // Warps
    { "activemask", "", " b32 ", "T", "::__activemask()" },
    { "shfl.sync.up", "", " b32 ", "Bbuuu", "shuffle_up($4, u32($1), $2, $3)" },
    { "shfl.sync.down", "", " b32 ", "Bbuuu",
      "shuffle($4, u32($1), ::cuemu::lane() + $2 % 32, $3)" },
    { "shfl.sync.bfly", "", " b32 ", "Bbuuu",
      "shuffle($4, u32($1), ::cuemu::lane() ^ $2 % 32, $3)" },
    { "shfl.sync.idx", "", " b32 ", "Bbuuu", "shuffle($4, u32($1), lane_in_segment($2, $3), $3)" },
    { "vote.sync.ballot", "", " b32 ", "Tpu", "::__ballot_sync($2, $1)" },
    { "vote.sync.all", "", " pred ", "Tpu", "::__all_sync($2, $1)" },
    { "vote.sync.any", "", " pred ", "Tpu", "::__any_sync($2, $1)" },
    { "vote.sync.uni", "", " pred ", "Tpu", "::__uni_sync($2, $1)" },
    { "match.any.sync", "", " b32 b64 ", "Utu", "::__match_any_sync($2, $1)" },
    { "match.all.sync", "", " b32 b64 ", "Btu", "match_all($2, $1)" },
    { "redux.sync.add", "", WORDS, "Ttu", "::__reduce_add_sync($2, $1)" },
    { "redux.sync.min", "", WORDS, "Ttu", "::__reduce_min_sync($2, $1)" },
    { "redux.sync.max", "", WORDS, "Ttu", "::__reduce_max_sync($2, $1)" },
    { "redux.sync.and", "", " b32 ", "Ttu", "::__reduce_and_sync($2, $1)" },
    { "redux.sync.or", "", " b32 ", "Ttu", "::__reduce_or_sync($2, $1)" },
    { "redux.sync.xor", "", " b32 ", "Ttu", "::__reduce_xor_sync($2, $1)" },
    { "elect.sync", "", "", "Bu", "elect($1)" },
    { "bar.warp.sync", "", "", "u", "::__syncwarp($1)" },

    // Barriers
    BARRIERS("sync", "", "u?u", "barrier($1, $2, 0)"),
    BARRIERS("arrive", "", "uu", "arrive($1, $2)"),
    BARRIERS("red.popc", " u32 ", "Tup", "barrier($1, 0, $2)"),
    BARRIERS("red.popc", " u32 ", "Tuup", "barrier($1, $2, $3)"),
    BARRIERS("red.or", " pred ", "Tup", "barrier($1, 0, $2)"),
    BARRIERS("red.or", " pred ", "Tuup", "barrier($1, $2, $3)"),
    BARRIERS("red.and", " pred ", "Tup", "!barrier($1, 0, !$2)"),
    BARRIERS("red.and", " pred ", "Tuup", "!barrier($1, $2, !$3)"),
    { "mbarrier.init", SHARED, " b64 ", "au", "mbarrier_init($1, $2, $m)" },
    { "mbarrier.inval", SHARED, " b64 ", "a", "" },
    { "mbarrier.arrive", MBARRIER, " b64 ", "Ba", "mbarrier_arrive($1, 1, 0, 0, $m)" },
    { "mbarrier.arrive", " noComplete" MBARRIER, " b64 ", "Bau",
      "mbarrier_arrive($1, $2, 0, 0, $m)" },
    { "mbarrier.arrive.expect_tx", MBARRIER, " b64 ", "Bau", "mbarrier_arrive($1, 1, 0, $2, $m)" },
    { "mbarrier.arrive_drop", MBARRIER, " b64 ", "Ba", "mbarrier_arrive($1, 1, 1, 0, $m)" },
    { "mbarrier.arrive_drop", " noComplete" MBARRIER, " b64 ", "Bau",
      "mbarrier_arrive($1, $2, $2, 0, $m)" },
    { "mbarrier.expect_tx", MBARRIER, " b64 ", "au", "mbarrier_arrive($1, 0, 0, $2, $m)" },
    { "mbarrier.complete_tx", MBARRIER, " b64 ", "au", "mbarrier_arrive($1, 0, 0, -$2, $m)" },
    { "mbarrier.test_wait", MBARRIER, " b64 ", "Pat", "mbarrier_has_passed($1, $2, $m)" },
    { "mbarrier.test_wait.parity", MBARRIER, " b64 ", "Pau", "mbarrier_has_passed($1, $2, $m)" },
    { "mbarrier.try_wait", MBARRIER, " b64 ", "Pat?u", "mbarrier_wait($1, $2, $m)" },
    { "mbarrier.try_wait.parity", MBARRIER, " b64 ", "Pau?u", "mbarrier_wait($1, $2, $m)" },
    { "mbarrier.pending_count", "", " b64 ", "Ut", "mbarrier_pending($1)" },
    { "nanosleep", "", " u32 ", "u", "::__nanosleep($1)" },
    { "exit", "", "", "", "::cuemu_end_thread()" },
    { "trap", "", "", "", "::__trap()" },

    // Tensor cores
    { "ldmatrix.sync.aligned.m8n8.x1", " trans" SHARED, " b16 ", "Fa", "load_matrices<1>($1, $m)" },
    { "ldmatrix.sync.aligned.m8n8.x2", " trans" SHARED, " b16 ", "Fa", "load_matrices<2>($1, $m)" },
    { "ldmatrix.sync.aligned.m8n8.x4", " trans" SHARED, " b16 ", "Fa", "load_matrices<4>($1, $m)" },
    { "stmatrix.sync.aligned.m8n8.x1", " trans" SHARED, " b16 ", "af",
      "store_matrices<1>($1, $2, $m)" },
    { "stmatrix.sync.aligned.m8n8.x2", " trans" SHARED, " b16 ", "af",
      "store_matrices<2>($1, $2, $m)" },
    { "stmatrix.sync.aligned.m8n8.x4", " trans" SHARED, " b16 ", "af",
      "store_matrices<4>($1, $2, $m)" },
    REAL_MMA("m16n8k8", "16, 8, 8, 2", " f16 bf16 ", " f16 f32 "),
    REAL_MMA("m16n8k16", "16, 8, 16, 2", " f16 bf16 ", " f16 f32 "),
    REAL_MMA("m16n8k4", "16, 8, 4, 1", " tf32 ", " f32 "),
    REAL_MMA("m16n8k8", "16, 8, 8, 1", " tf32 ", " f32 "),
    REAL_MMA("m8n8k4", "8, 8, 4, 1", " f64 ", " f64 "),
    BYTE_MMA("m8n8k16", "8, 8, 16, 4"),
    BYTE_MMA("m16n8k16", "16, 8, 16, 4"),
    BYTE_MMA("m16n8k32", "16, 8, 32, 4"),
    { NULL, NULL, NULL, NULL, NULL },
};
