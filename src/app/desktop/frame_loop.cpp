#include "frame_loop.hpp"

namespace scree {

void fit_to_platform(PlayOptions& /*options*/) {}

void run_frames(std::unique_ptr<App> app) {
    app->run();
}

}  // namespace scree
