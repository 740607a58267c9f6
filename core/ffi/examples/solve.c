/* Solves a puzzle in slices between other work, and counts the solutions of a looser one.
 * It needs no C library, so the same file runs on a PC and on a Cortex-M. */

#include "ninefold.h"

/* From <stdio.h>, or your firmware's own. */
int puts(const char *line);

/* Steve Jacobson's l4-19. */
static const char TEXT[] = "........1..365.....8....96..4....8.6..7..52.39......7...4....3....9725..5........";

static unsigned char workspace[NINEFOLD_WORKSPACE_SIZE(2)];

static void other_work(void) {
    /* Feed the watchdog, poll the radio, ... */
}

int main(void) {
    ninefold_grid puzzle;
    ninefold_answer answer;
    ninefold_status status;
    char line[82];

    if (ninefold_parse(TEXT, sizeof TEXT - 1, &puzzle) != NINEFOLD_OK) return 1;

    if (ninefold_start_solve(workspace, sizeof workspace, &puzzle) != NINEFOLD_OK) return 1;
    while ((status = ninefold_step(workspace, sizeof workspace, 1, &answer)) == NINEFOLD_PENDING) other_work();
    if (status != NINEFOLD_OK || ninefold_format(&answer.solution, line, sizeof line) != NINEFOLD_OK) return 1;
    puts(answer.count == 0 ? "no solution" : answer.count == 1 ? "one solution" : "several solutions");
    puts(line);

    for (int cell = 0; cell < 27; cell++) puzzle.cells[cell] = 0;
    if (ninefold_count(workspace, sizeof workspace, &puzzle, 1000, &answer) != NINEFOLD_OK) return 1;
    puts(answer.at_limit ? "without its top band: 1000 or more" : "without its top band: under 1000");
    return 0;
}
