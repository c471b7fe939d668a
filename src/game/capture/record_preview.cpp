#include "record_preview.hpp"

#include "sign_text.hpp"

#include "pictures.hpp"

namespace scree {
namespace {

// A thread rests a little meanwhile. Without one, the job only gives way to the frame.
bool has_come(std::chrono::steady_clock::time_point time) {
    if (std::chrono::steady_clock::now() >= time) return true;
    if (WorkerQueue::threads_are_allowed()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return false;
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
                static_cast<float>(file.width),
            framing.find_faces};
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
    const std::stop_token stop = worker.stop.get_token();
    worker.thread.add_slices(
        [this, stop, job = std::make_shared<Job>((this->*work)(wanted_.recording, stop))] {
            try {
                return !stop.stop_requested() && job->resume();
            } catch (const std::exception& error) {
                const std::lock_guard lock(mutex_);
                if (!stop.stop_requested()) showing_.problem = error.what();
                return false;
            }
        });
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a job outlives its caller's arguments.
Job RecordPreview::play(Recording recording, std::stop_token stop) {
    const Size world = recording.framing.world;
    const std::uint64_t ticks = recording.footage->ticks();
    Framer framer({.world = world, .crop = Rect::of(world), .look = recording.framing.look});
    SignLayer signs;
    std::optional<Playback> playback;
    Wanted wanted;
    std::uint64_t played = ticks;
    for (auto next = std::chrono::steady_clock::now();;) {
        co_yield 0;
        if (!has_come(next)) continue;
        std::unique_lock lock(mutex_);
        if (stop.stop_requested()) co_return;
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
        if (!playback->play_to(played, stop)) co_return;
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

// NOLINTNEXTLINE(performance-unnecessary-value-param): a job outlives its caller's arguments.
Job RecordPreview::estimate(Recording recording, std::stop_token stop) {
    // A crop that is being dragged changes on every frame.
    for (const auto start = std::chrono::steady_clock::now() + std::chrono::milliseconds(150);
         !has_come(start);)
        co_yield 0;
    std::uintmax_t bytes = 0;
    for (Job job = recording.estimate_into(bytes, stop); job.resume();) co_yield 0;
    const std::lock_guard lock(mutex_);
    if (!stop.stop_requested()) showing_.bytes = bytes;
}

}  // namespace scree
