/* Plays one agent on a chip. The test writes play.h, with its DRIVER, AGENT type and PLAY. */
#include "board.h"
#include "play.h"

extern const Driver DRIVER;

/* simavr breaks long lines as it likes, so the log's own line ends are sent as semicolons. */
void game_put(char c)
{
    board_put((char)(c == '\n' ? ';' : c));
}

int main(void)
{
    static AGENT room[GAME_LONE_ROOM];
    board_start();
    game_play(&DRIVER, &(Play){PLAY}, room);
    board_put('\n');
    board_stop();
    return 0;
}
