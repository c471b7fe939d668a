#pragma once

#include "gallery/network.hpp"

namespace scree {

// The desktop uses libcurl, and a browser its own fetch. Neither follows a redirect, which could give the key
// away.
std::unique_ptr<Exchange> start_exchange(HttpRequest request);

}  // namespace scree
