// The inline commands, for the manual and for `check`. text/ carries them out.
#include "script/api/declarations.h"

const ApiMember text_commands[] = {
    API_COMMAND("name", "[name]", "Stands for the player's name."),

    API_COMMAND("color", "[color:rrggbb] or [color]", "Tints the glyphs that follow, or stops doing so."),
    API_COMMAND("alpha", "[alpha:aa] or [alpha]",
                "Sets the opacity of the glyphs that follow, or restores it."),
    API_COMMAND("starcolor", "[starcolor:rrggbb]",
                "Recolours the page's first asterisk, which must come before."),
    API_COMMAND("font", "[font:name]",
                "Switches glyphs, spacing and colour, and the page's voice unless the mod has named one."),
    API_COMMAND("charspacing", "[charspacing:pixels] or [charspacing:default]",
                "Sets the gap between glyphs."),
    API_COMMAND("linespacing", "[linespacing:pixels]", "Adds to the distance between lines."),
    API_COMMAND("effect", "[effect:kind,intensity,step]",
                "Moves the whole page's glyphs: none, rotate, shake or twitch. The numbers are optional."),
    API_COMMAND("lettereffect", "[lettereffect:kind,intensity,step]",
                "Gives each glyph that appears from here on an effect of its own."),
    API_COMMAND("mugshot", "[mugshot:name], [mugshot:{a,b,seconds}] or [mugshot:null]",
                "Shows a portrait from Sprites/Mugshots beside the arena's text; a list loops."),

    API_COMMAND("w", "[w:n]", "Waits n twentieths of a second."),
    API_COMMAND("waitall", "[waitall:n]", "Takes n twentieths of a second over each character."),
    API_COMMAND("speed", "[speed:x]", "Types x times as fast as usual; 0 is one step a frame."),
    API_COMMAND("letters", "[letters:n]", "Shows the next n characters together."),
    API_COMMAND("lettersperframe", "[lettersperframe:n]",
                "Shows n characters in each step, on later pages too."),
    API_COMMAND(
        "instant", "[instant], [instant:allowcommand], [instant:stop] or [instant:stopall]",
        "Shows the page at once up to a stop, running the commands on the way only with allowcommand. "
        "A stopall also stops the player's skip."),
    API_COMMAND("noskip", "[noskip] or [noskip:off]",
                "Forbids the player to skip the page, or allows it again."),
    API_COMMAND("noskipatall", "[noskipatall]", "Is accepted, and does nothing."),
    API_COMMAND("waitfor", "[waitfor:key]", "Waits until a keybind or key is pressed."),

    API_COMMAND("next", "[next]", "Turns the page at once; in an enemy's bubble, every bubble's."),
    API_COMMAND("nextthisnow", "[nextthisnow]", "Turns this text's page at once."),
    API_COMMAND("finished", "[finished]", "Lets Confirm turn the page while it is still being typed."),

    API_COMMAND("voice", "[voice:name] or [voice:default]", "Types with a sound from Sounds/Voices."),
    API_COMMAND("novoice", "[novoice]", "Types silently."),
    API_COMMAND("sound", "[sound:name]", "Plays a sound once."),
    API_COMMAND("music", "[music:play], [music:pause], [music:unpause], [music:stop] or [music:name]",
                "Controls the music, or replaces it with a file from Sounds."),
    API_COMMAND("health", "[health:n], [health:n,set], [health:n,killable], or n as Max, Max-1 or kill",
                "Adds to the player's HP or sets it, leaving at least 1 unless told otherwise."),
    API_COMMAND("func", "[func:name] or [func:name,arguments...]",
                "Calls a global function of the text's script with numbers, booleans and strings."),

    API_COMMAND("skipover", "[command:arguments:skipover]", "A tag: the command runs only when it is typed."),
    API_COMMAND("skiponly", "[command:arguments:skiponly]",
                "A tag: the command runs only when a skip or [instant] passes it."),
    {0},
};
