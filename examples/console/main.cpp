#include "cuda_main.h"
#include "keyfile.h"
#include "number.h"

#include <QCommandLineParser>
#include <QCoreApplication>

#include <cstdio>
#include <limits>
#include <memory>

static void addOptions(QCommandLineParser &parser)
{
    const SortJob &defaults = cuda_default_job;
    parser.setApplicationDescription("Sorts 32-bit integers with Thrust and checks the result.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions({
            { "count", "Sort <n> random keys; 1000000, 1e6 and 2^20 all work.", "n",
              QString::number(defaults.count) },
            { "seed", "Make the random keys from seed <n>.", "n", QString::number(defaults.seed) },
            { "repeat", "Time <n> runs and report the median.", "n",
              QString::number(defaults.repeat) },
            { "input", "Sort the keys in <file>, raw little-endian int32.", "file" },
            { "output", "Write the sorted keys to <file>, in the same form.", "file" },
    });
}

static quint64 numberOption(const QCommandLineParser &parser, const QString &name, quint64 least,
                            quint64 most)
{
    const QString text = parser.value(name);
    const std::optional<quint64> number = parseNumber(text);
    if (!number || *number < least || *number > most) {
        throw QStringLiteral("--%1 takes a whole number from %2 to %3, written like 1000, 1e3 or "
                             "2^10, not '%4'")
                .arg(name, QString::number(least), QString::number(most), text);
    }
    return *number;
}

static QString fileOption(const QCommandLineParser &parser, const QString &name)
{
    if (parser.value(name).isEmpty())
        throw QStringLiteral("--%1 needs a file name").arg(name);
    return parser.value(name);
}

static cudaError_t runWithOptions(const QCommandLineParser &parser)
{
    if (!parser.positionalArguments().isEmpty()) {
        throw QStringLiteral("unexpected argument '%1'; use --count or --input, or see --help")
                .arg(parser.positionalArguments().constFirst());
    }
    if (parser.isSet("input") && (parser.isSet("count") || parser.isSet("seed")))
        throw QStringLiteral("--count and --seed are for random keys, and cannot go with --input");

    SortJob job = {};
    job.count = numberOption(parser, "count", 0, quint64(1) << 40);
    job.seed = numberOption(parser, "seed", 0, std::numeric_limits<quint64>::max());
    job.repeat = unsigned(numberOption(parser, "repeat", 1, 1000000));

    std::vector<int32_t> input;
    if (parser.isSet("input")) {
        input = readKeys(fileOption(parser, "input"));
        job.input = input.data();
        job.count = input.size();
    }
    if (!parser.isSet("output"))
        return cuda_run(&job);

    KeyWriter writer(fileOption(parser, "output"));
    // Left uninitialised, so that it takes no memory unless the sort succeeds.
    const std::unique_ptr<int32_t[]> output(new int32_t[job.count]);
    job.output = output.get();
    const cudaError_t error = cuda_run(&job);
    if (error == cudaSuccess)
        writer.commit(job.output, job.count);
    return error;
}

int main(int argc, char *argv[])
{
    QCoreApplication app(argc, argv);
    QCoreApplication::setApplicationVersion(QTCUDA_VERSION);
    QCommandLineParser parser;
    addOptions(parser);
    parser.process(app);

    try {
        const cudaError_t error = argc > 1 ? runWithOptions(parser) : cuda_main();
        return error == cudaSuccess ? EXIT_SUCCESS : EXIT_FAILURE;
    } catch (const QString &message) {
        fprintf(stderr, "error: %s\n", qPrintable(message));
    } catch (const std::bad_alloc &) {
        fprintf(stderr, "error: too little memory on the host for the keys\n");
    }
    return EXIT_FAILURE;
}
