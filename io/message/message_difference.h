#pragma once
#include "io/message/reflection.h"
