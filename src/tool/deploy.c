// Installs the libraries that a binary needs, and those that they need, as far as they are in the
// given folders.
#include "deploy.h"
#include "commands.h"
#include "os.h"
#include "base/path.h"
#include "base/table.h"

#include <stdlib.h>

static int deploy_libraries(Words arguments, bool installs)
{
    const char *destination = required_word(&arguments), *binary = required_word(&arguments);
    const Words folders = arguments.count > 0 ? arguments : deploy_default_folders(binary);
    Words pending = deploy_needed_by(binary, folders);
    Table handled = { 0 };
    for (const char *library; (library = words_take(&pending));) {
        if (!table_add(&handled, path_name(library)))
            continue;
        words_add_all(&pending, deploy_needed_by(library, folders));
        const char *copy = path_join(destination, path_name(library));
        // The destination may be the toolkit's own folder.
        if (equal(os_real_path(library), os_real_path(copy)))
            continue;
        if (installs) {
            os_make_folders(destination);
            os_copy(library, copy);
        } else {
            os_remove(copy);
        }
    }
    return EXIT_SUCCESS;
}

int install_command(Words arguments)
{
    return deploy_libraries(arguments, true);
}

int uninstall_command(Words arguments)
{
    return deploy_libraries(arguments, false);
}
