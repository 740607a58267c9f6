/* The least start-up code that runs `main` on a Cortex-M under QEMU, with `puts` and the exit by semihosting. */

int main(void);
extern char stack_top[], bss_start[], bss_end[];

enum { WRITE_STRING = 0x04, EXIT = 0x18, SUCCESS = 0x20026, FAILURE = 0x20023 };

static void semihost(int operation, const void *argument) {
    register int r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

int puts(const char *line) {
    semihost(WRITE_STRING, line);
    semihost(WRITE_STRING, "\n");
    return 0;
}

void reset(void) {
    for (char *byte = bss_start; byte < bss_end; byte++) *byte = 0;
    semihost(EXIT, (const void *)(main() == 0 ? SUCCESS : FAILURE));
}

static void fault(void) {
    semihost(EXIT, (const void *)FAILURE);
}

__attribute__((section(".vectors"), used)) static const struct {
    char *stack;
    void (*handlers[3])(void);
} VECTORS = {stack_top, {reset, fault, fault}};
