#pragma once

#include <memory>

#include "app.hpp"

// The desktop and the browser each define these.
namespace scree {

void fit_to_platform(PlayOptions& options);
// On the desktop this returns when the player quits. In a browser it returns at once, and the page asks for
// frames.
void run_frames(std::unique_ptr<App> app);

}  // namespace scree
