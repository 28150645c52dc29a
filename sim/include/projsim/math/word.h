#pragma once
#include <projsim/math/words.h>
