/* Linked with --wrap=main: says what the game's main returned, and ends the emulator. */
#include "board.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker names them.
int __real_main(void);

int __wrap_main(void)
{
    board_start();
    board_put((char)('0' + __real_main()));
    board_stop();
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier)
