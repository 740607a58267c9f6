/* Checks every function, on good and bad arguments. It runs on the host and on a Cortex-M. */

#include "ninefold.h"

int puts(const char *line);
int memcmp(const void *, const void *, size_t);
void *memcpy(void *, const void *, size_t);
void *memset(void *, int, size_t);

static int failures;
#define CHECK(condition) ((condition) ? (void)0 : (void)(failures++, puts("failed: " #condition)))

/* Steve Jacobson's l4-19. */
static const char PROPER[] = "000000001003650000080000960040000806007005203900000070004000030000972500500000000";
static const char LEAST[] = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
static const ninefold_grid EMPTY, CLASHING = {{1, 1}}, TEN = {{10}};

enum { SIZE = NINEFOLD_WORKSPACE_SIZE(8), FENCE = 0xa5 };
static unsigned char memory[SIZE + 16], copy[SIZE];
static ninefold_grid proper;
static ninefold_answer answer;
static char line[90];

static bool solves(const ninefold_grid *solution, const ninefold_grid *puzzle) {
    for (int a = 0; a < 81; a++) {
        int digit = solution->cells[a];
        if (digit < 1 || digit > 9 || (puzzle->cells[a] && puzzle->cells[a] != digit)) return false;
        for (int b = 0; b < a; b++) {
            bool peers = a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3);
            if (peers && solution->cells[b] == digit) return false;
        }
    }
    return true;
}

static void text(void) {
    ninefold_grid grid;
    CHECK(ninefold_parse(PROPER, 81, &proper) == NINEFOLD_OK && proper.cells[0] == 0 && proper.cells[8] == 1);
    CHECK(ninefold_format(&proper, line, 82) == NINEFOLD_OK && memcmp(line, "........1..365", 14) == 0 && !line[81]);
    memcpy(line + 81, "\r\n", 2);
    CHECK(ninefold_parse(line, 83, &grid) == NINEFOLD_OK && memcmp(&grid, &proper, 81) == 0);
    line[81] = '1';
    CHECK(ninefold_parse(line, 82, &grid) == NINEFOLD_BAD_LENGTH);
    CHECK(ninefold_parse(line, 80, &grid) == NINEFOLD_BAD_LENGTH);
    CHECK(ninefold_parse(line, 0, &grid) == NINEFOLD_BAD_LENGTH);
    line[40] = 'a';
    CHECK(ninefold_parse(line, 81, &grid) == NINEFOLD_BAD_CELL && memcmp(&grid, &proper, 81) == 0);
    CHECK(ninefold_parse(NULL, 81, &grid) == NINEFOLD_NULL);
    CHECK(ninefold_parse(PROPER, 81, NULL) == NINEFOLD_NULL);
    CHECK(ninefold_format(&proper, line, 81) == NINEFOLD_SHORT_BUFFER && line[40] == 'a');
    CHECK(ninefold_format(&TEN, line, 82) == NINEFOLD_BAD_CELL);
    CHECK(ninefold_format(NULL, line, 82) == NINEFOLD_NULL);
    CHECK(ninefold_format(&proper, NULL, 82) == NINEFOLD_NULL);
}

/* Whatever a workspace's size and alignment, the answers are the same and the bytes around it are untouched. */
static void answers(size_t offset, size_t size) {
    unsigned char *workspace = memory + offset;
    memset(memory, FENCE, sizeof memory);
    CHECK(ninefold_solve(workspace, size, &proper, &answer) == NINEFOLD_OK);
    CHECK(answer.count == 1 && !answer.at_limit && solves(&answer.solution, &proper));
    CHECK(ninefold_solve(workspace, size, &CLASHING, &answer) == NINEFOLD_OK);
    CHECK(answer.count == 0 && !answer.at_limit && memcmp(&answer.solution, &EMPTY, 81) == 0);
    CHECK(ninefold_solve(workspace, size, &EMPTY, &answer) == NINEFOLD_OK && answer.count == 2 && answer.at_limit);
    CHECK(ninefold_format(&answer.solution, line, sizeof line) == NINEFOLD_OK && memcmp(line, LEAST, 82) == 0);

    /* The puzzle may be the answer's own grid. */
    answer.solution.cells[0] = 0;
    CHECK(ninefold_count(workspace, size, &answer.solution, 9, &answer) == NINEFOLD_OK && answer.count == 1);
    CHECK(ninefold_count(workspace, size, &EMPTY, 50, &answer) == NINEFOLD_OK && answer.count == 50 && answer.at_limit);

    bool fenced = true;
    for (size_t i = 0; i < sizeof memory; i++) fenced &= (i >= offset && i < offset + size) || memory[i] == FENCE;
    CHECK(fenced);
}

static void steps(void) {
    int slices = 0;
    CHECK(ninefold_step(copy, SIZE, 1, &answer) == NINEFOLD_NOT_STARTED);
    CHECK(ninefold_start_count(memory, SIZE, &EMPTY, 30) == NINEFOLD_OK);
    CHECK(ninefold_step(memory, SIZE, 0, &answer) == NINEFOLD_PENDING);
    memcpy(copy, memory, SIZE);
    CHECK(ninefold_step(copy, SIZE, 1, &answer) == NINEFOLD_NOT_STARTED);
    CHECK(ninefold_step(memory, SIZE - NINEFOLD_BOARD_SIZE, 1, &answer) == NINEFOLD_NOT_STARTED);

    /* Two searches take turns. */
    CHECK(ninefold_start_solve(copy, SIZE, &proper) == NINEFOLD_OK);
    for (; ninefold_step(memory, SIZE, 1, &answer) == NINEFOLD_PENDING; slices++) ninefold_step(copy, SIZE, 1, &answer);
    CHECK(slices >= 30 && answer.count == 30 && answer.at_limit);
    CHECK(ninefold_step(copy, SIZE, UINT32_MAX, &answer) == NINEFOLD_OK && solves(&answer.solution, &proper));
    CHECK(ninefold_step(memory, SIZE, 1, &answer) == NINEFOLD_OK && answer.count == 30);
}

static void refusals(void) {
    const size_t SHORT = NINEFOLD_LEAST_WORKSPACE - 1;
    answer.count = 77;
    CHECK(ninefold_solve(NULL, SIZE, &proper, &answer) == NINEFOLD_NULL);
    CHECK(ninefold_solve(memory, SIZE, NULL, &answer) == NINEFOLD_NULL);
    CHECK(ninefold_solve(memory, SIZE, &proper, NULL) == NINEFOLD_NULL);
    CHECK(ninefold_solve(memory, SHORT, &proper, &answer) == NINEFOLD_SHORT_BUFFER);
    CHECK(ninefold_solve(memory, SIZE, &TEN, &answer) == NINEFOLD_BAD_CELL);
    CHECK(ninefold_count(memory, SIZE, &proper, 0, &answer) == NINEFOLD_BAD_LIMIT);
    CHECK(ninefold_count(memory, 0, &proper, 2, &answer) == NINEFOLD_SHORT_BUFFER);
    CHECK(ninefold_count(memory, SIZE, &proper, 2, NULL) == NINEFOLD_NULL);
    CHECK(ninefold_start_solve(NULL, SIZE, &proper) == NINEFOLD_NULL);
    CHECK(ninefold_start_count(memory, SHORT, &proper, 2) == NINEFOLD_SHORT_BUFFER);
    CHECK(ninefold_step(NULL, SIZE, 1, &answer) == NINEFOLD_NULL);
    CHECK(ninefold_step(memory, SIZE, 1, NULL) == NINEFOLD_NULL);
    CHECK(ninefold_step(memory, SHORT, 1, &answer) == NINEFOLD_SHORT_BUFFER);
    CHECK(answer.count == 77);
}

int main(void) {
    text();
    for (size_t offset = 1; offset <= 8; offset++) {
        answers(offset, NINEFOLD_LEAST_WORKSPACE);
        answers(offset, NINEFOLD_WORKSPACE_SIZE(offset) - offset % 2);
    }
    steps();
    refusals();
    return failures != 0;
}
