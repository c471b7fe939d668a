// Included before each source of a Box2D that is built with Scree, so that it uses the engine's trigonometry.
// src/sim/bodies/box2d_sines.cpp defines the functions.
#pragma once

#include <math.h>

extern "C" float scree_box2d_sine(float angle);
extern "C" float scree_box2d_cosine(float angle);
#define sinf scree_box2d_sine
#define cosf scree_box2d_cosine
