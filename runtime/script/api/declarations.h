// Every table of declarations, by the file that defines it.
#pragma once

#include "script/api/api.h"

extern const ApiClass script_class, time_class, misc_class, discord_class, input_class;
extern const ApiClass sprite_class, projectile_class, bar_class, shader_class, matrix_class, node_class;
extern const ApiClass text_class, file_class, audio_class, new_audio_class;
extern const ApiClass player_class, arena_class, ui_class, inventory_class;

// Members that more than one class has, or that belong with another part of the engine than their class.
extern const ApiMember misc_file_members[], misc_camera_members[], player_attack_members[];

// What every object inherits in CYF. No class lists them, so that they do not fill the manual.
extern const ApiMember universal_members[];

// The globals of every script.
extern const ApiMember host_globals[], stored_globals[], scene_globals[], text_globals[], battle_globals[];

// The functions, variables and events of one kind of script. Monsters lack `projectile_globals`.
extern const ApiMember encounter_globals[], monster_globals[], wave_globals[], projectile_globals[];

extern const ApiMember text_commands[];
