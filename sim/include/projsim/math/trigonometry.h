#pragma once
#include <projsim/math/rotation.h>
