// The syntax of a page: characters, and inline commands such as [color:ff0000] or [func:Name,1:skipover].
// Everything here is a pure function that accepts any string and takes time in proportion to its length.
//
//     PageToken *tokens = NULL;
//     markup_parse(page, &tokens);
//     FOR_EACH (token, tokens) if (token->command) { Command command = markup_command(page, token); ... }
//     arrfree(tokens);
#pragma once

#include "base/buffer.h"
#include "base/value.h"
#include "text/slice.h"

typedef enum CommandName {
    COMMAND_NONE, // the token is a character
    COMMAND_ALPHA,
    COMMAND_CHARSPACING,
    COMMAND_COLOR,
    COMMAND_EFFECT,
    COMMAND_FINISHED,
    COMMAND_FONT,
    COMMAND_FUNC,
    COMMAND_HEALTH,
    COMMAND_INSTANT,
    COMMAND_LETTEREFFECT,
    COMMAND_LETTERS,
    COMMAND_LETTERSPERFRAME,
    COMMAND_LINESPACING,
    COMMAND_MUGSHOT,
    COMMAND_MUSIC,
    COMMAND_NEXT,
    COMMAND_NEXTTHISNOW,
    COMMAND_NOSKIP,
    COMMAND_NOSKIPATALL,
    COMMAND_NOVOICE,
    COMMAND_SOUND,
    COMMAND_SPEED,
    COMMAND_STARCOLOR,
    COMMAND_VOICE,
    COMMAND_W,
    COMMAND_WAITALL,
    COMMAND_WAITFOR,
    COMMAND_COUNT,
} CommandName;

// As a page spells it, for the names after COMMAND_NONE.
const char *markup_command_name(CommandName name);
// The command that a bracket group names, given what follows its "[".
CommandName markup_named_command(const char *inside);

typedef struct PageToken {
    CommandName command;
    uint32_t character; // 0 for a command
    int offset, length; // in bytes
    int index;          // in UTF-16 units, which is how scripts count
} PageToken;

// Refills an stb_ds array and returns the page's length in UTF-16 units. Brackets nest; a group that is not
// closed, or does not start with a command's name in lower case, is ordinary characters.
int markup_parse(const char *page, PageToken **tokens);
// Adds the page without its commands.
void markup_strip(const char *page, Buffer *out);
// Whether only commands come before an [instant] or [instant:allowcommand]. Gives its token, or -1.
int markup_leading_instant(const char *page, const PageToken *tokens);

typedef enum CommandTag { TAG_NONE, TAG_SKIPOVER, TAG_SKIPONLY } CommandTag;

typedef struct Command {
    CommandName name;
    CommandTag tag;
    Slice arguments; // all of them, with their commas
} Command;

Command markup_command(const char *page, const PageToken *token);
// Takes the first argument off `*arguments`, trimmed. Commas inside quotes or braces do not separate.
Slice markup_next_argument(Slice *arguments);
int markup_count_arguments(Slice arguments);
// Counts from 0.
Slice markup_argument(const Command *command, int position);
// If the slice is "{...}", narrows it to what is inside.
bool markup_open_braces(Slice *slice);
// The values that [func] passes, given the arguments after the function's name. They live in `region`.
Value markup_func_values(Slice arguments, Region *region);
