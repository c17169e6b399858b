-- The C functions that are called through the FFI, so that a trace runs on through them.
local ffi = require "ffi"
local native = require "dialect.native"

---@class ForeignFunctions
---@field count fun(text: string, length: integer): integer
---@field offset fun(text: string, length: integer, index: integer): integer
---@field index fun(text: string, length: integer, offsets: ffi.cdata*)
---@field collate fun(a: string, a_length: integer, b: string, b_length: integer): integer
---@field number_text fun(number: number, text: ffi.cdata*): integer
---@field remainder fun(a: number, b: number): number

ffi.cdef [[
typedef struct {
    int (*count)(const char *, int);
    int (*offset)(const char *, int, int);
    void (*index)(const char *, int, int *);
    int (*collate)(const char *, int, const char *, int);
    int (*number_text)(double, char *);
    double (*remainder)(double, double);
} ForeignFunctions;
]]

return ffi.cast("const ForeignFunctions *", native.foreign_functions) --[[@as ForeignFunctions]]
