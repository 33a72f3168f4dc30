#include "gl.h"

#include "contexts.h"
#include "support.h"

#include <string.h>

bool cuemu_gl_find(struct gl *gl)
{
    function_finder *find = cuemu_gl_current_context().find;
    REQUIRE(find, false);
#define FIND(result, name, ...) gl->name = find("gl" #name);
    GL_FUNCTIONS(FIND)
    const char *text = gl->GetString(GL_VERSION);
    const char *number = text + strcspn(text, "0123456789");
    const int version = (number[0] - '0') * 10 + number[2] - '0';
    gl->version = version;
    gl->is_embedded = number != text;
    gl->is_compatible = !gl->is_embedded
            && (version < 31
                || (version > 31
                    && cuemu_gl_integer(gl, GL_CONTEXT_PROFILE_MASK)
                            & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT));
    return true;
}

int cuemu_gl_integer(const struct gl *gl, int name)
{
    int value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

enum availability { EVERYWHERE, ON_DESKTOP, IF_COMPATIBLE };

// clang-format off
static const struct setting
{
    int name;
    enum availability availability;
    float neutral;
} settings[] = {
    { GL_PACK_ALIGNMENT, EVERYWHERE, 1 },    { GL_UNPACK_ALIGNMENT, EVERYWHERE, 1 },
    { GL_PACK_ROW_LENGTH, EVERYWHERE, 0 },   { GL_UNPACK_ROW_LENGTH, EVERYWHERE, 0 },
    { GL_PACK_SKIP_ROWS, EVERYWHERE, 0 },    { GL_UNPACK_SKIP_ROWS, EVERYWHERE, 0 },
    { GL_PACK_SKIP_PIXELS, EVERYWHERE, 0 },  { GL_UNPACK_SKIP_PIXELS, EVERYWHERE, 0 },
    { GL_PACK_SKIP_IMAGES, ON_DESKTOP, 0 },  { GL_UNPACK_SKIP_IMAGES, EVERYWHERE, 0 },
    { GL_PACK_IMAGE_HEIGHT, ON_DESKTOP, 0 }, { GL_UNPACK_IMAGE_HEIGHT, EVERYWHERE, 0 },
    { GL_PACK_SWAP_BYTES, ON_DESKTOP, 0 },   { GL_UNPACK_SWAP_BYTES, ON_DESKTOP, 0 },
    { GL_RED_SCALE, IF_COMPATIBLE, 1 },      { GL_RED_BIAS, IF_COMPATIBLE, 0 },
    { GL_GREEN_SCALE, IF_COMPATIBLE, 1 },    { GL_GREEN_BIAS, IF_COMPATIBLE, 0 },
    { GL_BLUE_SCALE, IF_COMPATIBLE, 1 },     { GL_BLUE_BIAS, IF_COMPATIBLE, 0 },
    { GL_ALPHA_SCALE, IF_COMPATIBLE, 1 },    { GL_ALPHA_BIAS, IF_COMPATIBLE, 0 },
    { GL_MAP_COLOR, IF_COMPATIBLE, 0 },
};
// clang-format on
_Static_assert(COUNT_OF(settings) == COUNT_OF((struct gl_pixel_state){ 0 }.settings),
               "one for each");

static bool has(const struct gl *gl, const struct setting *setting)
{
    return setting->availability <= (gl->is_embedded             ? EVERYWHERE
                                             : gl->is_compatible ? IF_COMPATIBLE
                                                                 : ON_DESKTOP);
}

void cuemu_gl_set_pixel_state(const struct gl *gl, const struct gl_pixel_state *state)
{
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, state->pack_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, state->unpack_buffer);
    for (size_t i = 0; i < COUNT_OF(settings); ++i) {
        if (!has(gl, &settings[i]))
            continue;
        if (settings[i].availability == IF_COMPATIBLE)
            gl->PixelTransferf(settings[i].name, state->settings[i]);
        else
            gl->PixelStorei(settings[i].name, (int)state->settings[i]);
    }
}

struct gl_pixel_state cuemu_gl_clear_pixel_state(const struct gl *gl)
{
    struct gl_pixel_state neutral = { 0 };
    struct gl_pixel_state found = { .pack_buffer =
                                            cuemu_gl_integer(gl, GL_PIXEL_PACK_BUFFER_BINDING),
                                    .unpack_buffer =
                                            cuemu_gl_integer(gl, GL_PIXEL_UNPACK_BUFFER_BINDING) };
    for (size_t i = 0; i < COUNT_OF(settings); ++i) {
        neutral.settings[i] = settings[i].neutral;
        if (has(gl, &settings[i]))
            gl->GetFloatv(settings[i].name, &found.settings[i]);
    }
    cuemu_gl_set_pixel_state(gl, &neutral);
    return found;
}
