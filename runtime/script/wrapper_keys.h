// The private keys of a wrapper, and of its metatable. script/wrappers.lua describes them.
#pragma once

#define PRIVATE_KEY_MARK '\377' // which no mod can spell
#define WRAPPER_HANDLE "\377h"
#define WRAPPER_ADDRESS "\377p"
#define WRAPPER_TOMBSTONE "\377r"
#define WRAPPER_FINALIZER "\377t"
#define WRAPPER_KIND "\377kind"
