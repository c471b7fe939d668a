#include "capture.hpp"

#include <fmt/core.h>

#include <cmath>

#include "disk.hpp"
#include "messages.hpp"
#include "video/mp4_encoder.hpp"

namespace scree {
namespace {

// NOLINTNEXTLINE(performance-unnecessary-value-param): a job outlives its caller's arguments.
Job write_recording(std::shared_ptr<RecordJob> order, Recording recording) {
    std::string bytes;
    for (Job job = recording.encode_into(bytes, order->stop.get_token()); job.resume();) {
        order->progress = job.progress();
        co_yield job.progress();
    }
    if (order->stop.stop_requested()) throw Error("it was cancelled");
    write_file(order->file, bytes);
    order->outcome = file_size_text(bytes.size());
}

bool run_slice_of(Job& work, RecordJob& order) {
    try {
        if (work.resume()) return true;
        order.stage = RecordJob::Stage::Saved;
    } catch (const std::exception&) {
        order.outcome = cause_of(std::current_exception());
        order.stage = order.stop.stop_requested() ? RecordJob::Stage::Cancelled : RecordJob::Stage::Failed;
    }
    return false;
}

}  // namespace

std::string file_size_text(std::uintmax_t bytes) {
    const double kilobytes = static_cast<double>(bytes) / 1000;
    if (kilobytes >= 999.5) return fmt::format("{:.1f} MB", kilobytes / 1000);
    return fmt::format("{:.{}f} kB", kilobytes, kilobytes < 10 ? 1 : 0);
}

Capture::~Capture() {
    cancel();
}

void Capture::frame(Size world, Rect crop) {
    constexpr int handy_side = 960;  // A chat shows a picture of this many pixels whole.
    Framing& framing = choices.framing;
    framing.world = world;
    framing.crop = crop;
    const int side = std::max(crop.width(), crop.height());
    framing.scale = side * 8 <= handy_side ? 8 : std::clamp(handy_side / side, 1, 4);
    framing.shrink = side > 4 * handy_side ? 4 : side > 2 * handy_side ? 2 : 1;
}

void Capture::set_up(const std::optional<Rect>& part, const Look& look, bool signs) {
    const Size world = world_.size();
    const Rect selected = part.value_or(Rect{}).clipped(Rect::of(world));
    const Rect crop = selected.empty() ? Rect::of(world) : selected;
    if (std::exchange(offered_crop_, crop) != crop || world != choices.framing.world) frame(world, crop);
    choices.framing.look = look;
    choices.framing.signs = signs;
    footage_.reset();
}

Footage Capture::footage_as_chosen() {
    if (choices.format == RecordFormat::Png) return world_.next_ticks(0);
    const std::uint64_t ticks = static_cast<std::uint64_t>(choices.seconds) * Pace::real_time;
    if (choices.span == RecordSpan::Last) return world_.history().last_ticks(ticks);
    if (choices.span == RecordSpan::Next) return world_.next_ticks(ticks);
    return take_ ? *take_ : world_.next_ticks(0);
}

Recording Capture::recording() {
    const std::tuple wanted{choices.format == RecordFormat::Png, choices.span, choices.seconds};
    if (!footage_ || wanted != footage_choices_) footage_ = std::make_shared<Footage>(footage_as_chosen());
    footage_choices_ = wanted;
    if (footage_->world != choices.framing.world) frame(footage_->world, Rect::of(footage_->world));
    const auto ticks_a_second =
        static_cast<std::uint64_t>(std::ldexp(Pace::real_time, choices.speed_doublings));
    return {footage_, choices.framing, choices.format, smoothest_pace(ticks_a_second, choices.format)};
}

std::optional<std::string> Capture::obstacle() {
    const Recording chosen = recording();
    try {
        chosen.check();
    } catch (const Error& error) {
        return error.what();
    }
    if (choices.format == RecordFormat::Png) return std::nullopt;
    if (is_taking() && choices.span != RecordSpan::Last) return "another recording is still running";
    if (chosen.footage->ticks() == 0 && choices.span == RecordSpan::Last)
        return "nothing has been played yet";
    return std::nullopt;
}

void Capture::save_as(const std::filesystem::path& file) {
    naming(file.string(), [&] {
        if (const auto cause = obstacle()) throw Error(*cause);
        if (const auto cause = why_no_mp4(); cause && choices.format == RecordFormat::Mp4)
            throw Error(*cause);
        check_writable(file);
    });
    if (choices.format != RecordFormat::Png && choices.span == RecordSpan::Next) {
        booking_ = {recording(), file};
        world_.take().begin(footage_->ticks());
    } else {
        encode(recording(), file);
    }
    footage_.reset();
}

void Capture::encode(Recording recording, const std::filesystem::path& file) {
    const auto job = jobs_.emplace_back(std::make_shared<RecordJob>());
    job->file = file;
    encoder_.add_slices([job, work = std::make_shared<Job>(write_recording(job, std::move(recording)))] {
        return run_slice_of(*work, *job);
    });
}

void Capture::begin_take() {
    if (!is_taking()) world_.take().begin(longest_take);
}

bool Capture::end_take() {
    const auto footage = std::make_shared<const Footage>(world_.take().end());
    std::optional<Booking> booked = std::exchange(booking_, std::nullopt);
    if (footage->ticks() == 0) return false;
    if (booked) {
        booked->recording.footage = footage;
        encode(std::move(booked->recording), booked->file);
        return false;
    }
    take_ = footage;
    footage_.reset();
    return true;
}

std::vector<std::string> Capture::follow(std::chrono::nanoseconds elapsed) {
    constexpr std::chrono::seconds time_to_read(6);
    std::vector<std::string> news;
    if (world_.take().ticks() == (booking_ ? booking_->recording.footage->ticks() : longest_take) &&
        end_take())
        news.emplace_back(
            "The recording has stopped after ten minutes. It is under Take, in the Record dialog.");
    std::erase_if(jobs_, [&](const std::shared_ptr<RecordJob>& job) {
        const RecordJob::Stage stage = job->stage;
        if (stage == RecordJob::Stage::Cancelled) news.emplace_back("The recording is cancelled.");
        if (stage != RecordJob::Stage::Saved) return stage == RecordJob::Stage::Cancelled;
        if (!job->saved_for)
            news.emplace_back(fmt::format("Saved {}, {}", printable(job->file.string()), job->outcome));
        job->saved_for = job->saved_for ? *job->saved_for + elapsed : std::chrono::nanoseconds{};
        return job->saved_for >= time_to_read;
    });
    return news;
}

void Capture::dismiss(RecordJob& job) {
    job.stop.request_stop();
    if (job.stage != RecordJob::Stage::Encoding)
        std::erase_if(jobs_, [gone = &job](const auto& each) { return each.get() == gone; });
}

void Capture::cancel() {
    world_.take().end();
    booking_.reset();
    for (const auto& job : jobs_) job->stop.request_stop();
}

bool Capture::can_cancel() const {
    return is_taking() || std::ranges::any_of(jobs_, [](const auto& job) {
               return job->stage == RecordJob::Stage::Encoding;
           });
}

bool Capture::is_busy() const {
    return std::ranges::any_of(jobs_, [](const auto& job) { return job->stage != RecordJob::Stage::Failed; });
}

}  // namespace scree
