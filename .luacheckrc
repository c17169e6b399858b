std = "luajit"
max_line_length = 120
exclude_files = { "build" }

files["premake5.lua"] = { ignore = { "11[123]", "12[12]", "14[23]" } } -- premake's vocabulary is global
