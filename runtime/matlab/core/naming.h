/* How messages and files name the functions and classes of this program. */
#pragma once

#include "darray/encoding.h"

extern const DaNaming mm_naming;
