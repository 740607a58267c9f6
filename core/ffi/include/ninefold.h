/* Ninefold's Sudoku solver. Generated from src/ by cbindgen; do not edit. */

#ifndef NINEFOLD_H
#define NINEFOLD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The bytes of a workspace with this many spare boards. Any number solves and counts every grid; more are faster.
#define NINEFOLD_WORKSPACE_SIZE(boards) (NINEFOLD_LEAST_WORKSPACE + (boards) * NINEFOLD_BOARD_SIZE)

// The bytes of a workspace with no spare board. It may have any alignment.
#define NINEFOLD_LEAST_WORKSPACE 896

// The bytes of each spare board.
#define NINEFOLD_BOARD_SIZE 162

// What came of a call. Errors are negative, and leave every output as it was.
//
// Each pointer must be null or valid for its type or stated size, and a workspace must overlap no other argument.
enum ninefold_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The outputs are filled in.
  NINEFOLD_OK = 0,
  // The search needs more steps.
  NINEFOLD_PENDING = 1,
  // A pointer is null.
  NINEFOLD_NULL = -1,
  // The workspace or the buffer for text is too short.
  NINEFOLD_SHORT_BUFFER = -2,
  // The text has more or fewer than 81 cells.
  NINEFOLD_BAD_LENGTH = -3,
  // A character is neither a digit nor a blank, or a grid holds a value above 9.
  NINEFOLD_BAD_CELL = -4,
  // The limit of a count is 0.
  NINEFOLD_BAD_LIMIT = -5,
  // No search was started in this workspace, at this address and size.
  NINEFOLD_NOT_STARTED = -6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ninefold_status ninefold_status;
#else
typedef int32_t ninefold_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A puzzle or a solution.
typedef struct ninefold_grid {
  // In reading order: 1 to 9, or 0 for a blank.
  uint8_t cells[81];
} ninefold_grid;

// What a search found.
typedef struct ninefold_answer {
  // How many solutions. Solving counts to 2, so 1 means that the solution is unique.
  uint64_t count;
  // Whether the count stopped at its limit, so that there may be more.
  bool at_limit;
  // The solution, or the lexicographically least of several. All blank if there is none, or after a count.
  struct ninefold_grid solution;
} ninefold_answer;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Reads 81 cells: the digits, and any of `.0_-*xX?` for a blank. White space around them is ignored.
ninefold_status ninefold_parse(const char *text, size_t length, struct ninefold_grid *grid);

// Writes 81 characters, with `.` for a blank, and a NUL.
ninefold_status ninefold_format(const struct ninefold_grid *grid, char *text, size_t size);

// Solves a puzzle, and checks whether the solution is the only one.
ninefold_status ninefold_solve(void *workspace,
                               size_t size,
                               const struct ninefold_grid *puzzle,
                               struct ninefold_answer *answer);

// Counts a puzzle's solutions, stopping at `limit`.
ninefold_status ninefold_count(void *workspace,
                               size_t size,
                               const struct ninefold_grid *puzzle,
                               uint64_t limit,
                               struct ninefold_answer *answer);

// Sets up the work of `ninefold_solve`, for `ninefold_step` to do. It drops any search that was in the workspace.
ninefold_status ninefold_start_solve(void *workspace, size_t size, const struct ninefold_grid *puzzle);

// Sets up the work of `ninefold_count`, for `ninefold_step` to do. It drops any search that was in the workspace.
ninefold_status ninefold_start_count(void *workspace, size_t size, const struct ninefold_grid *puzzle, uint64_t limit);

// Takes at most this many steps of a started search, each of a bounded time.
//
// Returns `NINEFOLD_PENDING` until the answer is known. Between calls, the workspace must not be changed.
ninefold_status ninefold_step(void *workspace, size_t size, uint32_t steps, struct ninefold_answer *answer);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* NINEFOLD_H */
