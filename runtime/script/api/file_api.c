// Misc's functions for files and folders, and the file object.
#include "script/api/declarations.h"

#include "base/containers.h"
#include "battle/battle.h"
#include "files/disk.h"
#include "files/folders.h"
#include "files/open_file.h"

// Git keeps no empty folder, so a mod may come without the one that it saves into. False if that is refused.
static bool provide_folder_for(ApiCall *call, const char *path) {
    Files *files = call->battle->files;
    return folders_exist_for(files, path, call->error) ||
           (api_forgive(call) && folders_make_for(files, path, call->error));
}

static Value misc_open_file(ApiCall *call) {
    if (strchr(arg_string(call, 1), 'w') && !provide_folder_for(call, arg_string(call, 0)))
        return value_none();
    Value object = value_nil();
    OpenFile *file = api_new_object(call, OBJECT_FILE, &object);
    if (file) open_file(file, call->battle->files, arg_string(call, 0), arg_string(call, 1), call->error);
    return object;
}

static Value file_exists(ApiCall *call) {
    return value_boolean(disk_file_exists(call->battle->files, arg_string(call, 0)));
}

static Value dir_exists(ApiCall *call) {
    return value_boolean(disk_folder_exists(call->battle->files, arg_string(call, 0)));
}

static Value list_dir(ApiCall *call) {
    char **names;
    if (!disk_list(call->battle->files, arg_string(call, 0), arg_bool(call, 1), &names, call->error))
        api_forgive(call);
    Value list = api_strings(call, names);
    strings_free(names);
    return list;
}

static Value create_dir(ApiCall *call) {
    Files *files = call->battle->files;
    const char *path = arg_string(call, 0);
    return value_boolean(provide_folder_for(call, path) && disk_make_folder(files, path, call->error));
}

static Value move_dir(ApiCall *call) {
    if (disk_folder_exists(call->battle->files, arg_string(call, 0)) &&
        !provide_folder_for(call, arg_string(call, 1)))
        return value_none();
    return value_boolean(
        disk_move_folder(call->battle->files, arg_string(call, 0), arg_string(call, 1), call->error));
}

// CYF returns false even when it has removed the folder.
static Value remove_dir(ApiCall *call) {
    disk_remove_folder(call->battle->files, arg_string(call, 0), arg_bool(call, 1));
    return value_boolean(false);
}

const ApiMember misc_file_members[] = {
    API_METHOD("OpenFile", "(path: string, mode: string = \"rw\") -> file", misc_open_file,
               "Opens a file of the mod in mode \"r\", \"w\" or \"rw\", without creating or emptying it."),
    API_METHOD("FileExists", "(path: string) -> boolean", file_exists,
               "Whether there is a file at a path in the mod."),
    API_METHOD("DirExists", "(path: string) -> boolean", dir_exists,
               "Whether there is a folder at a path in the mod."),
    API_METHOD("ListDir", "(path: string, getFolders: boolean = false) -> string[]", list_dir,
               "The names of a folder's files, or else of its folders, in alphabetical order."),
    API_METHOD("CreateDir", "(path: string) -> boolean", create_dir,
               "Makes a folder inside an existing one. False if it is already there."),
    API_METHOD("MoveDir", "(path: string, newPath: string) -> boolean", move_dir,
               "Moves or renames a folder. False if it is missing or the new path is taken."),
    API_METHOD("RemoveDir", "(path: string, force: boolean = false) -> boolean", remove_dir,
               "Removes an empty folder, or with `force` any folder. Always returns false, as in CYF."),
    {0},
};

static Value get_line_count(ApiCall *call) {
    return value_number(open_file_line_count(call->self));
}

static Value get_open_mode(ApiCall *call) {
    return value_string(((const OpenFile *)call->self)->mode);
}

static Value get_encoding(ApiCall *call) {
    return value_string(open_file_encoding(call->self, call->error));
}

static Value set_encoding(ApiCall *call) {
    open_file_set_encoding(call->self, arg_string(call, 0), call->error);
    return value_none();
}

static Value get_file_path(ApiCall *call) {
    return value_string(((const OpenFile *)call->self)->path);
}

static Value read_line(ApiCall *call) {
    Value line = value_nil();
    open_file_line(call->self, arg_int(call, 0), &call->context->scratch, &line, call->error);
    return line;
}

static Value read_lines(ApiCall *call) {
    Value list = value_nil();
    open_file_lines(call->self, &call->context->scratch, &list, call->error);
    return list;
}

static Value read_bytes(ApiCall *call) {
    Value list = value_nil();
    open_file_bytes(call->self, &call->context->scratch, &list, call->error);
    return list;
}

static Value write_text(ApiCall *call) {
    open_file_write(call->self, call->args[0], arg_bool(call, 1), call->error);
    return value_none();
}

static Value write_bytes(ApiCall *call) {
    open_file_write_bytes(call->self, call->args[0], call->error);
    return value_none();
}

// For what moves or copies all of a file.
static void charge_for_lines(ApiCall *call) {
    enum { LINES_PER_UNIT_OF_WORK = 16 };
    work_spend(call->context, open_file_line_count(call->self) / LINES_PER_UNIT_OF_WORK);
}

static Value replace_line(ApiCall *call) {
    charge_for_lines(call);
    open_file_replace_line(call->self, arg_int(call, 0), call->args[1], call->error);
    return value_none();
}

static Value delete_line(ApiCall *call) {
    charge_for_lines(call);
    open_file_delete_line(call->self, arg_int(call, 0), call->error);
    return value_none();
}

static Value delete_file(ApiCall *call) {
    open_file_delete(call->self, call->error);
    return value_none();
}

static Value move_file(ApiCall *call) {
    charge_for_lines(call);
    if (provide_folder_for(call, arg_string(call, 0)))
        open_file_move(call->self, arg_string(call, 0), call->error);
    return value_none();
}

static Value copy_file(ApiCall *call) {
    charge_for_lines(call);
    if (provide_folder_for(call, arg_string(call, 0)))
        open_file_copy(call->self, arg_string(call, 0), arg_bool(call, 1), call->error);
    return value_none();
}

static const ApiMember file_members[] = {
    API_PROPERTY("lineCount", "integer", get_line_count, NULL,
                 "How many lines are loaded; 0 if the file is missing."),
    API_PROPERTY("openMode", "string", get_open_mode, NULL, "The mode that it was opened in."),
    API_PROPERTY("encoding", "string", get_encoding, set_encoding,
                 "Of a file whose mode ends in \"b\", as in CYF 0.6.4: Unicode (UTF-16) at first, or "
                 "BigEndianUnicode, UTF32, ASCII or UTF8."),
    API_PROPERTY("filePath", "string", get_file_path, NULL,
                 "The absolute path, such as /Mods/Name/save.txt."),
    API_METHOD("ReadLine", "(line: integer) -> string", read_line, "One loaded line, counting from 1."),
    API_METHOD("ReadLines", "() -> string[]", read_lines,
               "All the loaded lines. A carriage return stays in its line."),
    API_METHOD("ReadBytes", "() -> integer[]", read_bytes, "The file's bytes, as numbers from 0 to 255."),
    API_METHOD("Write", "(text: string, append: boolean = true)", write_text,
               "Adds text to the file or replaces it, creating the file if need be, and reloads the lines."),
    API_METHOD("WriteBytes", "(bytes: integer[])", write_bytes,
               "Replaces the file with bytes. The loaded lines stay as they were."),
    API_METHOD("ReplaceLine", "(line: integer, text: string)", replace_line,
               "Replaces a loaded line with one or more, and saves them all."),
    API_METHOD("DeleteLine", "(line: integer)", delete_line,
               "Drops a loaded line. The file changes only at the next ReplaceLine."),
    API_METHOD("Delete", "()", delete_file, "Deletes the file, if it exists."),
    API_METHOD("Move", "(newPath: string)", move_file, "Moves the file to a path that is free."),
    API_METHOD("Copy", "(newPath: string, overwrite: boolean = false)", copy_file, "Copies the file."),
    {0},
};

static void destroy(void *self) {
    open_file_close(self);
}

// Each use looks the path up again.
static int weigh(const void *self) {
    enum { WORK_PER_USE = 100 };
    (void)self;
    return WORK_PER_USE;
}

const ApiClass file_class = {
    .name = "file",
    .class_name = "LuaFile",
    .doc = "A file opened by Misc.OpenFile. What a mod writes is kept with the player's saves, never in the "
           "mod.",
    .tables = {file_members},
    .weigh = weigh,
    .size = sizeof(OpenFile),
    .destroy = destroy,
};
