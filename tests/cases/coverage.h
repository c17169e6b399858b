// Which of the API's names the cases have exercised.
#pragma once

#include "cases/case_file.h"
#include "script/api/api.h"

// A function or member counts when it runs.
void coverage_note_use(const ApiClass *owner, const ApiMember *member);
// A variable, constant, event or text command counts when a case names it.
void coverage_note_case(const Case *test);
// A test, to run after all the cases.
void coverage_check(void **state);
