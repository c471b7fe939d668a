#pragma once

#include <chrono>
#include <vector>

#include "soundscape.hpp"

namespace scree {

// Gathers what the ticks give the player beyond the picture: their sound, and the flash and the shake of a
// blast.
class Effects {
public:
    // `view` has the cells that are on the screen.
    void after_tick(const World& world, Rect view, bool listens, bool flashes);
    void advance(std::chrono::nanoseconds elapsed);
    // Drops it all, as when the world jumps to another time.
    void clear() { *this = {}; }

    std::vector<Soundscape> take_sounds() { return std::exchange(sounds_, {}); }
    // Returns how far the picture is whitened, from 0 to 1.
    [[nodiscard]] float flash() const { return flash_; }
    // Returns how far the picture is moved, on a canvas that is so many pixels high.
    [[nodiscard]] Point shake(int height) const;
    [[nodiscard]] bool is_showing() const { return flash_ > 0 || shake_ > 0; }

private:
    std::vector<Soundscape> sounds_;
    float flash_ = 0;
    float shake_ = 0;  // from 0 to 1
    float seconds_ = 0;
    float seconds_until_a_flash_ = 0;
};

}  // namespace scree
