#include "record_preview.hpp"

#include "sign_text.hpp"

#include "pictures.hpp"

namespace scree {
namespace {

// Returns false if it was stopped.
bool rest_until(std::chrono::steady_clock::time_point time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_until(lock, stop, time, [] { return false; });
    return !stop.stop_requested();
}

// Places signs within the crop, and as large against it as they will be in the file.
SignLayer::Placing preview_placing(const Framing& framing, Size preview) {
    const auto pixel_of = [&](Point cell) {
        return Point{cell.x * preview.width / framing.world.width,
                     cell.y * preview.height / framing.world.height};
    };
    const Rect crop = framing.crop;
    const Point first = pixel_of(crop.first());
    const Point end = pixel_of({crop.right, crop.bottom});
    const Size file = framing.unchecked_size();
    return {crop,
            {first.x, first.y, end.x, end.y},
            SignLayer::line_height_for(file) * static_cast<float>(end.x - first.x) /
                static_cast<float>(file.width)};
}

}  // namespace

RecordPreview::~RecordPreview() {
    player_.stop.request_stop();
    estimator_.stop.request_stop();
}

RecordPreview::Showing RecordPreview::show(const Recording& recording, Size size) {
    const std::lock_guard lock(mutex_);
    const Recording before = std::exchange(wanted_, {recording, size}).recording;
    if (recording.footage != before.footage || recording.framing.look != before.framing.look)
        restart(player_, &RecordPreview::play);
    if (recording != before) {
        showing_.bytes.reset();
        showing_.problem.clear();
        restart(estimator_, &RecordPreview::estimate);
    }
    return showing_;
}

void RecordPreview::restart(Worker& worker, Work work) {
    std::exchange(worker.stop, {}).request_stop();
    worker.thread.add([this, work, recording = wanted_.recording, stop = worker.stop.get_token()] {
        try {
            if (!stop.stop_requested()) (this->*work)(recording, stop);
        } catch (const std::exception& error) {
            const std::lock_guard lock(mutex_);
            if (!stop.stop_requested()) showing_.problem = error.what();
        }
    });
}

void RecordPreview::play(const Recording& recording, const std::stop_token& stop) {
    const Size world = recording.framing.world;
    const std::uint64_t ticks = recording.footage->ticks();
    Framer framer({.world = world, .crop = Rect::of(world), .look = recording.framing.look});
    SignLayer signs;
    std::optional<Playback> playback;
    Wanted wanted;
    std::uint64_t played = ticks;
    for (auto next = std::chrono::steady_clock::now(); rest_until(next, stop);) {
        std::unique_lock lock(mutex_);
        if (stop.stop_requested()) return;
        const bool changed = std::exchange(wanted, wanted_) != wanted_;
        lock.unlock();
        const Pace pace = smoothest_pace(wanted.recording.pace.ticks_a_second, RecordFormat::Gif);
        next = std::chrono::steady_clock::now() +
               std::chrono::microseconds(1'000'000 * pace.ticks_a_frame / pace.ticks_a_second);
        if (ticks == 0 && !changed) continue;

        if (!playback || (played == ticks && ticks > 0)) {
            playback.emplace(*recording.footage);
            played = 0;
        }
        played = std::min(played + pace.ticks_a_frame, ticks);
        if (!playback->play_to(played, stop)) return;
        Sandbox& sandbox = playback->sandbox();
        Picture picture = resampled(framer.draw(sandbox), wanted.size);
        if (wanted.recording.framing.signs && sandbox.size() == world)
            signs.draw(picture, shown_signs(sandbox.world()),
                       preview_placing(wanted.recording.framing, wanted.size));

        lock.lock();
        showing_.picture = std::make_shared<Picture>(std::move(picture));
        showing_.played = ticks == 0 ? 0 : static_cast<double>(played) / static_cast<double>(ticks);
    }
}

void RecordPreview::estimate(const Recording& recording, const std::stop_token& stop) {
    // A crop that is being dragged changes on every frame.
    if (!rest_until(std::chrono::steady_clock::now() + std::chrono::milliseconds(150), stop)) return;
    const std::optional<std::uintmax_t> bytes = recording.estimate(stop);
    const std::lock_guard lock(mutex_);
    if (!stop.stop_requested()) showing_.bytes = bytes;
}

}  // namespace scree
