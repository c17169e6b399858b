// What a check has found, in a person's words.
#pragma once

#include "check/check.h"

// "error" or "warning".
const char *finding_severity(const Finding *finding);
// A line for each finding and one for the totals, on standard error.
void print_check_report(const char *mod, const CheckReport *report);
