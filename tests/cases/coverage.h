// Which of the API's names the cases have exercised:
//
//   - a function or member, when it runs;
//   - an event, when the engine calls a script that defines it;
//   - a variable, when the engine reads a value from it or writes one, in a case whose Lua names it;
//   - a text command, when a page that has it is laid out;
//   - what leaves no trace (a constant, `Encounter`, [name]), when a case's Lua names it.
#pragma once

#include "cases/case_file.h"
#include "session/session.h"

// For HostOptions.on_use.
void coverage_note_use(const ApiClass *owner, const ApiMember *member);
// Call the first before the battle starts, and the second after that and after each frame.
void coverage_watch(const Case *test, Session *session);
void coverage_note_texts(const Session *session);
// A test, to run after all the cases.
void coverage_check(void **state);
