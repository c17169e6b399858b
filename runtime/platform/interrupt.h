// Puts off Ctrl+C, and a request to terminate, for work that has files to save or remove first.
#pragma once

#include <stdbool.h>

// A second interrupt still ends the process at once.
void interrupt_defer(void);
bool interrupt_is_pending(void);
// Ends the process now if there has been one.
void interrupt_resume(void);
