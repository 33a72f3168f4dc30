// Decides whether the offers may be taken. A build is complete when each of the program's sources
// has an offer that was made from its files as they are now, and each link holds those offers.
#include "live.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct
{
    LiveUnit *unit;
    // Open at the code. The text is the lines before it.
    FILE *file;
    char *text, *stamp, *code;
} Offer;

typedef struct
{
    Offer *offer;
    size_t count;
} Offers;

// Another user might have made a folder where the build folder was.
static bool is_trusted(FILE *file)
{
    struct stat offer, program;
    return fstat(fileno(file), &offer) == 0
            && (offer.st_uid == geteuid()
                || (stat("/proc/self/exe", &program) == 0 && offer.st_uid == program.st_uid));
}

static Offer read_offer(LiveUnit *unit)
{
    Offer offer = { .unit = unit };
    char *path = NULL, *line = NULL;
    if (asprintf(&path, "%s/%s.offer", unit->folder, unit->id) > 0)
        offer.file = fopen(path, "re");
    size_t size = 0, room = 0;
    FILE *text = live_allocated(open_memstream(&offer.text, &size));
    if (offer.file && is_trusted(offer.file)) {
        while (getline(&line, &room, offer.file) > 1)
            fputs(line, text);
    } else if (offer.file) {
        live_say("warning: %s is another user's, and is not loaded", path);
    }
    fclose(text);
    free(line);
    free(path);
    offer.stamp = live_value(offer.text, "stamp ");
    offer.code = live_value(offer.text, "code ");
    return offer;
}

static Offers read_offers(void)
{
    pthread_mutex_lock(&cuda_live_process.units_lock);
    LiveUnit *const first = cuda_live_process.units;
    pthread_mutex_unlock(&cuda_live_process.units_lock);
    Offers offers = { 0 };
    for (LiveUnit *unit = first; unit; unit = unit->next) {
        offers.offer = live_allocated(realloc(offers.offer, ++offers.count * sizeof(Offer)));
        offers.offer[offers.count - 1] = read_offer(unit);
    }
    return offers;
}

static void close_offers(Offers offers)
{
    for (Offer *offer = offers.offer; offer < offers.offer + offers.count; offer++) {
        if (offer->file)
            fclose(offer->file);
        free(offer->text);
        free(offer->stamp);
        free(offer->code);
    }
    free(offers.offer);
}

static bool inputs_are_unchanged(const char *text)
{
    bool are_unchanged = true;
    while (are_unchanged && (text = live_find_line(text, "input "))) {
        const long long date = strtoll(text, (char **)&text, 10);
        const long long size = strtoll(text, (char **)&text, 10);
        char *path = live_value(text, " ");
        struct stat status;
        are_unchanged = stat(path, &status) == 0 && status.st_size == size
                && status.st_mtim.tv_sec * 1000000000LL + status.st_mtim.tv_nsec == date;
        free(path);
    }
    return are_unchanged;
}

static const char *find_about(const Offer *offer, const char *key, const char *id,
                              const char *stamp)
{
    char prefix[96];
    snprintf(prefix, sizeof prefix, "%s %s%s%s", key, id, *id ? " " : "", stamp);
    return live_find_line(offer->text, prefix);
}

static bool is_complete(Offers offers, const Offer *offer)
{
    if (!offer->unit->is_link)
        return *offer->stamp && inputs_are_unchanged(offer->text);
    for (const Offer *part = offers.offer; part < offers.offer + offers.count; part++) {
        if (live_link_holds(offer->unit, part->unit)
            && !find_about(offer, "holds", part->unit->id, part->stamp))
            return false;
    }
    return true;
}

// The program could not lead a new part to its variables.
static bool has_same_parts(const Offer *link)
{
    for (const char *part = link->text; (part = live_find_line(part, "holds "));) {
        char prefix[64];
        snprintf(prefix, sizeof prefix, "holds %.*s ", (int)strcspn(part, " "), part);
        if (!live_find_line(link->unit->description, prefix)) {
            live_say("warning: %s has another CUDA source, so the old kernels stay. Restart the "
                     "program.",
                     link->unit->name);
            return false;
        }
    }
    return true;
}

static bool fits(const Offer *offer)
{
    const LiveUnit *unit = offer->unit;
    if (unit->is_link)
        return has_same_parts(offer);
    if (strcmp(offer->stamp, unit->stamp) == 0 || find_about(offer, "fits", "", unit->stamp))
        return true;
    const char *refusal = find_about(offer, "refuses", "", unit->stamp);
    if (refusal)
        fprintf(stderr, "%.*s\n", (int)strcspn(refusal + 1, "\n"), refusal + 1);
    else
        live_say("warning: %s was compiled before this program started, and is newer than it. "
                 "Restart the program.",
                 unit->name);
    return false;
}

static bool has_new_code(const Offer *offer)
{
    return strcmp(offer->code, offer->unit->taken) != 0;
}

static bool is_changed(Offers offers, const Offer *offer)
{
    bool has_new_part = false;
    for (const Offer *part = offers.offer; part < offers.offer + offers.count; part++)
        has_new_part |= live_link_holds(offer->unit, part->unit) && has_new_code(part);
    return offer->unit->module && (has_new_part || has_new_code(offer));
}

static LiveChange change_of(const Offer *offer)
{
    struct stat status;
    const long start = ftell(offer->file);
    const size_t size =
            fstat(fileno(offer->file), &status) == 0 ? (size_t)(status.st_size - start) : 0;
    char *code = live_allocated(malloc(size + 1));
    return (LiveChange){ offer->unit, code, fread(code, 1, size, offer->file) };
}

static bool take_changes(Offers offers)
{
    LiveChange *changes = live_allocated(calloc(offers.count + 1, sizeof *changes));
    size_t count = 0;
    for (const Offer *offer = offers.offer; offer < offers.offer + offers.count; offer++) {
        if (is_changed(offers, offer))
            changes[count++] = change_of(offer);
    }
    const bool is_taken = count > 0 && live_take(changes, count);
    while (!is_taken && count > 0)
        free(changes[--count].code);
    free(changes);
    for (Offer *offer = offers.offer; is_taken && offer < offers.offer + offers.count; offer++) {
        if (!has_new_code(offer))
            continue;
        live_say("Reloaded %s", offer->unit->name);
        free(offer->unit->taken);
        offer->unit->taken = live_allocated(strdup(offer->code));
    }
    return is_taken;
}

const LiveUnit *live_consider_offers(void)
{
    const Offers offers = read_offers();
    const LiveUnit *awaited = NULL;
    bool all_fit = true;
    for (size_t i = 0; !awaited && i < offers.count; i++)
        awaited = is_complete(offers, &offers.offer[i]) ? NULL : offers.offer[i].unit;
    for (size_t i = 0; !awaited && i < offers.count; i++)
        all_fit &= fits(&offers.offer[i]);
    const bool is_taken = !awaited && all_fit && take_changes(offers);
    close_offers(offers);

    pthread_mutex_lock(&cuda_live_process.callback_lock);
    if (is_taken && cuda_live_process.callback)
        cuda_live_process.callback(cuda_live_process.callback_context);
    pthread_mutex_unlock(&cuda_live_process.callback_lock);
    return awaited;
}
