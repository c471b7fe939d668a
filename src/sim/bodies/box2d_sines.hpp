#pragma once

namespace scree {

// While one exists, Box2D's calls of sinf, cosf and sincosf on this thread get the engine's own results. Any
// other caller, in Scree or in a program that links it, gets the C library's.
class Box2dSines {
public:
    Box2dSines();
    Box2dSines(const Box2dSines&) = delete;
    Box2dSines& operator=(const Box2dSines&) = delete;
    ~Box2dSines();
};

}  // namespace scree
